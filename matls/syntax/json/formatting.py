"""Lays JSON out by changing white space alone."""

from __future__ import annotations

import re
from itertools import pairwise

from matls.core.findings import TextEdit
from matls.core.text import Span, byte_order_mark, line_end_of

_COMMENT = rb"//(?:[ \t]*+[^ \t\r\n])*+|/\*(?s:.*?)\*/"
_TOKEN = re.compile(_COMMENT + rb'|"(?:[^"\\\n]++|\\.)*+"|[{}\[\]:,]|[^ \t\r\n{}\[\]:,"/]+')
_LINE_END = re.compile(rb"[\r\n]").search
_SLASH = ord("/")
_WIDEST_INDENT = 8
_OPENERS = (b"{", b"[")
_CLOSERS = (b"}", b"]")


def own_indent(data: bytes) -> str | None:
    """One level of the file's indentation: that of the first line below the root's bracket."""
    first = re.search(rb"[\r\n]([ \t]++)[^\s}\]*/]", data)
    if first is None:
        return None
    return "\t" if b"\t" in first[1] else first[1].decode()[:_WIDEST_INDENT]


def format_edits(data: bytes, indent: str) -> list[TextEdit]:
    """One member a line; but a container that the author kept on one line stays there."""
    start = len(byte_order_mark(data))
    tokens = list(_TOKEN.finditer(data, start))
    newline = line_end_of(data)
    spread = _spread_openers(data, tokens)
    edits = [TextEdit(Span(start, tokens[0].start()), "")] if tokens[0].start() > start else []
    enclosing: list[bool] = []
    for index, (token, following) in enumerate(pairwise(tokens)):
        this, that, old = token[0], following[0], data[token.end() : following.start()]
        if this in _OPENERS:
            enclosing.append(index in spread)
        breaks = bool(enclosing) and enclosing[-1]
        if that in _CLOSERS and enclosing:
            enclosing.pop()
        if _SLASH in (this[0], that[0]):
            # A comment stays on the line that it was on, or on one of its own.
            is_apart = b"\n" in old or b"\r" in old
            gap = newline + indent * len(enclosing) if is_apart else " " * (that != b",")
        elif that in (b",", b":") or (this in _OPENERS and that in _CLOSERS):
            gap = ""
        elif breaks and this != b":":
            gap = newline + indent * len(enclosing)
        else:
            gap = "" if this == b"[" or that == b"]" else " "
        if old != gap.encode():
            edits.append(TextEdit(Span(token.end(), following.start()), gap))
    if data[tokens[-1].end() :] != newline.encode():
        edits.append(TextEdit(Span(tokens[-1].end(), len(data)), newline))
    return edits


def _spread_openers(data: bytes, tokens: list[re.Match[bytes]]) -> set[int]:
    """The indexes of the brackets whose container takes several lines; the root always does."""
    spread: set[int] = set()
    open_brackets: list[int] = []
    for index, token in enumerate(tokens):
        if token[0] in _OPENERS:
            open_brackets.append(index)
        elif token[0] in _CLOSERS and open_brackets:
            opener = open_brackets.pop()
            if not open_brackets or _LINE_END(data, tokens[opener].end(), token.start()):
                spread.add(opener)
    return spread
