"""Finds the markers that git leaves in a file whose merge is unfinished."""

from __future__ import annotations

import re

from matls.core.findings import Finding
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
    return Finding(MERGE_CONFLICT, Span(*markers[0].span()), message)


def without_markers(data: bytes) -> bytes:
    """For telling whose file it is, which a marker on the first line must not hide."""
    return re.sub(_MARKER, b"", data) if _markers(data) else data
