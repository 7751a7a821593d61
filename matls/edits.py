"""Applies fixes to text."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Iterable

from matls.findings import Fix, Splice


def splices_of(fix: Fix) -> list[Splice]:
    return [edit for edit in fix.edits if isinstance(edit, Splice)]


def compatible(fixes: Iterable[Fix]) -> list[Splice]:
    """The edits of as many fixes as do not touch each other, earlier fixes first."""
    taken: list[Splice] = []
    for fix in fixes:
        splices = splices_of(fix)
        if not any(_collides(splice, taken) for splice in splices):
            for splice in splices:
                insort(taken, splice)
    return taken


def _collides(splice: Splice, taken: list[Splice]) -> bool:
    index = bisect_left(taken, splice)
    return any(
        other.span.start <= splice.span.end and splice.span.start <= other.span.end
        for other in taken[max(index - 1, 0) : index + 1]
    )


def apply(data: bytes, splices: Iterable[Splice]) -> bytes:
    pieces, position = [], 0
    for span, text in sorted(splices, key=lambda splice: splice.span):
        pieces += [data[position : span.start], text.encode()]
        position = max(position, span.end)
    return b"".join([*pieces, data[position:]])
