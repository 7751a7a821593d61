"""Turns the paths on the command line into the files to check."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress

from matls.check import discovery
from matls.check.checker import Checker
from matls.check.reports import FileReport, unreadable_folder
from matls.cli.console import UsageError, shown_path
from matls.config.baseline import BASELINE_NAME, Baseline
from matls.core.settings import ConfigFault
from matls.core.text import LineIndex
from matls.formats.base import Lookalike
from matls.syntax.encoding import legible
from matls.syntax.json import opens_an_object
from matls.workspace.disk import Unreadable
from matls.workspace.paths import is_within


class Selection:
    """`folders` holds the file names met in walks, by folder. `named` files were asked for by name.

    `implied` files are checked because of what was named: the users of a named image, say.
    """

    def __init__(self, checker: Checker, paths: Sequence[str]) -> None:
        self._checker = checker
        self._tops: list[str] = []
        self.is_of_changes = False
        self.baselines: dict[str, Baseline] = {}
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
                self._enter(os.path.dirname(path))
                self.named[path] = None
            else:
                raise UsageError(f"{shown_path(path)}: no such file or folder")
            self._imply(checker, path)
        self._drop_repeats()

    def add_as_if_walked(self, paths: Iterable[str]) -> None:
        for folder, name in map(os.path.split, sorted(paths)):
            self._enter(folder)
            self.implied[os.path.join(folder, name)] = None

    def covers(self, path: str) -> bool:
        """Whether the run would have checked a file of ours at that path."""
        if path in self.named or path in self.implied or os.path.dirname(path) in self.folders:
            return True
        return any(is_within(path, top) for top in self._tops) and not os.path.lexists(path)

    def _enter(self, folder: str) -> None:
        _require_sound(self._checker.settings(folder).fault)
        if baseline := self._checker.baseline(folder):
            self.baselines[baseline.path] = baseline

    def require_sound_baselines(self) -> None:
        for baseline in self.baselines.values():
            _require_sound(baseline.fault)

    def _walk(self, checker: Checker, top: str) -> None:
        self._tops.append(top)
        for entry in discovery.walk(checker, top):
            if entry.folder not in self.folders:
                _require_sound(checker.settings(entry.folder).fault)
                if entry.folder == top or BASELINE_NAME in entry.files:
                    self._enter(entry.folder)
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
                    self._enter(os.path.dirname(other))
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


def why_skipped(checker: Checker, path: str) -> str:
    recognised = checker.recognise(path, named=True)
    if recognised and isinstance(recognised.kind, Lookalike):
        return recognised.kind.reason + _how_to_declare(checker, path) * bool(recognised.format)
    return "it is not a material file, and none uses it" + _how_to_declare(checker, path)


def _how_to_declare(checker: Checker, path: str) -> str:
    with suppress(Unreadable):
        if path.lower().endswith(".json") or opens_an_object(
            legible(checker.workspace.head(path, 4096))
        ):
            return (
                "; if it is your own format, give matlint.toml a [schemas.NAME] table with"
                ' files = ["PATTERN"] and schema = "PATH"'
            )
    return ""


def _require_sound(fault: ConfigFault | None) -> None:
    if fault:
        lines, told = LineIndex(fault.data), []
        for each in (fault, *fault.others):
            line, column = lines.position(each.span.start)
            told.append(f"{shown_path(each.path)}:{line + 1}:{column + 1}: {each.message}")
        raise UsageError("\n".join(told))
