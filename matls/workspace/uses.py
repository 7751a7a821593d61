"""The name index: which files use each name."""

from __future__ import annotations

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
