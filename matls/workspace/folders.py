"""The folders that checks have looked into, which are the ones to watch."""

from __future__ import annotations

import os
import time
from collections.abc import Hashable, Iterator


class Folders:
    """For each folder, the dependency keys that are about it. Its ancestors are here too."""

    def __init__(self) -> None:
        self._keys: dict[str, set[Hashable]] = {}
        self._children: dict[str, set[str]] = {}
        # Those that have lost their last key. Most get another at once, and keep their watch.
        self._emptied: set[str] = set()
        # When each folder that is not being watched yet was first looked into.
        self.unwatched: dict[str, float] = {}

    def __contains__(self, folder: object) -> bool:
        return folder in self._keys

    def add(self, folder: str, key: Hashable) -> None:
        ancestor = folder
        while ancestor not in self._keys:
            self._keys[ancestor] = set()
            self.unwatched[ancestor] = time.time()
            child, ancestor = ancestor, os.path.dirname(ancestor)
            if child != ancestor:
                self._children.setdefault(ancestor, set()).add(child)
        self._keys[folder].add(key)

    def discard(self, folder: str, key: Hashable) -> None:
        self._keys[folder].discard(key)
        if not self._keys[folder]:
            self._emptied.add(folder)

    def keys_in(self, folder: str) -> set[Hashable]:
        return self._keys.get(folder, set())

    def replaced(self, path: str) -> Iterator[Hashable]:
        """The keys at and below a path that came, went or moved. Its watches died with it."""
        pending = [path] if path in self._keys else []
        while pending:
            folder = pending.pop()
            self.unwatched.setdefault(folder, time.time())
            pending += self._children.get(folder, ())
            yield from self._keys[folder]

    def take_new(self) -> dict[str, float]:
        """The folders in use that have no watch, which the caller now takes on."""
        while self._emptied:
            folder = self._emptied.pop()
            if folder in self._keys and not (self._keys[folder] or self._children.get(folder)):
                del self._keys[folder]
                self._children.pop(folder, None)
                self.unwatched.pop(folder, None)
                self._children.get(parent := os.path.dirname(folder), set()).discard(folder)
                self._emptied.add(parent)
        new, self.unwatched = self.unwatched, {}
        return new
