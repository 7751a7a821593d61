"""Lays JSON out by changing white space alone."""

from __future__ import annotations

import re
from itertools import pairwise

from matls.core.findings import TextEdit
from matls.core.text import Span, byte_order_mark

_TOKEN = re.compile(rb'"(?:[^"\\\n]++|\\.)*+"|//[^\r\n]*|/\*|[{}\[\]:,]|[^ \t\r\n{}\[\]:,"]+')
_WIDEST_INDENT = 8
_OPENERS = (b"{", b"[")
_CLOSERS = (b"}", b"]")


def own_indent(data: bytes) -> str | None:
    """One level of the file's indentation: that of the first line below the root's bracket."""
    first = re.search(rb"[\r\n]([ \t]++)[^\s}\]]", data)
    if first is None:
        return None
    return "\t" if b"\t" in first[1] else first[1].decode()[:_WIDEST_INDENT]


def format_edits(data: bytes, indent: str) -> list[TextEdit]:
    """One member a line; but a container that the author kept on one line stays there."""
    start = len(byte_order_mark(data))
    tokens = list(_TOKEN.finditer(data, start))
    if any(token[0].startswith((b"/", b"'")) for token in tokens):
        return []  # Moving text around a comment or inside odd quotes could change it.
    newline = "\r\n" if b"\r\n" in data else "\n"
    spread = _spread_openers(data, tokens)
    enclosing: list[bool] = []
    gaps = [(Span(start, tokens[0].start()), "")]
    for index, (token, following) in enumerate(pairwise(tokens)):
        this, that = token[0], following[0]
        if this in _OPENERS:
            enclosing.append(index in spread)
        breaks = bool(enclosing) and enclosing[-1]
        if that in _CLOSERS and enclosing:
            enclosing.pop()
        if that in (b",", b":") or (this in _OPENERS and that in _CLOSERS):
            gap = ""
        elif breaks and this != b":":
            gap = newline + indent * len(enclosing)
        else:
            gap = "" if this == b"[" or that == b"]" else " "
        gaps.append((Span(token.end(), following.start()), gap))
    gaps.append((Span(tokens[-1].end(), len(data)), newline))
    return [
        TextEdit(span, gap) for span, gap in gaps if data[span.start : span.end] != gap.encode()
    ]


def _spread_openers(data: bytes, tokens: list[re.Match[bytes]]) -> set[int]:
    """The indexes of the brackets whose container takes several lines; the root always does."""
    spread, open_brackets = {0}, []
    for index, token in enumerate(tokens):
        if token[0] in _OPENERS:
            open_brackets.append(index)
        elif token[0] in _CLOSERS and open_brackets:
            opener = open_brackets.pop()
            if data.find(b"\n", tokens[opener].end(), token.start()) >= 0:
                spread.add(opener)
    return spread
