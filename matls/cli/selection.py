"""Turns the paths on the command line into the files to check."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence

from matls.check import discovery
from matls.check.checker import Checker
from matls.check.reports import FileReport, unreadable_folder
from matls.cli.console import UsageError, shown_path
from matls.core.text import LineIndex
from matls.formats.base import Lookalike


class Selection:
    """`folders` holds the file names met in walks, by folder. `named` files were asked for by name.

    `implied` files are checked because of what was named: the users of a named image, say.
    So are all those that a change to, or the loss of, a `committed` file could break.
    """

    def __init__(
        self, checker: Checker, paths: Sequence[str], committed: Sequence[str] = ()
    ) -> None:
        self.folders: dict[str, Sequence[str]] = {}
        self.skipped_folders: list[tuple[str, str]] = []
        self.unreadable: list[FileReport] = []
        self.named: dict[str, None] = {}
        self.implied: dict[str, None] = {}
        # The named files that other files are checked for.
        self.used: set[str] = set()
        checker.workspace.tops = list(filter(os.path.isdir, map(os.path.abspath, paths)))
        for path in map(os.path.abspath, paths):
            if os.path.isdir(path):
                self._walk(checker, path)
            elif os.path.lexists(path) or path in checker.workspace.buffers:
                require_sound_config(checker, os.path.dirname(path))
                self.named[path] = None
            else:
                raise UsageError(f"{shown_path(path)}: no such file or folder")
            self._imply(checker, path)
        for path in committed:
            self.implied |= dict.fromkeys(filter(os.path.lexists, _dependants(checker, path)))
        self._drop_repeats()

    def _walk(self, checker: Checker, top: str) -> None:
        for entry in discovery.walk(checker, top):
            if entry.folder not in self.folders:
                require_sound_config(checker, entry.folder)
                self.folders[entry.folder] = entry.files
                self.skipped_folders += entry.skipped
                self.implied |= dict.fromkeys(entry.implied)
                if entry.fault:
                    self.unreadable.append(unreadable_folder(entry.folder, entry.fault))

    def _imply(self, checker: Checker, path: str) -> None:
        for format in checker.formats_near(path):
            file = checker.file(path)
            if not file.settings.is_excluded(path):
                for other in format.affected_by(file):
                    require_sound_config(checker, os.path.dirname(other))
                    self.implied[other] = None
                    self.used.add(path)

    def _drop_repeats(self) -> None:
        for path in self.named:
            self.implied.pop(path, None)
        asked: dict[str, set[str]] = {}
        for folder, name in map(os.path.split, [*self.named, *self.implied]):
            asked.setdefault(folder, set()).add(name)
        for folder in asked.keys() & self.folders.keys():
            self.folders[folder] = [
                each for each in self.folders[folder] if each not in asked[folder]
            ]


def _dependants(checker: Checker, path: str) -> Iterator[str]:
    for format in checker.formats_near(path):
        file = checker.file(path)
        yield from format.affected_by(file)
        yield from format.rivals_of(file)
        yield from format.users_of(file)


def why_skipped(checker: Checker, path: str) -> str:
    recognised = checker.recognise(path, named=True)
    if recognised and isinstance(recognised.kind, Lookalike):
        return recognised.kind.reason
    return "it is not a material file, and none uses it"


def require_sound_config(checker: Checker, folder: str) -> None:
    fault = checker.settings(folder).fault
    if fault:
        line, column = LineIndex(fault.data).position(fault.span.start)
        raise UsageError(f"{shown_path(fault.path)}:{line + 1}:{column + 1}: {fault.message}")
