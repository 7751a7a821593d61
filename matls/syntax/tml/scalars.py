"""TML's names, numbers and strings, as both routes read and write them."""

from __future__ import annotations

import math
import re
import sys
from typing import TypeGuard

from matls.syntax.values import Value, as_written

NAME = rb"(?!(?:true|false)\b)[A-Za-z_]\w*+"

_HEX, _DECIMAL, _MANTISSA = 1, 2, 3
_NUMBER = re.compile(
    rb"[+-]?(?:0[xX]([0-9a-fA-F]++)|(\d++)|(\d++(?:\.\d*+)?)(?:[eE][+-]?\d++)?)"
).fullmatch
_INTEGERS = range(-(2**63), 2**63)
_MOST_DIGITS = len(str(_INTEGERS.stop))
_SMALLEST_FLOAT = sys.float_info.min
_ESCAPED = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"})


class BadNumber(Exception):
    """Its text says why; it is empty if the word does not have the form of a number."""


class Hex(int):
    """An integer in hexadecimal, which remembers how it was written."""

    text: str

    def __new__(cls, text: str) -> Hex:
        integer = int.__new__(cls, text, 16)
        integer.text = text
        return integer


def is_integer(value: Value) -> TypeGuard[int]:
    return type(value) is int or type(value) is Hex


def number(word: bytes) -> int | float:
    """Raises BadNumber."""
    match = _NUMBER(word)
    if match is None:
        raise BadNumber
    if match.lastindex == _MANTISSA:
        real = float(word)
        if math.isinf(real):
            raise BadNumber("is too large")
        # C's strtod counts a subnormal result as an underflow too.
        if abs(real) < _SMALLEST_FLOAT and match[_MANTISSA].strip(b"0."):
            raise BadNumber("is too close to zero")
        return real
    integer: int
    if match.lastindex == _HEX:
        integer = Hex(word.decode())
    elif len(word) <= _MOST_DIGITS:
        integer = int(word)
    else:
        # Python refuses to convert thousands of digits, even if they are leading zeros.
        digits = match[_DECIMAL].lstrip(b"0")[: _MOST_DIGITS + 1]
        integer = int(word[: match.start(_DECIMAL)] + b"0" + digits)
    if not _INTEGERS.start <= integer < _INTEGERS.stop:
        raise BadNumber("does not fit in a signed 64-bit integer")
    return integer


def decoded(text: bytes) -> str:
    """The engine works on bytes, so those that are not UTF-8 are kept, as in file names."""
    return text.decode("utf-8", "surrogateescape")


def byte_length(text: str) -> int:
    return len(text.encode(errors="replace"))


def literal(value: Value) -> str:
    if isinstance(value, str):
        return '"' + value.translate(_ESCAPED).encode(errors="replace").decode() + '"'
    if isinstance(value, list):
        elements = ", ".join(map(literal, value))
        return elements if len(value) > 1 else f"[{elements}]"
    return str(value).lower() if isinstance(value, bool) else as_written(value)
