"""Lays TML out by changing white space alone."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from matls.core.findings import TextEdit
from matls.core.text import Span, line_end_of

# A string may span lines. Some kinds of file end at a NUL byte.
_TOKEN = re.compile(
    rb'(?s:"(?:[^"\\]++|\\.)*+")|#(?:[ \t]*+[^ \t\r\n\0])*+|\r\n?|\n|[][:,]|[^][:,"#\s]++'
)


def format_edits(data: bytes, own_unit: int, indent: str) -> list[TextEdit]:
    """Lines stay as they are, and so does the gap before a comment, which may align it."""
    text = data.partition(b"\0")[0]
    gaps: list[tuple[int, int, str]] = []
    comments: list[tuple[int, int]] = []
    level, goes_on = 0, False
    for start, tokens, end in _lines(text):
        gaps.append((tokens[-1].end() if tokens else start, end, ""))
        code = [each for each in tokens if not each[0].startswith(b"#")]
        if tokens and not code:
            comments.append((start, tokens[0].start()))
        if not code:
            continue
        if not goes_on:
            level = (code[0].start() - start) // own_unit
        # A comment on a line of its own is about the statement below it.
        margins = [*comments, (start, code[0].start())]
        gaps += [(*each, indent * (level + goes_on)) for each in margins]
        gaps += [
            (one.end(), other.start(), _gap(one[0], other[0])) for one, other in pairwise(code)
        ]
        comments, goes_on = [], code[-1][0] == b","
    edits = [TextEdit(Span(a, b), gap) for a, b, gap in gaps if text[a:b] != gap.encode()]
    if text == data and text.strip() and not text.rstrip(b" \t").endswith((b"\n", b"\r")):
        end = len(text.rstrip(b" \t"))
        edits = [each for each in edits if each.span.start != end]
        edits.append(TextEdit(Span(end, len(text)), line_end_of(text)))
    return sorted(edits)


def _lines(text: bytes) -> Iterator[tuple[int, list[re.Match[bytes]], int]]:
    start = 0
    tokens: list[re.Match[bytes]] = []
    for token in _TOKEN.finditer(text):
        if token[0][0] in b"\r\n":
            yield start, tokens, token.start()
            start, tokens = token.end(), []
        else:
            tokens.append(token)
    yield start, tokens, len(text)


def _gap(this: bytes, that: bytes) -> str:
    return "" if this == b"[" or that in (b":", b",", b"]") else " "
