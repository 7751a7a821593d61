"""Keeps paths right as files move: those that lead to the files, and those that lead from them.

Each mention of a file is spelt from where it stands, so no one new name would serve for all.
"""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from functools import cached_property

from matls.check.checker import Checker
from matls.core.text import printable, quoted
from matls.features.navigation import Symbol
from matls.workspace.file import File
from matls.workspace.file_names import FileNames, keys_of
from matls.workspace.names import Mention, Target
from matls.workspace.paths import is_within
from matls.workspace.uses import UNREAD


class FileMoves:
    """`moves` has the old and new path of every file that moves."""

    def __init__(self, moves: Mapping[str, str]) -> None:
        self._moves = moves
        self.folders: dict[str, str] = {}
        # Where the references of a file that moved earlier, without them, still lead.
        self.origins: dict[str, str] = {}
        # The files that may mention a moving one.
        self.referrers: dict[str, None] = {}
        # The files that change folder, from which a relative path starts.
        self.movers: dict[str, None] = {}
        # For each file, why its references cannot follow it.
        self.refusals: dict[str, str] = {}
        self.caveats: list[str] = []

    def after(self, path: str) -> str:
        folders = (each for each in self.folders.items() if is_within(path, each[0]))
        inside = (new + path[len(old) :] for old, new in folders)
        return self._moves.get(path) or next(inside, path)

    def note(self, checker: Checker, source: str) -> Iterator[Symbol]:
        """Finds the files that a move concerns. Yields what the file is to them."""
        if os.path.dirname(source) != os.path.dirname(self._moves[source]):
            self.movers[source] = None
        origin = self.origins.get(source, source)
        for path in dict.fromkeys([source, origin, self._moves[source]]):
            for file, namespace, name in checker.names_of(path):
                if isinstance(namespace, FileNames):
                    for each in (name, UNREAD):
                        self.referrers |= dict.fromkeys(namespace.users(file, each) or ())
                    if path == source:
                        yield Symbol(file, namespace, name, Target(path))

    def new_names(self, file: File, mentions: list[Mention]) -> Iterator[tuple[Mention, str]]:
        for mention in mentions:
            namespace, name = mention.namespace, mention.name
            if isinstance(namespace, FileNames) and (path := self._meant(namespace, file, name)):
                try:
                    new_name = namespace.name_after(file, name, path, self.after)
                    self._require_alone(namespace, file, new_name, path)
                except ValueError as reason:
                    self.refusals[path] = (
                        f"Cannot rename {quoted(os.path.basename(path))}: {reason}."
                    )
                    continue
                if new_name != name:
                    yield mention, new_name

    def _meant(self, namespace: FileNames, file: File, name: str) -> str | None:
        """The file that a name is to go on standing for."""
        paths = namespace.matches(file, name)
        if not paths:
            key = namespace.key(file, name)
            return next((now for now, then in self.origins.items() if key in keys_of(then)), None)
        staying = [each for each in paths if each not in self._moves]
        if staying and 1 < len(paths) != len(staying):
            # The way to mend a repeated name is to rename one of its files.
            shown = printable(os.sep.join(staying[0].split(os.sep)[-2:]))
            self.caveats.append(
                f"References to {quoted(name)} were not changed: {shown} has that name."
            )
            return None
        return paths[0]

    @cached_property
    def _by_new_name(self) -> dict[str, list[str]]:
        table: dict[str, list[str]] = {}
        for old, new in self._moves.items():
            table.setdefault(os.path.basename(new), []).append(old)
        return table

    def _require_alone(self, namespace: FileNames, file: File, name: str, path: str) -> None:
        """A bare name must not come to stand for two files."""
        start, template = namespace.start(file), namespace.template
        if not (start and template.is_bare):
            return
        had = namespace.matches(file, name)
        arriving = self._by_new_name.get(os.path.basename(self.after(path)), ())
        rivals = {
            each
            for each in (*had, *arriving)
            if template.name_of(start, self.after(each)) == namespace.decoded(name)
        }
        if len(rivals) > max(len(had), 1):
            raise ValueError(f"two files would be called {quoted(name)}")
