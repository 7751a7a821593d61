"""A workspace that lasts: it records what each reader read, and says when that has changed."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar, TypeVarTuple

from matls.workspace import PENDING, Cancelled, Pending, Workspace, disk
from matls.workspace.dependencies import DependencyGraph
from matls.workspace.folders import Folders
from matls.workspace.jobs import Job, Jobs
from matls.workspace.live_index import LiveIndex
from matls.workspace.uses import Scanner

T = TypeVar("T")
Args = TypeVarTuple("Args")

# A function and its arguments. It is called when something that the reader read has changed.
Reader = tuple[Any, ...]
# Runs a function on the thread that owns the workspace. It may be called from any thread.
Post = Callable[[Callable[[], None]], None]

_LISTING = object()
_ENTRY = object()


class LiveWorkspace(Workspace):
    """Its graph's keys are paths, listings, memos, tables' entries, jobs and indexed names.

    While `urgent`, slow work is for a file that the user is looking at. While `blocking`, nothing
    is left pending.
    """

    def __init__(self, post: Post, *, use_cache: bool = True) -> None:
        super().__init__(use_cache=use_cache)
        self.urgent = False
        self.blocking = False
        self.is_cancelled: Callable[[], bool] = bool
        self.folders = Folders()
        self._dependencies = DependencyGraph(self._first_read, self._last_read)
        self._reading: set[Hashable] | None = None
        self._tables: set[Hashable] = set()
        # Memos and jobs that have lost their last reader.
        self._unread: list[Hashable] = []
        self._jobs = Jobs(lambda job: post(partial(self._job_ended, job)))
        self._live_indexes: dict[tuple[Scanner, Hashable], LiveIndex] = {}

    def checkpoint(self) -> None:
        if self.is_cancelled():
            raise Cancelled

    def track(self, reader: Reader, work: Callable[[], T]) -> T:
        """Run `work`, and make what it reads the whole of what `reader` depends on."""
        outer, self._reading = self._reading, set()
        try:
            return work()
        finally:
            keys, self._reading = self._reading, outer
            self._dependencies.record(reader, keys)
            self._drop_unread()

    def forget(self, reader: Reader) -> None:
        self._dependencies.record(reader, set())
        self._drop_unread()

    def _drop_unread(self) -> None:
        """Not while a reader is running, which may have read them and not yet be on record."""
        while self._unread and self._reading is None:
            key = self._unread.pop()
            if self._dependencies.readers(key):
                continue
            if key in self._jobs:
                self._jobs.drop(key)
                self._dependencies.record((self._spoil, key), set())
            elif key not in self._tables:
                self._memos.pop(key, None)
                self._dependencies.record((self._refresh, key), set())

    def note(self, key: Hashable) -> None:
        if self._reading is not None:
            self._reading.add(key)

    def depend_on(self, path: str) -> None:
        if self._reading is not None and path not in self._reading:
            self._reading.update(_with_target(path))

    def depend_on_listing(self, folder: str) -> None:
        self.note((_LISTING, folder))

    def read(self, path: str, limit: int = disk.MAX_TEXT) -> bytes:
        self.depend_on(path)
        return super().read(path, limit)

    def read_ahead(self, folder: str, names: Sequence[str]) -> Mapping[str, bytes]:
        return {}

    def memo(self, compute: Callable[[Workspace, *Args], T], *args: *Args) -> T:
        key = compute, *args
        self.note(key)
        result: T = self._memos[key] if key in self._memos else self._compute(key)
        return result

    def _compute(self, key: Reader) -> Any:
        result = self._memos[key] = self.track(
            (self._refresh, key), partial(key[0], self, *key[1:])
        )
        return result

    def entry(
        self, table: Callable[[Workspace, Any], Mapping[str, T]], owner: Hashable, name: str
    ) -> T | None:
        key = table, owner
        self._tables.add(key)
        self.note((_ENTRY, table, owner, name))
        entries: Mapping[str, T] = self._memos[key] if key in self._memos else self._compute(key)
        return entries.get(name)

    def slow(
        self,
        work: Callable[[*Args], T],
        *args: *Args,
        reads: Iterable[str] = (),
        timeout: float = 0,
    ) -> T | Pending:
        job = work, *args
        self.note(job)
        self._dependencies.record(
            (self._spoil, job), {each for path in reads for each in _with_target(path)}
        )
        limit = None if self.blocking else timeout if self.urgent else 0
        future = self._jobs.start(job, urgent=self.urgent or self.blocking, timeout=limit)
        result: T | Pending = PENDING if future is None else future.result()
        return result

    def users(self, scanner: Scanner, owner: Hashable, name: Hashable) -> Sequence[str] | None:
        if (scanner, owner) not in self._live_indexes:
            self._live_indexes[scanner, owner] = LiveIndex(self, scanner, owner)
        return self._live_indexes[scanner, owner].users(name)

    def index_some(self) -> bool:
        """Scan one more file for the name indexes. False if they are up to date."""
        return any(index.advance() for index in list(self._live_indexes.values()))

    @property
    def awaits_jobs(self) -> bool:
        return bool(self._jobs.awaited)

    def set_buffer(self, path: str, data: bytes | None) -> None:
        """None gives the file back to the disk."""
        was_open = path in self.buffers
        if data is None:
            self.buffers.pop(path, None)
        else:
            self.buffers[path] = data
        is_edit = was_open and data is not None
        self.invalidate([path] if is_edit else [path, (_LISTING, os.path.dirname(path))])

    def changed(self, paths: Iterable[str], *, within: Iterable[str] = ()) -> None:
        """Something happened on disk to these files or folders, or directly `within` these."""
        keys = {key for folder in within for key in self.folders.keys_in(folder)}
        for path in paths:
            keys.update((path, (_LISTING, os.path.dirname(path))), self.folders.replaced(path))
        self.invalidate(keys)

    def invalidate(self, keys: Iterable[Hashable]) -> None:
        readers: dict[Any, None] = {
            r: None for key in keys for r in self._dependencies.readers(key)
        }
        # All of these memos go before any is computed again, lest one be built on a stale other.
        stale = {
            reader[1]: self._memos.pop(reader[1])
            for reader in readers
            if reader[0] == self._refresh and reader[1] in self._memos
        }
        for reader in readers:
            if reader[0] != self._refresh:
                reader[0](*reader[1:])
        if changed := [key for memo, old in stale.items() for key in self._refresh(memo, old)]:
            self.invalidate(changed)

    def _refresh(self, key: Reader, old: Any) -> Sequence[Hashable]:
        """Compute a memo again. Returns the keys whose readers must be told."""
        is_table = key in self._tables
        if not is_table and not self._dependencies.readers(key):
            self._unread.append(key)
            return ()
        try:
            new = self._memos[key] if key in self._memos else self._compute(key)
        except Exception:
            new = {} if is_table else object()  # Its readers will meet the fault, and report it.
        if new == old:
            return ()
        names = [n for n in old.keys() | new.keys() if old.get(n) != new.get(n)] if is_table else ()
        return [key, *((_ENTRY, *key, name) for name in names)]

    def _spoil(self, job: Hashable) -> None:
        if job in self._jobs:
            self._jobs.drop(job)
        self.forget((self._spoil, job))
        self.invalidate([job])

    def _job_ended(self, job: Job) -> None:
        if job in self._jobs.awaited and self._jobs.is_done(job):
            self._jobs.awaited.discard(job)
            self.invalidate([job])

    def _first_read(self, key: Any) -> None:
        if folder := _folder_of(key):
            self.folders.add(folder, key)

    def _last_read(self, key: Any) -> None:
        if folder := _folder_of(key):
            self.folders.discard(folder, key)
        elif key in self._jobs or key in self._memos:
            self._unread.append(key)


def _with_target(path: str) -> tuple[str, ...]:
    return (path, os.path.realpath(path)) if os.path.islink(path) else (path,)


def _folder_of(key: Any) -> str | None:
    if type(key) is str:
        return os.path.dirname(key)
    return key[1] if key[0] is _LISTING else None
