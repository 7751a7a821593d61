"""Applies fixes to text."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Iterable
from itertools import takewhile

from matls.core.findings import Fix, TextEdit
from matls.core.text import Span


def text_edits_of(fix: Fix) -> list[TextEdit]:
    return [edit for edit in fix.edits if isinstance(edit, TextEdit)]


def compatible(fixes: Iterable[Fix]) -> list[TextEdit]:
    """The edits of as many fixes as do not touch each other, earlier fixes first."""
    taken: list[TextEdit] = []
    for fix in fixes:
        text_edits = text_edits_of(fix)
        if not any(_collides(text_edit, taken) for text_edit in text_edits):
            for text_edit in text_edits:
                insort(taken, text_edit)
    return taken


def _collides(text_edit: TextEdit, taken: list[TextEdit]) -> bool:
    index = bisect_left(taken, text_edit)
    return any(
        other.span.start <= text_edit.span.end and text_edit.span.start <= other.span.end
        for other in taken[max(index - 1, 0) : index + 1]
    )


def apply(data: bytes, text_edits: Iterable[TextEdit]) -> bytes:
    pieces, position = [], 0
    for span, text in sorted(text_edits, key=lambda text_edit: text_edit.span):
        pieces += [data[position : span.start], text.encode()]
        position = max(position, span.end)
    return b"".join([*pieces, data[position:]])


def difference(old: bytes, new: bytes, shift: int = 0) -> TextEdit:
    """One edit, from the first line that differs to the last, so that the cursor mostly stays."""
    start = _shared_length(old.splitlines(keepends=True), new.splitlines(keepends=True))
    kept = _shared_length(*(each[start:].splitlines(keepends=True)[::-1] for each in (old, new)))
    return TextEdit(
        Span(shift + start, shift + len(old) - kept), new[start : len(new) - kept].decode()
    )


def _shared_length(lines: list[bytes], others: list[bytes]) -> int:
    pairs = takewhile(lambda pair: pair[0] == pair[1], zip(lines, others, strict=False))
    return sum(len(line) for line, _ in pairs)
