"""Reads the value of one entry, and explains it if it is none."""

from __future__ import annotations

import re

from matls.core.findings import Fix, Related, TextEdit
from matls.core.text import Span, shortened
from matls.syntax.tml.faults import Fault, change, shown_text, tab
from matls.syntax.tml.scalars import BadNumber, Hex, decoded, literal, number
from matls.syntax.values import Value

_SPACES = re.compile(rb" *+").match
_WORD = re.compile(rb"[^ \t\r\n,\]#]*+").match
_STRING_STOP = re.compile(rb'["\\]').search
_AFTER_COMMA = re.compile(rb", *+(?:(?:#[^\r\n]*+)?(\r\n?|\n) *+)?").match
_UP_TO_COMMENT = re.compile(rb"[^\r\n#]*+").match
_ESCAPES = {b"n": b"\n", b"r": b"\r", b"t": b"\t", b'"': b'"', b"\\": b"\\"}
_BOOLEANS = {b"true": True, b"false": False}
_SORTS = {int: "an integer", Hex: "an integer", float: "a float", str: "a string"}


def _end(match: re.Match[bytes] | None) -> int:
    assert match is not None
    return match.end()


class ValueReader:
    """Its methods take an offset, give a value and the offset after it, and raise Fault.

    They read nothing from `limit` on.
    """

    def __init__(self, data: bytes) -> None:
        self._data = data
        self.limit = len(data)

    def read(self, start: int) -> tuple[Value, int]:
        """A value that only spaces and a comment follow."""
        if self._data[start : start + 1] == b"[":
            value, end = self._bracketed(start)
            after = self._skip(end)
        else:
            value, end = self._scalar(start)
            after = self._skip(end)
            if self._byte(after) == b",":
                value, end = self._array(value, Span(start, end))
                after = self._skip(end)
        if self._byte(after) not in b"#\r\n":
            raise self._leftover(start, after, value)
        return value, end

    def _byte(self, offset: int) -> bytes:
        return self._data[offset : offset + 1] if offset < self.limit else b""

    def _skip(self, offset: int) -> int:
        return _end(_SPACES(self._data, offset)) if self._byte(offset) == b" " else offset

    def _rest_of_line(self, start: int) -> Span:
        text = self._data[start : _end(_UP_TO_COMMENT(self._data, start))]
        return Span(start, start + len(text.rstrip(b" \t")))

    def _scalar(self, start: int) -> tuple[Value, int]:
        if self._byte(start) == b'"':
            return self._string(start)
        end = _end(_WORD(self._data, start, self.limit))
        word = self._data[start:end]
        if word in _BOOLEANS:
            return _BOOLEANS[word], end
        try:
            return number(word), end
        except BadNumber as refusal:
            raise self._not_a_value(Span(start, end), str(refusal)) from None

    def _string(self, start: int) -> tuple[str, int]:
        pieces, position = [], start + 1
        while stop := _STRING_STOP(self._data, position, self.limit):
            text = self._data[position : stop.start()]
            pieces.append(text.replace(b"\r\n", b"\n").replace(b"\r", b"\n"))
            position = stop.end()
            if stop[0] == b'"':
                return decoded(b"".join(pieces)), position
            if self._byte(position) not in _ESCAPES:
                raise self._unknown_escape(start, stop.start())
            pieces.append(_ESCAPES[self._byte(position)])
            position += 1
        span = self._rest_of_line(start)
        fix = Fix("Close the string", TextEdit(Span(span.end, span.end), '"'))
        raise Fault(span, "this string has no closing quote", fix)

    def _bracketed(self, start: int) -> tuple[list[Value], int]:
        first = self._skip(start + 1)
        if self._byte(first) == b"]":
            raise Fault(Span(start, first + 1), "an array cannot be empty")
        if self._byte(first) in b"#\r\n":
            raise Fault(Span(start, start + 1), 'the first element must be on the line of the "["')
        value, end = self._scalar(first)
        elements, end = self._array(value, Span(first, end))
        close = self._skip(end)
        if self._byte(close) == b"]":
            return elements, close + 1
        if self._byte(close) == b"\t":
            raise tab(close)
        message = 'want "," or "]" after this element, on the same line'
        raise Fault(Span(end - 1, max(end, self._rest_of_line(end).end)), message)

    def _array(self, first: Value, first_span: Span) -> tuple[list[Value], int]:
        if isinstance(first, bool):
            raise Fault(first_span, "an array holds numbers or strings, not true or false")
        elements, end, sort = [first], first_span.end, _SORTS[type(first)]
        while comma := _AFTER_COMMA(self._data, self._skip(end), self.limit):
            start = comma.end()
            if self._byte(start) in b"]#\r\n" or (comma[1] and self._begins_statement(start)):
                raise self._trailing_comma(comma)
            value, end = self._scalar(start)
            if _SORTS.get(type(value)) != sort:
                found = _SORTS.get(type(value), "a boolean")
                message = f"found {found} in an array that starts with {sort}; want one sort"
                if {found, sort} == {"a float", "an integer"}:
                    message += " (write 1.0 for 1 among floats)"
                raise Fault(Span(start, end), message)
            elements.append(value)
        return elements, end

    def _begins_statement(self, offset: int) -> bool:
        return bool(re.compile(rb"- |[A-Za-z_]\w*+ *+:").match(self._data, offset))

    def _trailing_comma(self, comma: re.Match[bytes]) -> Fault:
        span = Span(comma.start(), comma.start() + 1)
        fix = Fix("Remove the comma", TextEdit(span, ""))
        if not comma[1] or comma.end() == self.limit:
            return Fault(span, "nothing follows this comma; an array cannot end with one", fix)
        message = "the line above ends with a comma, so its array must go on here"
        here = self._rest_of_line(comma.end())
        return Fault(here, message, fix, related=[Related("the comma", span)])

    def _not_a_value(self, span: Span, reason: str) -> Fault:
        word = self._data[span.start : span.end]
        if reason:
            return Fault(span, f"{shortened(word.decode())} {reason}")
        if not word:
            if self._byte(span.start) == b"\t":
                return tab(span.start)
            return Fault(Span(span.start, span.start + 1), "want a value before this")
        if meant := re.fullmatch(rb"([+-]?)(?=\.?\d)(\d*+)(\.\d*+)?[fF]?", word):
            text = (meant[1] + (meant[2] or b"0") + (meant[3] or b"")).decode()
            message = f"{shown_text(word)} is not a number in TML; write {shortened(text)}"
            return Fault(span, message, change(span, text, safe=True))
        line = self._rest_of_line(span.start)
        text = decoded(self._data[line.start : line.end])
        if len(text) > 1 and text[0] in "'‘“" and text[-1] in "'’”":
            fix = change(line, literal(text[1:-1]))
            return Fault(line, 'a string takes straight double quotes: "..."', fix)
        if re.match(rb"[-+.]?\d", word) and b"/" not in word:
            message = f"{shown_text(word)} is not a number; want one like 2, 0.5, 1e-3 or 0xff"
            return Fault(span, message)
        message = f"found the bare word {shown_text(word)}; want a number, or text in double quotes"
        looks_like_path = re.fullmatch(r'[^"/]++/[^"]++', text)
        return Fault(span, message, *([change(line, literal(text))] if looks_like_path else []))

    def _unknown_escape(self, start: int, backslash: int) -> Fault:
        escape = decoded(self._data[backslash : backslash + 5])[:2].rstrip("\r\n")
        span = Span(backslash, backslash + len(escape.encode(errors="surrogateescape")))
        message = f'unknown escape {escape}; want \\n, \\r, \\t, \\" or \\\\, and "/" in a path'
        path = re.compile(rb'"[^"\r\n]*\.\w++"').match(self._data, start)
        if path is None or path.end() < backslash:
            return Fault(span, message, related=self._opening_above(start, backslash))
        runs = re.compile(rb"\\+").finditer(self._data, *path.span())
        edits = (TextEdit(Span(*run.span()), "/") for run in runs)
        return Fault(span, message, Fix("Change the backslashes to slashes", *edits, safe=True))

    def _leftover(self, start: int, offset: int, value: Value) -> Fault:
        if self._byte(offset) == b"\t":
            return tab(offset)
        span = self._rest_of_line(offset)
        message = f"found {shown_text(self._data[span.start : span.end])} after the value"
        related = self._opening_above(start, offset) if isinstance(value, str) else []
        if related:
            message += ", which is a string from an earlier line; is its closing quote missing?"
        else:
            message += "; only a # comment may follow it"
        return Fault(span, message, related=related)

    def _opening_above(self, start: int, offset: int) -> list[Related]:
        spans_lines = len(self._data[start:offset].splitlines()) > 1
        return [Related("the string starts here", Span(start, start + 1))] if spans_lines else []
