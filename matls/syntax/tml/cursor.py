"""Finds what the cursor is typing in half-written TML.

Its line is swapped for a whole statement, and the tree of that copy says what belongs there.
"""

from __future__ import annotations

import re
from collections.abc import Mapping

from matls.core.text import Span
from matls.syntax.tml.document import line_break, line_start
from matls.syntax.tml.scalars import literal
from matls.syntax.tree import CompletionContext, Syntax
from matls.syntax.values import UNKNOWN, Value

_STAND_IN = b"_cursor_"
_STATEMENT = re.compile(
    rb"[ \t]*+(?:- ++)?(?P<name>\w*+)"
    rb'(?: *+(?P<colon>:) *+(?P<value>"(?:[^"\\]|\\.)*+(?P<closed>")|"[^ ]*+|[^ #]*+))?'
)


class TmlContext(CompletionContext):
    def __init__(self, data: bytes, span: Span, offset: int, has_colon: bool, unit: str) -> None:
        self._unit = unit
        self._is_after_dash = b"-" in data[line_start(data, span.start) : span.start]
        written = data[span.start : offset]
        self.span = span
        self.typed = written.removeprefix(b'"').decode(errors="replace")
        self._is_quoted = data.startswith(b'"', *span)
        self._has_colon = has_colon
        self._gap = " " if data.endswith(b":", 0, span.start) else ""

    def write_key(self, key: str, blank: Value) -> tuple[str, str | None]:
        if self._has_colon:
            return key, None
        if isinstance(blank, dict):
            return f"{key}:", None
        return (f'{key}: ""', f'{key}: "$1"') if blank == "" else (f"{key}: ", None)

    def write_value(self, value: Value) -> str:
        return self.write_literal(literal(value))

    def write_literal(self, text: str) -> str:
        return self._gap + text

    def write_item(self, members: Mapping[str, str]) -> str | None:
        """Editors indent a snippet's further lines as they find its first."""
        if not self.wants_key or self._has_colon or self._is_after_dash:
            return None
        return "- " + f"\n{self._unit}".join(f"{key}: {text}" for key, text in members.items())

    def filter_text(self, label: str) -> str:
        return f'"{label}"' if self._is_quoted else label


def context_at(syntax: Syntax, data: bytes, offset: int) -> CompletionContext | None:
    end = line_break(data, offset).start
    start = line_start(data, offset)
    line = _STATEMENT.match(data, start, end)
    assert line is not None
    name = Span(*line.span("name"))
    if name.start > offset:
        # The cursor's column sets the level of a line that holds only spaces.
        if data[start:end].strip():
            return None
        name = Span(offset, offset)
    wants_key = name.touches(offset)
    span = name if wants_key else _value_span(line, offset)
    if span is None:
        return None
    has_colon = bool(line["colon"])
    if wants_key and has_colon:
        copy = data[: name.start] + _STAND_IN + data[name.end :]
    else:
        key = _STAND_IN if wants_key else line["name"]
        copy = data[: name.start] + key + b": 0" + data[end:]
    document = syntax.parse(copy)
    steps = document.trail_at(name.start + 1)
    key_span = steps[-1][1].key_span if steps else None
    if key_span is None or key_span.start != name.start:
        return None
    route = tuple(step for step, _ in steps)
    root, *_ = trail = document.trail(route)
    if len(trail) <= len(route):
        return None  # A later node of the same name hides this one.
    cursor = TmlContext(data, span, offset, has_colon, syntax.own_indent(data) or "  ")
    cursor.root, cursor.wants_key, cursor.route = (
        root.value,
        wants_key,
        route[:-1] if wants_key else route,
    )
    if wants_key:
        del trail[-2].value[route[-1]]
    else:
        trail[-2].value[route[-1]] = UNKNOWN
    return cursor


def _value_span(line: re.Match[bytes], offset: int) -> Span | None:
    """The text that a suggestion replaces; None in a comment or after a finished value."""
    if not line["colon"] or offset < line.end("colon"):
        return None
    start, end = line.span("value")
    if offset < start:
        return Span(offset, end if line["value"] else offset)
    if line["closed"]:
        return Span(start, end) if offset < end else None
    if line["value"].startswith(b'"'):
        return Span(start, max(end, offset))
    return Span(start, end) if offset <= end else None
