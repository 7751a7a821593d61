"""The main loop: messages first, and the project's checks in the gaps between them.

Everything that touches the workspace runs on this one thread.
"""

from __future__ import annotations

import json
import logging
import os
import sys
import threading
from collections.abc import Callable, Iterator
from functools import partial
from queue import Empty
from typing import Any, BinaryIO

from lsprotocol import types as lsp
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcMethodNotFound,
    JsonRpcParseError,
    JsonRpcRequestCancelled,
    JsonRpcServerNotInitialized,
)

from matls.server import internals
from matls.server.core import Server, is_expected

# Editors send messages in bursts, so background work holds off this long after each.
_LULL_SECONDS = 0.002
# How long a busy thread may keep the interpreter from the one that has a message.
_SWITCH_SECONDS = 0.0005

# For each request that has not been answered, what is set if the client cancels it.
_Waiting = dict[str, threading.Event]

_log = logging.getLogger(__name__)


def serve(server: Server) -> int:
    """Runs until `exit` or the end of the input, and returns the exit status."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    internals.write_to(server, _take_output())
    internals.hide_tracebacks(of=is_expected)
    sys.stdout = sys.stderr  # A stray print must not reach the client.
    threading.Thread(target=_read, args=(server, _take_input()), daemon=True).start()
    timeout: float | None = None
    try:
        while True:
            try:
                task = server.inbox.get(timeout=timeout)
            except Empty:
                timeout = 0 if _guarded(server.work) is not False else None
            else:
                _guarded(task)
                timeout = _LULL_SECONDS
    except SystemExit as stop:
        return int(stop.code or 0)
    except BrokenPipeError:
        return 0
    except KeyboardInterrupt:
        return 130


def _take_output() -> BinaryIO:
    """Threads answer too. A buffer's lock keeps messages whole; stdout may have no buffer."""
    return open(sys.stdout.fileno(), "wb", closefd=False)


def _take_input() -> BinaryIO:
    """On Windows, loading a library waits for as long as a thread is reading descriptor 0."""
    ours, nothing = os.dup(0), os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    return open(ours, "rb")


def _guarded(task: Callable[[], object]) -> object:
    try:
        return task()
    except BrokenPipeError:
        raise
    except Exception:
        _log.exception("a task failed")
        return None


def _read(server: Server, stream: BinaryIO) -> None:
    waiting: _Waiting = {}
    try:
        for body in _bodies(stream):
            _receive(server, body, waiting)
    finally:
        server.inbox.put(sys.exit)


def _bodies(stream: BinaryIO) -> Iterator[bytes]:
    """pygls's own reader goes deaf after a header that is not spelt exactly as it expects."""
    length = 0
    for line in stream:
        _, found, digits = line.lower().rpartition(b"content-length:")
        if found and digits.strip().isdigit():
            length = int(digits)
        elif length and not line.strip():
            yield stream.read(length)
            length = 0


def _receive(server: Server, body: bytes, waiting: _Waiting) -> None:
    """On the reading thread, so that a cancellation overtakes the request that it is for."""
    try:
        message = json.loads(body)
    except (ValueError, RecursionError):
        server.inbox.put(partial(_refuse, server, None, JsonRpcParseError()))
        return
    if not isinstance(message, dict) or message.get("jsonrpc") != "2.0":
        server.inbox.put(partial(_refuse, server, None, JsonRpcInvalidRequest()))
    elif message.get("method") == lsp.CANCEL_REQUEST:
        params = message.get("params")
        if isinstance(params, dict) and (cancellation := waiting.get(repr(params.get("id")))):
            cancellation.set()
    elif "method" in message and "id" in message:
        waiting[repr(message["id"])] = threading.Event()
        server.inbox.put(partial(_answer, server, message, waiting))
    else:
        server.inbox.put(partial(_handle, server, message))


def _answer(server: Server, request: dict[str, Any], waiting: _Waiting) -> None:
    key, workspace = repr(request["id"]), server.incremental.workspace
    workspace.is_cancelled = waiting.get(key, threading.Event()).is_set
    try:
        if workspace.is_cancelled() and request["method"] not in (lsp.INITIALIZE, lsp.SHUTDOWN):
            _refuse(server, request["id"], JsonRpcRequestCancelled())
        else:
            _handle(server, request)
    finally:
        workspace.is_cancelled = bool
        waiting.pop(key, None)


def _handle(server: Server, message: dict[str, Any]) -> None:
    """pygls leaves a request that it cannot read unanswered, and its sender waiting."""
    method = message.get("method")
    refusal = _refusal(server, str(method)) if method is not None else None
    if refusal is None:
        if method == lsp.INITIALIZE:
            server.meet(message)
        try:
            structured = internals.read(server, message)
        except JsonRpcException:
            refusal = JsonRpcInvalidParams()
        else:
            internals.dispatch(server, structured)
    if refusal and method is not None and "id" in message:
        _refuse(server, message["id"], refusal)


def _refusal(server: Server, method: str) -> JsonRpcException | None:
    if method == lsp.EXIT:
        return None
    if server.is_shut_down:
        return JsonRpcInvalidRequest("the server is shutting down")
    if not server.is_started and method != lsp.INITIALIZE:
        return JsonRpcServerNotInitialized()
    if not internals.has_handler(server, method):
        return JsonRpcMethodNotFound(f"unknown method {method}")
    return None


def _refuse(server: Server, id: int | str | None, error: JsonRpcException) -> None:
    reply = {"jsonrpc": "2.0", "id": id, "error": {"code": error.code, "message": error.message}}
    internals.send(server, reply)
