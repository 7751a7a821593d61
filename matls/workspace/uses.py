"""The name index: which files use each name."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matls.workspace import Workspace


# The name that a file which cannot be read is taken to use.
UNREAD = "\0"


class Scanner(ABC):
    """Tells the index which files of a project can use names, and which names each one uses."""

    @abstractmethod
    def files(self, workspace: Workspace, owner: Any) -> Iterable[str]: ...

    @abstractmethod
    def scan(self, workspace: Workspace, owner: Any, path: str) -> Iterable[Hashable]:
        """Never raises for a faulty file: it uses what can be made out, or nothing."""


def search(workspace: Workspace, scanner: Scanner, owner: Hashable, name: str) -> list[str]:
    """The users of one name. Only the files that hold its last part, or an escape, are scanned."""
    word = os.fsencode(name.rpartition("/")[2])
    return sorted(
        path
        for path, data in workspace.memo(_contents, scanner, owner)
        if data is None or word in data or b"\\" in data or b"\0" in data
        if name in workspace.memo(_names_in, scanner, owner, path)
    )


def _names_in(workspace: Workspace, scanner: Scanner, owner: Hashable, path: str) -> set[Hashable]:
    return set(scanner.scan(workspace, owner, path))


def _contents(
    workspace: Workspace, scanner: Scanner, owner: Hashable
) -> list[tuple[str, bytes | None]]:
    """None for a file that cannot be read cheaply."""
    folders: dict[str, list[str]] = {}
    for path in scanner.files(workspace, owner):
        folder, _, name = path.rpartition(os.sep)
        folders.setdefault(folder, []).append(name)
    return [
        (folder + os.sep + name, contents.get(name))
        for folder, names in folders.items()
        for contents in [workspace.read_ahead(folder, names)]
        for name in names
    ]


class UseIndex:
    def __init__(self) -> None:
        self._names: dict[str, tuple[Hashable, ...]] = {}
        self._users: dict[Hashable, dict[str, None]] = {}

    def users(self, name: Hashable) -> Sequence[str]:
        return sorted(self._users.get(name, ()))

    def replace(self, path: str, names: Iterable[Hashable]) -> set[Hashable]:
        """Set what one file uses. Returns the names whose users changed."""
        old, new = set(self._names.pop(path, ())), set(names)
        if new:
            self._names[path] = tuple(new)
        for name in new - old:
            self._users.setdefault(name, {})[path] = None
        for name in old - new:
            del self._users[name][path]
            if not self._users[name]:
                del self._users[name]
        return old ^ new
