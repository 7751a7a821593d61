"""Reads strings, numbers and the things that people write in their place."""

from __future__ import annotations

import json
import re

from matls.core.findings import Finding
from matls.core.text import Span, quoted
from matls.syntax.json import Dialect
from matls.syntax.json.faults import UNCLOSED_STRING, Faults, replace
from matls.syntax.rules import INVALID_UTF8
from matls.syntax.values import NEGATIVE_ZERO, UNKNOWN, Real, Value

_WORDS = {"true": True, "false": False, "null": None}
_NOT_FINITE = ("NaN", "Infinity", "-Infinity")
# Beyond this, `int` refuses the text, and no engine holds the number anyway.
_LONGEST_INTEGER = 4000
_STRING_FAULT = rb'\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})|(\\.?|[\x00-\x1f])'
_LOOSE_NUMBER = r"([+-]?)0*([0-9]+)?(?:\.([0-9]*))?([eE][+-]?[0-9]+)?f?"


class Scalars:
    def __init__(self, data: bytes, dialect: Dialect, faults: Faults) -> None:
        self._data = data
        self._dialect = dialect
        self._faults = faults
        self._said_invalid_utf8 = False

    def value(self, kind: str, start: int, end: int) -> Value:
        if kind == "string":
            return self._string(start, end)
        if kind == "number":
            text = self._data[start:end].decode()
            if text.lstrip("-").isdigit() and len(text) < _LONGEST_INTEGER:
                return NEGATIVE_ZERO if text == "-0" else int(text)
            return Real(text)
        if kind in _WORDS:
            return _WORDS[kind]
        span = Span(start, end)
        if kind == "unclosed_string":
            return self._unclosed(span)
        if kind == "misquoted_string":
            return self._misquoted(span)
        return self._bare_word(span)

    def key(self, kind: str, start: int, end: int) -> Value:
        if kind.endswith("string"):
            return self.value(kind, start, end)
        span = Span(start, end)
        text = self._text(span)
        fix = replace("Put the key in double quotes", span, _literal(text), safe=_is_whole(text))
        self._faults.habit(span, "a key must be in double quotes", fix)
        return text

    def _text(self, span: Span) -> str:
        return self._data[span.start : span.end].decode(errors="replace")

    def _string(self, start: int, end: int) -> Value:
        raw = self._data[start + 1 : end - 1]
        try:
            text = raw.decode()
        except UnicodeDecodeError as error:
            self._invalid_utf8(start + 1 + error.start)
            text = _without_surrogates(raw.decode(errors="surrogateescape"))
        if "\\" not in text and text.isprintable():
            return text
        try:
            text = json.loads(f'"{text}"')
        except ValueError:
            self._bad_string(start, raw)
            return UNKNOWN
        return text if self._dialect.keeps_lone_surrogates else _without_surrogates(text)

    def _invalid_utf8(self, offset: int) -> None:
        severity = self._dialect.invalid_utf8
        if severity and not self._said_invalid_utf8:
            self._said_invalid_utf8 = True
            message = f"byte 0x{self._data[offset]:02x} is not UTF-8; save the file as UTF-8"
            span = Span(offset, offset + 1)
            self._faults.remarks.append(Finding(INVALID_UTF8, span, message, severity=severity))

    def _bad_string(self, start: int, raw: bytes) -> None:
        match = next(each for each in re.finditer(_STRING_FAULT, raw) if each[1])
        span = Span(start + 1 + match.start(), start + 1 + match.end())
        text = match[1].decode(errors="replace")
        if text[0] == "\\":
            backslash = Span(span.start, span.start + 1)
            fix = replace("Double the backslash", backslash, "\\\\", safe=False)
            what = f"bad escape {quoted(text)[2:-1]} in a string; write a backslash as \\\\"
        else:
            fix = replace("Write it as an escape", span, _literal(text)[1:-1])
            what = f"a string cannot hold the raw character {quoted(text)}"
        self._faults.slip(span, what, fix)

    def _unclosed(self, span: Span) -> Value:
        rest = self._data[span.start : span.end]
        if span.end == len(self._data):
            return UNKNOWN  # The file was cut short, which the reader reports.
        at = span.start + len(rest.rstrip(b" \t,]}"))
        fix = replace("Close the string", Span(at, at), '"', safe=False)
        plausible = re.fullmatch(rb'"[^\\:]*', rest)
        self._faults.derail(span, UNCLOSED_STRING, *([fix] if plausible else []))
        return UNKNOWN

    def _misquoted(self, span: Span) -> Value:
        text = self._text(span)[1:-1]
        safe = "\\" not in text and _is_whole(text)
        fix = replace("Use plain double quotes", span, _literal(text), safe=safe)
        self._faults.habit(span, "strings take plain double quotes", fix)
        return text

    def _bare_word(self, span: Span) -> Value:
        text = self._text(span)
        if text in _NOT_FINITE:
            if self._dialect.takes_nan:
                return Real(text)
            self._faults.slip(span, f"{text} is not a JSON number")
        elif (word := "null" if text == "None" else text.lower()) in _WORDS:
            fix = replace(f"Write {word}", span, word)
            self._faults.habit(span, "true, false and null are written in lower case", fix)
            return _WORDS[word]
        elif (match := re.fullmatch(_LOOSE_NUMBER, text)) and (match[2] or match[3]):
            sign, whole, fraction, exponent = match.groups()
            number = sign.strip("+") + (whole or "0")
            number += ("" if fraction is None else f".{fraction or 0}") + (exponent or "")
            # A leading zero may have meant octal.
            safe = not re.match(r"[+-]?0[0-9]", text)
            fix = replace(f"Write {number}", span, number, safe=safe)
            self._faults.slip(span, f"{text} is not a JSON number; write {number}", fix)
        elif len(text) == 1 and not text.isalnum():
            self._faults.derail(span, f"unexpected {quoted(text)}")
        else:
            fix = replace("Put it in double quotes", span, _literal(text), safe=False)
            self._faults.slip(span, f"{quoted(text)} needs double quotes to be a string", fix)
        return UNKNOWN


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _is_whole(text: str) -> bool:
    """False if decoding lost bytes, which rewriting the text would lose for good."""
    return "\ufffd" not in text


def _without_surrogates(text: str) -> str:
    return text if text.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", text)
