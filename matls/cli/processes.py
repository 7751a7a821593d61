"""Shares work between forked processes. Where there is no `fork`, one process does it all."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
_MOST = 8
_SIGKILL = 9


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def available() -> int:
    """A spawned process would import everything again, which costs more than it saves."""
    return min(cores(), _MOST) if hasattr(os, "fork") else 1


def run(work: Callable[[int], T], shares: int) -> list[T]:
    """`work` for each share. One whose process cannot start, or dies, is done here instead."""
    if shares == 1:
        return [work(0)]
    import pickle

    children: dict[int, tuple[int, int]] = {}
    try:
        for share in range(1, shares):
            if child := _start(work, share):
                children[share] = child
        results = [work(0)]
        for share in range(1, shares):
            answer = _finish(children[share]) if share in children else b""
            children.pop(share, None)
            results.append(pickle.loads(answer) if answer else work(share))
        return results
    finally:
        for process, _ in children.values():
            os.kill(process, _SIGKILL)


def _start(work: Callable[[int], object], share: int) -> tuple[int, int] | None:
    import pickle

    if sys.platform == "win32":
        return None
    try:
        reading, writing = os.pipe()
        process = os.fork()
    except OSError:
        return None
    if process:
        os.close(writing)
        return process, reading
    status = 1
    try:
        os.close(reading)
        with open(writing, "wb") as pipe:
            pickle.dump(work(share), pipe)
        status = 0
    finally:
        os._exit(status)


def _finish(child: tuple[int, int]) -> bytes:
    process, reading = child
    with open(reading, "rb") as pipe:
        answer = pipe.read()
    return answer if os.waitpid(process, 0)[1] == 0 else b""
