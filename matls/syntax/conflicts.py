"""Finds the markers that git leaves in a file whose merge is unfinished."""

from __future__ import annotations

import re

from matls.core.findings import Finding, Fix, TextEdit
from matls.core.text import Span
from matls.syntax.rules import MERGE_CONFLICT

_MARKER = rb"(?:(?<![^\r\n])|(?<=\A\xef\xbb\xbf))(?:<{7}|={7}|\|{7}|>{7})(?: [^\r\n]*+)?(?![^\r\n])"


def _markers(data: bytes) -> list[re.Match[bytes]]:
    if b"<<<<<<<" not in data and b">>>>>>>" not in data:
        return []
    found = list(re.finditer(_MARKER, data))
    # A row of equals signs alone may just underline a heading in a comment.
    return found if any(each[0][0] in b"<>" for each in found) else []


def merge_conflict(data: bytes) -> Finding | None:
    markers = _markers(data)
    if not markers:
        return None
    message = (
        "git left a merge conflict here; keep one version of each part, and delete the markers"
    )
    return Finding(MERGE_CONFLICT, Span(*markers[0].span()), message, fixes=_keeping(data, markers))


def _keeping(data: bytes, markers: list[re.Match[bytes]]) -> list[Fix]:
    """A fix for each side of the first conflict, if all its markers are there."""
    whole = re.match(rb"<\|?=>", bytes(each[0][0] for each in markers[:4]))
    if not whole:
        return []
    lines = [
        Span(each.start(), each.end() + (2 if data.startswith(b"\r\n", each.end()) else 1))
        for each in markers[: whole.end()]
    ]
    first, last = lines[0], Span(lines[-1].start, min(lines[-1].end, len(data)))
    dropped = {
        "upper": [first, Span(lines[1].start, last.end)],
        "lower": [Span(first.start, lines[-2].end), last],
    }
    return [
        Fix(f"Keep the {side} version", *(TextEdit(each, "") for each in spans), on_request=True)
        for side, spans in dropped.items()
    ]


def without_markers(data: bytes) -> bytes:
    """For telling whose file it is, which a marker on the first line must not hide."""
    return re.sub(_MARKER, b"", data) if _markers(data) else data
