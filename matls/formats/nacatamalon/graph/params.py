"""Nodes' params. None is ever refused for its JSON type: it falls back to its default."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, NamedTuple

from matls.formats.nacatamalon import knobs
from matls.formats.nacatamalon.graph.arithmetic import Numbers
from matls.syntax.values import Value, is_number

_LARGEST_DOUBLE = 1.7976931348623157e308


class Param(NamedTuple):
    sort: Literal["number", "text", "vector", "colour", "knob type", "knob value"]
    default: Value
    doc: str


def is_finite(value: Value) -> bool:
    return is_number(value) and abs(value) <= _LARGEST_DOUBLE


def is_usable(param: Param, value: Value) -> bool:
    if param.sort == "text":
        return isinstance(value, str) and bool(value)
    if param.sort == "knob type":
        return isinstance(value, str) and value in knobs.TYPES
    if param.sort != "number" and isinstance(value, list):
        return 2 <= len(value) <= 4 and all(map(is_finite, value))
    return is_finite(value)


def settled(params: Mapping[str, Param], written: Mapping[str, Value]) -> dict[str, Value]:
    """The values that the engine works with. Each vector becomes a tuple of its full size."""
    values: dict[str, Value] = {}
    for name, param in params.items():
        value = written[name] if is_usable(param, written.get(name)) else param.default
        if param.sort == "knob value":
            value = _resized(value, knobs.TYPES[values["type"]])
        elif param.sort in ("vector", "colour"):
            value = _resized(value, len(param.default))
        values[name] = value
    return values


def _resized(value: Value, size: int) -> Numbers:
    numbers = value if isinstance(value, list) else [value]
    return tuple(map(float, [*numbers, *numbers[-1:] * size][:size]))
