"""The folders that checks have looked into, which are the ones to watch."""

from __future__ import annotations

import os
import time
from collections.abc import Hashable, Iterator

from matls.workspace.paths import is_within


class Folders:
    """For each folder, the dependency keys that are about it. Its ancestors are here too."""

    def __init__(self) -> None:
        self._keys: dict[str, set[Hashable]] = {}
        # When each folder that is not being watched yet was first looked into.
        self.unwatched: dict[str, float] = {}

    def add(self, folder: str, key: Hashable) -> None:
        ancestor = folder
        while ancestor not in self._keys:
            self._keys[ancestor] = set()
            self.unwatched[ancestor] = time.time()
            ancestor = os.path.dirname(ancestor)
        self._keys[folder].add(key)

    def discard(self, folder: str, key: Hashable) -> None:
        self._keys[folder].discard(key)

    def keys_in(self, folder: str) -> set[Hashable]:
        return self._keys.get(folder, set())

    def replaced(self, path: str) -> Iterator[Hashable]:
        """The keys at and below a path that came, went or moved. Its watches died with it."""
        if path in self._keys:
            for folder, keys in self._keys.items():
                if is_within(folder, path):
                    self.unwatched.setdefault(folder, time.time())
                    yield from keys

    def take(self) -> tuple[list[str], dict[str, float]]:
        """All the folders still in use, and those of them that are new since the last call."""
        needed: set[str] = set()
        for folder in [folder for folder, keys in self._keys.items() if keys]:
            while folder not in needed:
                needed.add(folder)
                folder = os.path.dirname(folder)
        self._keys = {folder: self._keys[folder] for folder in needed}
        new, self.unwatched = self.unwatched, {}
        return list(needed), {folder: new[folder] for folder in needed & new.keys()}
