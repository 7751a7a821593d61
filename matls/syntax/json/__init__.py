"""JSON by two routes: the standard parser proves a file clean, and a tree explains the rest."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from functools import lru_cache
from json.scanner import make_scanner
from typing import NoReturn

from matls.core.findings import ERROR, Severity, TextEdit
from matls.syntax.tree import UNSURE, CompletionContext, Document, Syntax
from matls.syntax.values import MAX_DEPTH, UNKNOWN, Real, Value, as_written

_BLANKS = " \t\r\n"
# A lone surrogate or `-0`: the standard parser would give a value that the tree does not.
_ODDITY = re.compile(r"\\u[dD][89a-fA-F]|[:,\[\s]-0(?![.0-9eE])")


class Dialect:
    """Where engines' JSON parsers differ. Each severity is None if the engine does not mind.

    With `first_fault_only`, a file with a syntax error gets that one finding. With `number_text`,
    each number with a point or an exponent is a `Real` on the quick route too. `takes_comments`
    allows trailing commas as well.
    """

    def __init__(
        self,
        *,
        byte_order_mark: Severity | None = ERROR,
        duplicate_keys: Severity | None = ERROR,
        invalid_utf8: Severity | None = ERROR,
        takes_nan: bool = False,
        takes_comments: bool = False,
        keeps_lone_surrogates: bool = False,
        first_fault_only: bool = False,
        number_text: bool = False,
        empty_file: str = "the file is empty; it must hold a JSON object",
    ) -> None:
        self.byte_order_mark = byte_order_mark
        self.duplicate_keys = duplicate_keys
        self.invalid_utf8 = invalid_utf8
        self.takes_nan = takes_nan
        self.takes_comments = takes_comments
        self.keeps_lone_surrogates = keeps_lone_surrogates
        self.first_fault_only = first_fault_only
        self.number_text = number_text
        self.empty_file = empty_file


class Json(Syntax):
    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        # A project has few distinct numbers, and finding one is quicker than making it.
        parse_float = lru_cache(1024)(Real) if dialect.number_text else None
        decoder = json.JSONDecoder(
            parse_float=parse_float, parse_constant=_give_up, object_pairs_hook=_distinct
        )
        self._scan = make_scanner(decoder)  # type: ignore[arg-type]

    def read_quickly(self, data: bytes) -> Value:
        try:
            text = data.decode().strip(_BLANKS)
            value, end = self._scan(text, 0)
        except (ValueError, StopIteration, RecursionError):
            return UNSURE
        if end != len(text) or (("\\u" in text or "-0" in text) and _ODDITY.search(text)):
            return UNSURE
        if end > 2 * MAX_DEPTH and text.count("[") + text.count("{") > MAX_DEPTH:
            return UNSURE if _is_too_deep(value) else value
        return value

    def read_strictly(self, data: bytes) -> Value:
        """UNKNOWN if the text is refused."""
        value = self.read_quickly(data)
        if value is not UNSURE:
            return value
        document = self.parse(data)
        if document.root is None or any(each.severity == ERROR for each in document.faults):
            return UNKNOWN
        return document.root.value

    def parse(self, data: bytes) -> Document:
        from matls.syntax.json.reader import read_tree

        return read_tree(data, self.dialect, self.read_quickly)

    def completion_context(self, data: bytes, offset: int) -> CompletionContext | None:
        from matls.syntax.json.cursor import context_at

        return context_at(self, data, offset)

    def own_indent(self, data: bytes) -> str | None:
        from matls.syntax.json.formatting import own_indent

        return own_indent(data)

    def format_edits(self, data: bytes, indent: str) -> Sequence[TextEdit]:
        from matls.syntax.json.formatting import format_edits

        return format_edits(data, indent)

    def literal(self, value: Value) -> str:
        return literal(value)


def literal(value: Value) -> str:
    if isinstance(value, Real):
        return as_written(value)
    # A name from the disk may hold a lone surrogate, which only an escape can carry.
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace").decode()


def past_comments(text: bytes) -> bytes:
    """From the first sign that is neither blank nor in a comment."""
    return re.sub(rb"\A(?:\s++|//[^\r\n]*+|/\*(?s:.*?)\*/)*+", b"", text, count=1)


def opens_an_object(text: bytes) -> bool:
    return past_comments(text).startswith(b"{")


def is_barely_begun(text: bytes) -> bool:
    """Blank, or an object with no whole member yet: too little to be any tool's file."""
    return bool(
        re.fullmatch(rb'\s*+(?:\{\s*+(?:"?\w*+"?\s*+(?::\s*+(?:""?)?)?)?\s*+\}?\s*+)?', text)
    )


def _give_up(constant: str) -> NoReturn:
    raise ValueError(constant)


def _distinct(pairs: list[tuple[str, Value]]) -> dict[str, Value]:
    members = dict(pairs)
    if len(members) != len(pairs):
        raise ValueError("repeated key")
    return members


def _is_too_deep(value: Value) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        level = [each for each in level if type(each) is dict or type(each) is list]
        if not level:
            return False
        level = [item for each in level for item in (each.values() if type(each) is dict else each)]
    return True
