"""Compiles WGSL with Tint. This and `worker.py` are all that another compiler would replace.

Valid code can exhaust Tint's memory, and a call cannot be cancelled, so it runs in worker
processes. They start on demand, and one that dies or overruns is replaced at the next call.
"""

from __future__ import annotations

import atexit
import contextlib
import json
import os
import subprocess
import sys
import threading
from typing import Any, Literal, NamedTuple

from matls.core.text import Span

DEADLINE = 5.0
# The first start after an installation may have to compile modules and pass a virus scanner.
_START_DEADLINE = 30.0
_MOST_WORKERS = 4
_FOLDER = os.path.dirname(os.path.abspath(__file__))


class Message(NamedTuple):
    """An "info" is a note on the message before it."""

    severity: Literal["error", "warning", "info"]
    span: Span
    text: str


class Failure(NamedTuple):
    """There is no verdict. `reason` continues the words "the shader compiler"."""

    reason: str


class _Stopped(Exception):
    """Its text is a Failure's reason."""


class _Worker:
    def __init__(self) -> None:
        no_window = getattr(subprocess, "CREATE_NO_WINDOW", 0)
        # With `-P` and a folder of our own, nothing in the user's folder can be imported.
        self._process = subprocess.Popen(
            [
                sys.executable,
                "-I" if sys.flags.isolated else "-P",
                os.path.join(_FOLDER, "worker.py"),
            ],
            cwd=_FOLDER,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=no_window,
        )

    def is_alive(self) -> bool:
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
    def __init__(self) -> None:
        self._idle: list[_Worker] = []
        self._places = threading.Semaphore(_MOST_WORKERS)
        # A missing library stays missing: a run must not start a process for each file.
        self._load_error: str | None = None

    def compile(self, code: bytes) -> list[Message] | Failure:
        with self._places:
            try:
                worker = self._take()
                answer = worker.ask(b"%d\n%b" % (len(code), code), DEADLINE)
            except _Stopped as stopped:
                return Failure(str(stopped))
            self._idle.append(worker)
        return [Message(severity, Span(start, end), text) for severity, start, end, text in answer]

    def _take(self) -> _Worker:
        while worker := self._any_idle():
            if worker.is_alive():
                return worker
            worker.close()
        if self._load_error is None:
            try:
                worker = _Worker()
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


_pool = Pool()
atexit.register(_pool.close)


def compile_module(code: bytes) -> list[Message] | Failure:
    """What the compiler says of a whole module, which must be UTF-8 without a NUL."""
    return _pool.compile(code)
