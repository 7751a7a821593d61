"""How one engine reads values, and the words for what it refuses."""

from __future__ import annotations

import math
import re
from collections.abc import Collection
from typing import TYPE_CHECKING

from matls.core.findings import (
    Finding,
    Fix,
    Route,
    Set,
    change_key_to,
    key_at,
    remove_named,
    route_text,
    value_at,
)
from matls.core.spelling import did_you_mean
from matls.core.text import listed, quoted, shortened
from matls.shapes import rules
from matls.shapes.samples import field_sample
from matls.syntax.values import Value, as_written, is_number
from matls.workspace.file import File

if TYPE_CHECKING:
    from matls.shapes.base import Check, Shape
    from matls.shapes.containers import ListOf
    from matls.shapes.records import Field
    from matls.shapes.scalars import Number, OneOf

_MOST_CHOICES_OFFERED = 4


def shown(value: Value) -> str:
    """A value as a message names it."""
    if isinstance(value, str):
        return quoted(value)
    if is_number(value):
        return shortened(as_written(value))
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    return "null" if value is None else str(value).lower()


class ValuePolicy:
    """The strictest reading, in our own words. An engine overrides where it differs."""

    # Keys match whatever their letter case.
    folds_keys = False
    # The key that names the format, if there is one.
    header: str | None = None
    # A `null` element of a list is that element's blank value.
    null_element_is_blank = False
    # A misspelt key counts as the key it resembles, so that one is not also called missing.
    typo_stands_in = True
    # A wrong type inside a value is reported in place of the value's own length or presence.
    types_come_first = False
    integers = range(-(2**63), 2**63)

    def __init__(self) -> None:
        self._checks: dict[Shape, Check] = {}

    def check_of(self, shape: Shape) -> Check:
        if shape not in self._checks:
            self._checks[shape] = shape.compile(self)
        return self._checks[shape]

    def path_text(self, route: Route) -> str:
        """How a finding names its place."""
        return route_text(route)

    def survives_null(self, field: Field) -> bool:
        """Whether a later `null`, under another spelling of its key, leaves the value as it was."""
        return False

    def is_absent(self, value: Value, shape: Shape) -> bool:
        """Whether a false value, such as `null` or `""`, stands for a field left out."""
        return False

    def number(self, value: Value, shape: Number) -> float | None:
        """The number as the engine holds it; None if the field's type cannot."""
        if shape.integer:
            return value if isinstance(value, int) and int(value) in self.integers else None
        try:
            return value if math.isfinite(value) else None
        except OverflowError:
            return None

    def wrong_type_message(self, value: Value, shape: Shape) -> str:
        return f"found {shown(value)}; want {shape.describe()}"

    def wrong_type(self, value: Value, shape: Shape, file: File) -> Finding:
        meant = _meant(value, shape)
        fixes = []
        if meant is not None and not self.check_of(shape)(meant, file):
            fixes.append(Fix(f"Change to {shown(meant)}", Set(meant), safe=True))
        message = self.wrong_type_message(value, shape)
        return Finding(rules.WRONG_TYPE, value_at(), message, fixes=fixes)

    def out_of_range_message(self, number: float, shape: Number) -> str:
        return f"{shown(number)} is out of range; want {shape.bounds()}"

    def unknown_value_message(self, value: Value, shape: OneOf) -> str:
        return f"unknown value {shown(value)}; want {listed(map(shown, shape.choices))}"

    def unknown_value(self, value: Value, shape: OneOf, file: File) -> Finding:
        guess = shape.guess(value, file)
        fixes = [] if guess is None else [Fix(f"Change to {shown(guess)}", Set(guess))]
        if guess is not None and isinstance(value, str) and value.strip().lower() == guess:
            fixes[0].safe = True
        message = self.unknown_value_message(value, shape)
        message += did_you_mean(guess) if isinstance(guess, str) else ""
        if guess is None and len(shape.choices) <= _MOST_CHOICES_OFFERED:
            fixes = [Fix(f"Change to {shown(e)}", Set(e), on_request=True) for e in shape.choices]
        return Finding(rules.UNKNOWN_VALUE, value_at(), message, fixes=fixes)

    def wrong_length(self, value: list[Value], shape: ListOf) -> Finding:
        message = shape.length_message or f"has {len(value)}; want {shape.describe()}"
        return Finding(rules.WRONG_LENGTH, value_at(), message)

    def missing_field(self, field: Field) -> Finding:
        message = f"required, but missing or empty; want {field.shape.describe()}"
        fix = Fix(f"Add {quoted(field.name)}", Set(field_sample(field)), on_request=True)
        return Finding(rules.MISSING_FIELD, value_at(field.name), message, fixes=[fix])

    def unknown_field(self, key: str, guess: str | None, known: Collection[str]) -> Finding | None:
        fixes = [remove_named(key)]
        if guess is not None:
            fixes.insert(0, change_key_to(guess))
        hint = did_you_mean(guess) or f"; the fields here are {listed(known, 'and')}"
        return Finding(rules.UNKNOWN_FIELD, key_at(key), "unknown field" + hint, fixes=fixes)

    def foreign_field(self, key: str, tag: str, variant: Value) -> Finding | None:
        """For a key that only other variants have."""
        message = f"not allowed when {tag} is {shown(variant)}"
        fix = remove_named(key)
        return Finding(rules.FIELD_NOT_ALLOWED, key_at(key), message, fixes=[fix])


def _meant(value: Value, shape: Shape) -> Value:
    """The same value in the right type: a boolean or number in quotes, or `2.0` for 2."""
    if isinstance(shape.blank, bool):
        return {"true": True, "false": False}.get(value.lower()) if type(value) is str else None
    if not is_number(shape.blank) or not isinstance(value, str | float):
        return None
    if isinstance(value, str) and not re.fullmatch(r"-?[0-9]{1,15}(\.[0-9]+)?", value):
        return None
    number = float(value)
    if number.is_integer() and abs(number) < 2**53:
        return int(number)
    return number if isinstance(value, str) and math.isfinite(number) else None
