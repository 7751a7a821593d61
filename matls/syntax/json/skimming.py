"""Finds the long runs of sound list elements in a text, so that no tree need be built for them.

Only the standard parser says that a run is sound. The search here may guess wrongly at no cost
but time.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from matls.syntax.tree import UNSURE
from matls.syntax.values import MAX_DEPTH, Value

# A shorter text is quicker to read whole.
LONG_TEXT = 8192
_SHORTEST_RUN = 128
_LONGEST_RUN = 1 << 14
_MOST_STEPS_BACK = 400
_DEEPEST = 32
# As the grammar has them: whatever may hide a bracket, and the brackets and commas.
_TOKEN = re.compile(
    rb'"(?:[^"\\\r\n]++|\\[^\r\n])*+"?|\'[^\'\r\n]*+\'|(?:(?<=[][{},:\s])|\A)//[^\r\n]*+'
    rb"|/\*(?s:.*?)\*/|\xe2\x80[\x9c\x9d][^\r\n]*+|[][{}]|,"
)
_BLANKS = re.compile(rb"[ \t\r\n]*+")


class Run(NamedTuple):
    """Neighbouring elements of one list, from the start of the first to the end of the last."""

    start: int
    end: int
    values: list[Value]


def sound_runs(data: bytes, read_quickly: Callable[[bytes], Value]) -> dict[int, Run]:
    """By where each starts."""
    runs: dict[int, Run] = {}
    opened: list[bytes] = []
    position, reach = 0, _LONGEST_RUN
    while len(opened) <= MAX_DEPTH and (token := _TOKEN.search(data, position)):
        mark, position = token[0], token.end()
        if mark in (b"[", b"{"):
            opened.append(mark)
        elif mark in (b"]", b"}"):
            del opened[-1:]
        if mark in (b"[", b",") and opened[-1:] == [b"["] and len(opened) < _DEEPEST:
            start = _BLANKS.match(data, position).end()  # type: ignore[union-attr]
            # A run is tried at ever shorter lengths, and the next starts from the one that served.
            while not (run := _run(data, start, reach, read_quickly)) and reach > 4 * _SHORTEST_RUN:
                reach //= 4
            if run:
                runs[start], position = run, run.end
                reach = min(4 * reach, _LONGEST_RUN)
            elif data[start : start + 1] in (b"{", b"[") and (
                run := _run(data, start, _LONGEST_RUN // 4, read_quickly)
            ):
                runs[start], position = run, run.end
    return runs


def _run(data: bytes, start: int, reach: int, read_quickly: Callable[[bytes], Value]) -> Run | None:
    """Up to the last comma within reach at which as many brackets have closed as opened."""
    end = min(start + reach, len(data))
    if (closer := data.find(b"]", start, end)) >= 0 and b"[" not in data[start:closer]:
        end = closer  # The list seems to end there.
    depth = _depth(data, start, end)
    for _ in range(_MOST_STEPS_BACK):
        comma = data.rfind(b",", start + _SHORTEST_RUN, end)
        if comma < 0 or depth < 0:
            return None
        depth, end = depth - _depth(data, comma, end), comma
        if not depth:
            text = data[start:end].rstrip(b" \t\r\n")
            values = read_quickly(b"[%b]" % text)
            return (
                Run(start, start + len(text), values) if values and values is not UNSURE else None
            )
    return None


def _depth(data: bytes, start: int, end: int) -> int:
    text = data[start:end]
    return text.count(b"[") + text.count(b"{") - text.count(b"]") - text.count(b"}")
