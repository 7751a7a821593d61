"""The plain values that rules see, whichever route read them."""

from __future__ import annotations

import math
import struct
from typing import Any, Final

# dict, list, str, int, float, bool or None as `json` gives them, or a Faulty stand-in.
Value = Any

MAX_DEPTH = 256
_FLOAT32 = struct.Struct("<f")


class Faulty:
    """Stands in for a value that already has a finding, so that rules add none for it."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __repr__(self) -> str:
        return self._name


# Unreadable or of the wrong type: what the author meant is not known.
UNKNOWN: Final = Faulty("UNKNOWN")
# Of the right type but refused: present, and equal to no valid value.
INVALID: Final = Faulty("INVALID")


class Real(float):
    """A number with a point or an exponent, which remembers how it was written."""

    __slots__ = ("text",)
    text: str

    def __new__(cls, text: str) -> Real:
        number = super().__new__(cls, text)
        number.text = text
        return number


class _NegativeZero(int):
    text = "-0"


# The integer 0, for the engines that can tell how it was written.
NEGATIVE_ZERO: Final = _NegativeZero(0)


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def as_written(number: float) -> str:
    return getattr(number, "text", None) or repr(number)


def float32(number: float) -> float:
    """The nearest float32, ties to even; infinite on overflow.

    A decimal may round to a double that lies exactly between two float32s. Its text then
    decides, as it does in a parser that rounds only once.
    """
    if number is NEGATIVE_ZERO:
        return -0.0
    rounded = _nearest_float32(number)
    if rounded == number or (isinstance(number, float) and not isinstance(number, Real)):
        return rounded
    try:
        below, above = (math.nextafter(number, side) for side in (-math.inf, math.inf))
    except OverflowError:
        return rounded
    if _nearest_float32(below) == _nearest_float32(above):
        return rounded
    from decimal import Decimal

    exact, double = Decimal(as_written(number)), Decimal(float(number))
    if exact == double:
        return rounded
    nudged = _nearest_float32(above if exact > double else below)
    # The neighbour may itself be the tie, which the text has not reached.
    return nudged if _is_tie(float(number), below, above) else rounded


def _is_tie(number: float, below: float, above: float) -> bool:
    low, high = (max(min(_nearest_float32(each), 2.0**128), -(2.0**128)) for each in (below, above))
    return number - low == high - number


def _nearest_float32(number: float) -> float:
    try:
        rounded: float = _FLOAT32.unpack(_FLOAT32.pack(float(number)))[0]
    except OverflowError:
        return math.inf if number > 0 else -math.inf
    return rounded


def shortest_float32(number: float) -> str:
    """The shortest decimal that gives back a float32, written as Go's `%v` does."""
    if not math.isfinite(number):
        return repr(number)
    text = next(
        text for digits in range(9) if float32(Real(text := f"{number:.{digits}e}")) == number
    )
    if not -4 <= int(text.partition("e")[2]) < 6:
        return text
    return repr(float(text)).removesuffix(".0")


def member(container: Value, key: str) -> Value:
    return container.get(key) if type(container) is dict else None


def text_of(value: Value) -> str:
    return value if isinstance(value, str) else ""


def objects_in(items: Value) -> list[tuple[int, dict[str, Value]]]:
    """The objects of a list, with their indexes. Any other value has none."""
    if type(items) is not list:
        return []
    return [(index, item) for index, item in enumerate(items) if type(item) is dict]
