"""Runs, in other processes, work that cannot be cancelled or may exhaust memory.

A worker is a script. Its first line is `null`, or why it cannot work. Then each request, a line
with a length and that many bytes, gets one line of JSON. It ends when its input closes.
"""

from __future__ import annotations

import atexit
import contextlib
import json
import os
import subprocess
import sys
import threading
from typing import Any, NamedTuple

# The first start after an installation may have to compile modules and pass a virus scanner.
_START_DEADLINE = 30.0
_MOST_WORKERS = 4


class Failure(NamedTuple):
    """There is no answer. `reason` continues words such as "the shader compiler"."""

    reason: str


class _Stopped(Exception):
    """Its text is a Failure's reason."""


class _Worker:
    def __init__(self, script: str) -> None:
        no_window = getattr(subprocess, "CREATE_NO_WINDOW", 0)
        # With `-P` and a folder of our own, nothing in the user's folder can be imported.
        self._process = subprocess.Popen(
            [sys.executable, "-I" if sys.flags.isolated else "-P", script],
            cwd=os.path.dirname(script),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=no_window,
        )

    def is_alive(self) -> bool:
        """False in a fork too, which so never shares a worker with its parent."""
        return self._process.poll() is None

    def ask(self, request: bytes, deadline: float) -> Any:
        process, overran = self._process, threading.Event()
        assert process.stdin
        assert process.stdout

        def stop() -> None:
            overran.set()
            process.kill()

        # Windows cannot wait on a pipe with a timeout, but everywhere a kill ends the read.
        timer = threading.Timer(deadline, stop)
        timer.daemon = True
        timer.start()
        try:
            process.stdin.write(request)
            process.stdin.flush()
            return json.loads(process.stdout.readline())
        except (OSError, ValueError):
            self.close()
            if overran.is_set():
                raise _Stopped(f"took more than {deadline:g} s") from None
            raise _Stopped("stopped, most likely for lack of memory") from None
        finally:
            timer.cancel()

    def close(self) -> None:
        self._process.kill()
        # Leaving the block closes the pipes and waits.
        with contextlib.suppress(OSError), self._process:
            pass


class Pool:
    """Workers start on demand, and one that dies or overruns is replaced at the next call."""

    def __init__(self, script: str) -> None:
        self.script = os.path.abspath(script)
        # A missing library stays missing: a run must not start a process for each file.
        self._load_error: str | None = None
        self._idle: list[_Worker] = []
        self._places = threading.Semaphore(_MOST_WORKERS)
        atexit.register(self.close)

    def ask(self, request: bytes, deadline: float) -> Any | Failure:
        with self._places:
            try:
                worker = self._take()
                answer = worker.ask(b"%d\n%b" % (len(request), request), deadline)
            except _Stopped as stopped:
                return Failure(str(stopped))
            self._idle.append(worker)
        return answer

    def _take(self) -> _Worker:
        while worker := self._any_idle():
            if worker.is_alive():
                return worker
            worker.close()
        if self._load_error is None:
            try:
                worker = _Worker(self.script)
                load_error = worker.ask(b"", _START_DEADLINE)
            except OSError as error:
                raise _Stopped(f"could not start ({error.strerror})") from None
            except _Stopped:
                raise _Stopped("stopped while it was loading") from None
            if load_error is None:
                return worker
            worker.close()
            self._load_error = load_error
        raise _Stopped(f"could not load ({self._load_error})")

    def _any_idle(self) -> _Worker | None:
        try:
            return self._idle.pop()
        except IndexError:
            return None

    def close(self) -> None:
        while worker := self._any_idle():
            worker.close()
