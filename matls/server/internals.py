"""Every use of what pygls does not promise to keep, for which its minor version is pinned."""

from __future__ import annotations

import logging
from collections.abc import Callable
from typing import Any, BinaryIO, TypeVar

from pygls.feature_manager import assign_thread_attr
from pygls.io_ import StdoutWriter
from pygls.lsp.server import LanguageServer

F = TypeVar("F", bound=Callable[..., Any])


def write_to(server: LanguageServer, stream: BinaryIO) -> None:
    server.protocol.set_writer(StdoutWriter(stream))


def send(server: LanguageServer, message: dict[str, Any]) -> None:
    server.protocol._send_data(message)


def read(server: LanguageServer, message: dict[str, Any]) -> Any:
    """The message as lsprotocol's types. Raises JsonRpcException."""
    return server.protocol.structure_message(message)


def dispatch(server: LanguageServer, message: Any) -> None:
    # pygls keeps for ever the result of each step that a handler gave to a thread.
    futures = server.protocol._request_futures
    for key, future in list(futures.items()):
        if future.done():
            futures.pop(key, None)
    server.protocol.handle_message(message)


def has_handler(server: LanguageServer, method: str) -> bool:
    features = server.protocol.fm
    return method in features.features or method in features.builtin_features


def drop_own_handler(server: LanguageServer, method: str) -> None:
    del server.protocol.fm.builtin_features[method]


def set_options(server: LanguageServer, method: str, options: object) -> None:
    """For options that depend on the client. It must come before the answer to `initialize`."""
    server.protocol.fm.feature_options[method] = options


def threaded(step: F) -> F:
    """Marks a step that runs on another thread when a handler yields it."""
    assign_thread_attr(step)
    return step


def hide_tracebacks(of: Callable[[BaseException | None], bool]) -> None:
    logging.getLogger("pygls.protocol.json_rpc").addFilter(
        lambda record: not (record.exc_info and of(record.exc_info[1]))
    )


def notify(server: LanguageServer, method: str, **params: object) -> None:
    """A notification of our own."""
    server.protocol.notify(method, params)
