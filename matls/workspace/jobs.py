"""Runs slow work on threads, with the open files' work never queued behind the rest."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

Job = tuple[Any, ...]


class Jobs:
    """A job is a function and its arguments. `on_done` is called, on any thread, when one ends."""

    def __init__(self, on_done: Callable[[Job], None]) -> None:
        self._on_done = on_done
        self._pools = {True: ThreadPoolExecutor(2), False: ThreadPoolExecutor(1)}
        self._futures: dict[Hashable, Future[Any]] = {}
        # Those that a check went on without.
        self.awaited: set[Hashable] = set()

    def __contains__(self, job: Hashable) -> bool:
        return job in self._futures

    def start(self, job: Job, *, urgent: bool, timeout: float | None) -> Future[Any] | None:
        """The finished job, or None if it outlasts `timeout`."""
        future = self._futures.get(job)
        if future is None or (urgent and future.cancel()):
            future = self._futures[job] = self._pools[urgent].submit(*job)
            future.add_done_callback(lambda _: self._on_done(job))
        elif timeout is not None:
            timeout = 0  # It has had its wait.
        if future.done() or (timeout != 0 and wait([future], timeout).done):
            return future
        self.awaited.add(job)
        return None

    def is_done(self, job: Job) -> bool:
        return job in self._futures and self._futures[job].done()

    def drop(self, job: Hashable) -> None:
        self.awaited.discard(job)
        self._futures.pop(job).cancel()
