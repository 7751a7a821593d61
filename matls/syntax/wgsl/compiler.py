"""Compiles WGSL with Tint. This and `worker.py` are all that another compiler would replace.

Valid code can exhaust Tint's memory, and a call cannot be cancelled, so it runs in workers.
"""

from __future__ import annotations

import os
from typing import Literal, NamedTuple

from matls.core.text import Span
from matls.core.workers import Failure, Pool

DEADLINE = 5.0
_pool = Pool(os.path.join(os.path.dirname(__file__), "worker.py"))


class Message(NamedTuple):
    """An "info" is a note on the message before it."""

    severity: Literal["error", "warning", "info"]
    span: Span
    text: str


def compile_module(code: bytes) -> list[Message] | Failure:
    """What the compiler says of a whole module, which must be UTF-8 without a NUL."""
    answer = _pool.ask(code, DEADLINE)
    if isinstance(answer, Failure):
        return answer
    return [Message(severity, Span(start, end), text) for severity, start, end, text in answer]
