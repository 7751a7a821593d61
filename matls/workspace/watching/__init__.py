"""Notices changes on disk, with no help from the editor.

Linux watches each folder that was read, so that `node_modules` and the like cost nothing. macOS
fails beyond a few dozen watches, and on Windows a watched folder locks its parents, so there each
root has one watch for its whole tree. What no watch can cover is polled.
"""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Collection, Container, Mapping
from contextlib import suppress

from matls.workspace.paths import is_within
from matls.workspace.watching.native import NativeWatch
from matls.workspace.watching.polling import OnChange, Poller

WATCHES_TREES = sys.platform != "linux"
_MOST_TREES = 16


def must_poll() -> bool:
    """WSL hears nothing of what Windows programs write."""
    if os.environ.get("WATCHFILES_FORCE_POLLING", "0").lower() not in ("", "0", "false"):
        return True
    return sys.platform == "linux" and "microsoft" in os.uname().release.lower()


class Watcher:
    """`in_use` are the folders that still matter. `on_change` is called on any thread."""

    def __init__(self, on_change: OnChange, in_use: Container[str]) -> None:
        self._on_change = on_change
        self._in_use = in_use
        self._poller = Poller(on_change, in_use)
        # A tree's watch may lose events in silence: in a flood, or on a network drive.
        self._sweeper = Poller(on_change, in_use, slowness=5)
        self._watches: list[NativeWatch] = []
        self._trees: dict[str, NativeWatch] = {}
        self._lock = threading.Lock()
        self._is_closed = False

    def watch(self, new: Mapping[str, float], roots: Collection[str]) -> None:
        """Add folders that were read at the times given, before any watch."""
        threading.Thread(target=self._add, args=(new, list(roots)), daemon=True).start()

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._poller.stop()
            self._sweeper.stop()
            for each in (*self._watches, *self._trees.values()):
                each.stop()

    def _add(self, new: Mapping[str, float], roots: Collection[str]) -> None:
        with self._lock:
            if self._is_closed:
                return
            if must_poll():
                self._poller.add(new)
            elif WATCHES_TREES:
                self._add_to_trees(new, roots)
            elif new:
                self._add_singly(new)

    def _add_singly(self, new: Mapping[str, float]) -> None:
        """A watch cannot grow, and the system allows few. Merging those of like size keeps both
        their number and the work of setting them up again logarithmic."""
        folders, older = set(new), []
        while self._watches and len(self._watches[-1].folders) <= 2 * len(folders):
            older.append(self._watches.pop())
            folders.update(each for each in older[-1].folders if each in self._in_use)
        watch = NativeWatch(None, self._on_change, self._poller)
        watch.add(folders, new)
        self._watches.append(watch)
        watch.start()
        for each in older:
            each.stop()

    def _add_to_trees(self, new: Mapping[str, float], roots: Collection[str]) -> None:
        real = {root: os.path.realpath(root) for root in roots}
        tops = {top for top in real.values() if not any(_is_below(top, o) for o in real.values())}
        replaced = {real[root] for root in roots if root in new}
        new = dict(new)
        for top in [each for each in self._trees if each not in tops or each in replaced]:
            new = self._trees.pop(top).stop() | new
        fresh = sorted(tops.difference(self._trees))[: _MOST_TREES - len(self._trees)]
        for top in fresh:
            self._trees[top] = NativeWatch(top, self._on_change, self._poller)
        shares: dict[str | None, dict[str, float]] = {}
        for folder, read_at in new.items():
            with suppress(ValueError):
                path = os.path.realpath(folder)
                tree = next((top for top in self._trees if is_within(path, top)), None)
                shares.setdefault(tree, {})[folder] = read_at
        self._poller.add(shares.get(None, {}))
        for top, watch in self._trees.items():
            watch.add(shares.get(top, {}), shares.get(top, {}))
            self._sweeper.add(shares.get(top, {}))
        for top in fresh:
            self._trees[top].start()


def _is_below(path: str, folder: str) -> bool:
    return path != folder and is_within(path, folder)
