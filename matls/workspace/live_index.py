"""A name index that is built a file at a time, and kept up to date in the same way."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from matls.workspace.uses import Scanner, UseIndex

if TYPE_CHECKING:
    from matls.workspace.live import LiveWorkspace

# So few files are scanned at once, rather than leave the asker waiting for an answer.
_FEW = 25


class LiveIndex:
    def __init__(self, workspace: LiveWorkspace, scanner: Scanner, owner: Hashable) -> None:
        self._workspace = workspace
        self._scanner = scanner
        self._owner = owner
        self._index = UseIndex()
        self._files: set[str] = set()
        self._unscanned: set[str] = set()
        self._list_is_stale = True
        self._is_awaited = False
        self._rescan = self._unscanned.add

    def users(self, name: Hashable) -> Sequence[str] | None:
        while (self._workspace.blocking or len(self._unscanned) <= _FEW) and self.advance():
            if self._workspace.blocking:
                self._workspace.checkpoint()
        if self._unscanned:
            self._is_awaited = True
            self._workspace.note((self,))
            return None
        self._workspace.note((self, name))
        return self._index.users(name)

    def advance(self) -> bool:
        """Do one small piece of the work. False if none is left."""
        if self._list_is_stale:
            self._list_files()
        elif self._unscanned:
            self._scan(self._unscanned.pop())
        elif self._is_awaited:
            self._is_awaited = False
            self._workspace.invalidate([(self,)])
        else:
            return False
        return True

    def _relist(self) -> None:
        self._list_is_stale = True

    def _list_files(self) -> None:
        self._list_is_stale = False
        work = partial(self._scanner.files, self._workspace, self._owner)
        files = self._workspace.track((self._relist,), lambda: set(work()))
        self._unscanned |= files ^ self._files
        self._files = files

    def _scan(self, path: str) -> None:
        work = partial(self._scanner.scan, self._workspace, self._owner, path)
        names = self._workspace.track(
            (self._rescan, path), lambda: list(work()) if path in self._files else []
        )
        if changed := self._index.replace(path, names):
            self._workspace.invalidate([(self, name) for name in changed])
