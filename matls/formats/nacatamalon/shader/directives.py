"""Finds the lines that the engine takes for directives, and cuts them into pieces."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from matls.core.text import Span
from matls.formats.nacatamalon.lexical import TRIMMED

FAMILIES = {
    "sprite2d": "Sprites, text and tile maps. This is the default.",
    "mesh3d": "Models. It may have a `vertex` hook too.",
    "post": "An effect on the finished frame.",
}
_WORD = re.compile(rb"@(?:shader|uniform)")


class Piece(NamedTuple):
    """Text from a directive, and the offset where it starts. Stray bytes stay as surrogates."""

    text: str
    start: int

    @property
    def span(self) -> Span:
        return Span(self.start, self.start + _size(self.text))

    def trimmed(self) -> Piece:
        rest = self.text.lstrip(TRIMMED)
        return Piece(rest.rstrip(TRIMMED), self.span.end - _size(rest))

    def split(self, separator: str, most: int = -1) -> Iterator[Piece]:
        start = self.start
        for text in self.text.split(separator, most):
            yield Piece(text, start).trimmed()
            start += _size(text) + len(separator)


def _size(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode(errors="surrogateescape"))


class Directive(NamedTuple):
    """`word` has its `@`. `line` is the whole line, with its line end."""

    word: Piece
    rest: Piece
    line: Span


def directives_in(text: bytes) -> Iterator[Directive]:
    position = 0
    while match := _WORD.search(text, position):
        start = text.rfind(b"\n", 0, match.start()) + 1
        position = text.find(b"\n", match.end()) + 1 or len(text)
        if text[start : match.start()].decode(errors="replace").strip(TRIMMED) == "//":
            rest = text[match.end() : position].decode(errors="surrogateescape")
            word = Piece(match[0].decode(), match.start())
            yield Directive(word, Piece(rest, match.end()).trimmed(), Span(start, position))
