"""Strict JSON, read so that a mesh of a million positions does not become a million nodes.

Each run of rows of numbers is read by the standard parser, and blanked down to one empty list of
the same length. The tree is built from what is left, and the rows are then put back into it.
"""

from __future__ import annotations

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property

from matls.core.findings import Step
from matls.syntax.json import Dialect, Json
from matls.syntax.rules import DUPLICATE_KEY
from matls.syntax.tree import UNSURE, Document, Node
from matls.syntax.values import NEGATIVE_ZERO, Value

_ROW = rb"\[[-+.0-9eE, \t\r\n]*+\]"
# Strings are matched to pass over them. A typo sends only its own run the slow way.
_STRING_OR_RUN = rb'"(?:[^"\\\n]++|\\.)*+"?|(%s(?:\s*+,\s*+%s){3,1023}+)' % (_ROW, _ROW)
_BLANKED = bytes(byte if byte in b"\r\n" else 32 for byte in range(256))
# From this size, the tree costs less than reading twice a file that has a finding.
_LARGE = 1 << 20


class SceneJson(Json):
    def __init__(self) -> None:
        super().__init__(Dialect(empty_file="the file is empty; it must hold a Ludus scene"))

    def read_quickly(self, data: bytes) -> Value:
        return super().read_quickly(data) if len(data) < _LARGE else UNSURE

    def parse(self, data: bytes) -> Document:
        runs = {run.start: run for run in _runs_in(data)}
        if not runs:
            return super().parse(data)
        blanked = bytearray(data)
        for run in runs.values():
            inside = slice(run.start + 1, run.end - 1)
            blanked[inside] = data[inside].translate(_BLANKED)
        document = super().parse(bytes(blanked))
        document.data = data
        if document.root:
            document.root = _restored(document.root, runs)
            if runs:
                return super().parse(data)  # One stood in no list, so blanking hid a fault.
        for fault in document.faults:
            for fix in fault.fixes if fault.rule is DUPLICATE_KEY else ():
                fix.safe = False  # The two values may look alike only because they were blanked.
        return document


class _Run:
    def __init__(self, data: bytes, start: int, end: int) -> None:
        self._data = data
        self.start = start
        self.end = end
        text = data[start:end]
        parse_int = _integer if b"-0" in text and re.search(rb"-0(?![.0-9eE])", text) else None
        self.rows: list[Value] = json.loads(b"[%s]" % text, parse_int=parse_int)

    @cached_property
    def _spans(self) -> list[tuple[int, int]]:
        return [row.span() for row in re.compile(_ROW).finditer(self._data, self.start, self.end)]

    def node(self, index: int) -> Node:
        row, span = self.rows[index], self._spans[index]
        numbers = re.compile(rb"[^\[\],\s]+").finditer(self._data, *span)
        children = [Node(*each.span(), value) for each, value in zip(numbers, row, strict=True)]
        return Node(*span, row, children)


def _integer(text: str) -> int:
    return NEGATIVE_ZERO if text == "-0" else int(text)


def _runs_in(data: bytes) -> Iterator[_Run]:
    for match in re.finditer(_STRING_OR_RUN, data):
        if match.lastindex:
            try:
                yield _Run(data, *match.span())
            except ValueError:
                continue  # The tree will say what is wrong with it.


class _ListWithRuns(Node):
    """Some of its `children` stand for many rows, whose nodes are made when they are asked for."""

    __slots__ = ("_firsts", "_parts")

    def __init__(self, plain: Node, parts: list[Node | _Run]) -> None:
        super().__init__(plain.start, plain.end, plain.value, plain.children)
        self.key, self.key_span = plain.key, plain.key_span
        self._parts = parts
        self._firsts: list[int] = []
        self.value.clear()
        for part in parts:
            self._firsts.append(len(self.value))
            self.value += part.rows if isinstance(part, _Run) else [part.value]

    def child(self, step: Step) -> Node | None:
        if not isinstance(step, int) or step >= len(self.value):
            return None
        index = bisect_right(self._firsts, step) - 1
        part = self._parts[index]
        return part.node(step - self._firsts[index]) if isinstance(part, _Run) else part

    def steps(self) -> list[tuple[Step, Node]]:
        """Without the runs: the editor has nothing to say of their numbers."""
        pairs = zip(self._firsts, self._parts, strict=True)
        return [(first, part) for first, part in pairs if isinstance(part, Node)]


def _restored(node: Node, runs: dict[int, _Run]) -> Node:
    """Takes each run that it puts back out of `runs`. The reader has limited the depth."""
    if not node.children:
        return node
    children = node.children = [_restored(child, runs) for child in node.children]
    if type(node.value) is list and any(child.start in runs for child in children):
        return _ListWithRuns(node, [runs.pop(child.start, child) for child in children])
    return node
