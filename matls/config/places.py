"""Where the keys and values of a TOML text stand, however half-typed it is.

`tomllib` alone says what is valid. Neither it nor `tomlkit` keeps positions, and tree-sitter's
grammar takes the next line for the rest of an unfinished one.
"""

from __future__ import annotations

import re
import tomllib
from typing import Literal, NamedTuple

from matls.core.findings import Route
from matls.core.text import Span, byte_order_mark

Role = Literal["header", "key", "value"]

_TOKEN = re.compile(
    rb'''\#[^\n]*+ | \n | [][{}=,.]
    | """(?:[^\\]|\\.)*?"{3,5} | '{3}.*?'{3,5}
    | "(?:[^"\\\r\n]|\\[^\r\n])*+"? | '[^'\r\n]*+'?
    | [^][{}=,.\#"'\s]++''',
    re.VERBOSE | re.DOTALL,
)
# What ends a list that was left open: a line with a header, or with a key.
_NEW_STATEMENT = re.compile(
    rb"""[ \t]*+(?:\[[A-Za-z]|(?:[\w.-]|"[^"\n]*+"|'[^'\n]*+')++[ \t]*+=)"""
).match
_DEEPEST = 64


class Word(NamedTuple):
    """A key, whose route ends in its own name, or a plain value."""

    span: Span
    role: Role
    route: Route
    text: str


class Statement(NamedTuple):
    span: Span
    is_header: bool


class Places:
    """`wants` and `route` say what would come next, were the text to go on."""

    def __init__(self, data: bytes) -> None:
        self.words: list[Word] = []
        self.statements: list[Statement] = []
        self.wants: Role | None = "key"
        self.route: Route = ()
        self.in_comment = False
        self._values: dict[Route, Span] = {}
        self._table: Route = ()
        self._begun: Statement | None = None
        # Each open list or inline table: its route, its start, and in a list the item's index.
        self._open: list[tuple[Route, int, int | None]] = []
        for token in _TOKEN.finditer(data, len(byte_order_mark(data))):
            self.in_comment = token[0].startswith(b"#")
            if token[0] == b"\n":
                if not self._open or _NEW_STATEMENT(data, token.end()):
                    self._end_statement()
            elif not self.in_comment:
                self._take(token[0], Span(*token.span()))
        self.is_between_statements = self._begun is None
        self.statements += filter(None, [self._begun])

    def span_of(self, route: Route, *, on_key: bool) -> Span:
        """A table has no value to mark, so its name stands for it."""
        if not on_key and route in self._values:
            return self._values[route]
        names = (each for each in self.words if each.role != "value" and each.route == route)
        if name := next(names, None):
            return name.span
        return self.span_of(route[:-1], on_key=True) if route else Span(0, 0)

    def word_at(self, offset: int) -> Word | None:
        return next((each for each in self.words if each.span.touches(offset)), None)

    def _end_statement(self) -> None:
        self.statements += filter(None, [self._begun])
        self._begun, self._open = None, []
        self.wants, self.route = "key", self._table

    def _take(self, text: bytes, span: Span) -> None:
        begun = self._begun or Statement(span, text == b"[")
        if begun.is_header and not self._begun:
            self.wants, self.route = "header", ()
        self._begun = begun._replace(span=Span(begun.span.start, span.end))
        if text not in b"[]{}=,.":
            self._take_word(text, span)
        elif self.wants == "header":
            self.wants = None if text == b"]" else "header"
        elif text == b"=" and self.wants == "key":
            self.wants = "value"
        elif text in b"[{" and self.wants == "value" and len(self._open) < _DEEPEST:
            self._open.append((self.route, span.start, 0 if text == b"[" else None))
            self._start_item()
        elif text == b"," and self._open:
            route, start, index = self._open[-1]
            self._open[-1] = route, start, None if index is None else index + 1
            self._start_item()
        elif text in b"]}" and self._open:
            self.route, start, _ = self._open.pop()
            self._values[self.route], self.wants = Span(start, span.end), None

    def _start_item(self) -> None:
        route, _, index = self._open[-1]
        self.wants, self.route = ("key", route) if index is None else ("value", (*route, index))

    def _take_word(self, text: bytes, span: Span) -> None:
        if self.wants == "value":
            self.words.append(Word(span, "value", self.route, unquoted(text)))
            self._values[self.route], self.wants = span, None
        elif self.wants is None and self.route in self._values:
            # The rest of a number or a date.
            self._values[self.route] = self._values[self.route]._replace(end=span.end)
        elif self.wants and len(self.route) < _DEEPEST:
            name = unquoted(text)
            self.route = (*self.route, name)
            self._table = self.route if self.wants == "header" else self._table
            self.words.append(Word(span, self.wants, self.route, name))


def unquoted(token: bytes) -> str:
    text = token.decode(errors="replace")
    if text[:1] not in ("'", '"'):
        return text
    try:
        return str(tomllib.loads(f"k = {text}")["k"]) if "\\" in text else text.strip(text[0])
    except tomllib.TOMLDecodeError:
        return text.strip(text[0])
