"""Turns the paths on the command line into the files to check."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence

from matls import discovery
from matls.cli.console import UsageError, shown_path
from matls.engine import Engine, Verdict, unreadable_folder
from matls.formats.base import Lookalike
from matls.text import LineIndex


class Selection:
    """`folders` holds the file names met in walks, by folder. `named` files were asked for by name.

    `implied` files are checked because of what was named: the users of a named image, say.
    So are all those that a change to, or the loss of, a `committed` file could break.
    """

    def __init__(self, engine: Engine, paths: Sequence[str], committed: Sequence[str] = ()) -> None:
        self.folders: dict[str, Sequence[str]] = {}
        self.skipped_folders: list[tuple[str, str]] = []
        self.unreadable: list[Verdict] = []
        self.named: dict[str, None] = {}
        self.implied: dict[str, None] = {}
        # The named files that other files are checked for.
        self.used: set[str] = set()
        for path in map(os.path.abspath, paths):
            if os.path.isdir(path):
                self._walk(engine, path)
            elif os.path.lexists(path) or path in engine.workspace.buffers:
                require_sound_config(engine, os.path.dirname(path))
                self.named[path] = None
            else:
                raise UsageError(f"{shown_path(path)}: no such file or folder")
            self._imply(engine, path)
        for path in committed:
            self.implied |= dict.fromkeys(filter(os.path.lexists, _dependants(engine, path)))
        self._drop_repeats()

    def _walk(self, engine: Engine, top: str) -> None:
        for visit in discovery.walk(engine, top):
            if visit.folder not in self.folders:
                require_sound_config(engine, visit.folder)
                self.folders[visit.folder] = visit.files
                self.skipped_folders += visit.skipped
                self.implied |= dict.fromkeys(visit.implied)
                if visit.problem:
                    self.unreadable.append(unreadable_folder(visit.folder, visit.problem))

    def _imply(self, engine: Engine, path: str) -> None:
        for format in engine.formats_near(path):
            file = engine.file(path)
            if not file.settings.is_excluded(path):
                for other in format.affected_by(file):
                    require_sound_config(engine, os.path.dirname(other))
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


def _dependants(engine: Engine, path: str) -> Iterator[str]:
    for format in engine.formats_near(path):
        file = engine.file(path)
        yield from format.affected_by(file)
        yield from format.rivals_of(file)
        yield from format.users_of(file)


def why_skipped(engine: Engine, path: str) -> str:
    claim = engine.claim(path, named=True)
    if claim and isinstance(claim[2], Lookalike):
        return claim[2].reason
    return "it is not a material file, and none uses it"


def require_sound_config(engine: Engine, folder: str) -> None:
    fault = engine.settings(folder).fault
    if fault:
        line, column = LineIndex(fault.data).position(fault.span.start)
        raise UsageError(f"{shown_path(fault.path)}:{line + 1}:{column + 1}: {fault.message}")
