"""How Go's JSON decoder reads a Veduta file, and the engine's wording."""

from __future__ import annotations

import math
from collections.abc import Collection

from matls.core.findings import (
    ERROR,
    WARNING,
    Finding,
    Fix,
    RenameKey,
    Rule,
    Set,
    remove_named,
    value_at,
)
from matls.core.text import quoted
from matls.formats.veduta.examples import vmat
from matls.shapes import Check, Field, ListOf, Number, OneOf, Shape, ValuePolicy, rules
from matls.shapes.policy import shown
from matls.syntax.json import Dialect, Json
from matls.syntax.values import NEGATIVE_ZERO, Value, float32, is_number, shortest_float32
from matls.workspace.file import File

NOT_AN_OBJECT = "source must be a JSON object"
JSON = Json(
    Dialect(
        invalid_utf8=WARNING,
        number_text=True,
        empty_file=f"{NOT_AN_OBJECT}, and this file is empty",
    )
)

BAD_HEADER = Rule(
    "bad-header",
    ERROR,
    "Every source says what it is in its `veduta` key, and that must agree with its suffix.",
    bad={"assets/materials/crate.vmat": '{"unlit": true}\n'},
    good=vmat('"unlit": true'),
    format="veduta",
    hides_others=True,
)

_JSON_TYPES = {str: "string", bool: "bool", list: "array", dict: "object"}


class Header(OneOf):
    def __init__(self, noun: str) -> None:
        self.text = f"{noun}/1"
        super().__init__({self.text: f"A Veduta {noun}, in version 1 of its format."})

    def compile(self, policy: ValuePolicy) -> Check:
        wanted = self.text

        def check(value: Value, file: File) -> list[Finding] | None:
            if value == wanted:
                return None
            message = f'header is {quoted(value if type(value) is str else "")}, want "{wanted}"'
            # The file may be of another type, and its suffix the mistake.
            fix = Fix(f'Change to "{wanted}"', Set(wanted), on_request=True)
            return [Finding(BAD_HEADER, value_at(), message, fixes=[fix])]

        return check


def header_field(noun: str) -> Field:
    return Field(
        "veduta",
        Header(noun),
        "What this file is, and its format's version.",
        required=True,
        survives_null=False,
    )


class Unsigned(Number):
    """Go's uint64."""

    def __init__(self) -> None:
        super().__init__(integer=True, at_least=0)


class GoPolicy(ValuePolicy):
    folds_keys = True
    header = "veduta"
    null_element_is_blank = True
    types_come_first = True

    def __init__(self, noun: str, *, zero_is_absent: bool = False) -> None:
        super().__init__()
        self._wanted_header = f"{noun}/1"
        self._zero_is_absent = zero_is_absent

    def survives_null(self, field: Field) -> bool:
        """`null` clears what Go holds by a pointer or in a slice, and nothing else."""
        if field.survives_null is not None:
            return field.survives_null
        is_plain_number = field.zero_counts or (self._zero_is_absent and field.shape.blank == 0)
        return is_plain_number or isinstance(field.shape.blank, str | bool)

    def is_absent(self, value: Value, shape: Shape) -> bool:
        if value is None:
            return True
        if type(value) is str:
            return shape.blank == "" and not isinstance(shape, Header)
        is_zero = type(value) is int or (value is NEGATIVE_ZERO and not isinstance(shape, Unsigned))
        return self._zero_is_absent and is_zero and isinstance(shape, Number)

    def number(self, value: Value, shape: Number) -> float | None:
        if isinstance(shape, Unsigned):
            return value if type(value) is int and 0 <= value < 2**64 else None
        if shape.integer:
            return super().number(value, shape)
        rounded = float32(value)
        return rounded if math.isfinite(rounded) else None

    def wrong_type_message(self, value: Value, shape: Shape) -> str:
        found = _JSON_TYPES.get(type(value), "number")
        if is_number(value) and isinstance(shape.blank, int) and not isinstance(shape.blank, bool):
            found += f" {shown(value)}"
        return f"cannot use JSON {found} as {_go_type(shape)}; want {shape.describe()}"

    def out_of_range_message(self, number: float, shape: Number) -> str:
        text = str(int(number)) if shape.integer else shortest_float32(number)
        if shape.high == math.inf:
            return f"{text} out of range: must be {shape.bounds()}"
        opener = "(" if shape.low_is_open else "["
        return f"{text} out of range {opener}{shape.low:g}, {shape.high:g}]"

    def unknown_value_message(self, value: Value, shape: OneOf) -> str:
        return f"unknown value {quoted(value)} (want one of [{' '.join(shape.choices)}])"

    def missing_field(self, field: Field) -> Finding:
        if field.name != self.header:
            return super().missing_field(field)
        return self._missing_header(
            Fix("Add the header", Set(self._wanted_header, "veduta"), safe=True)
        )

    def unknown_field(self, key: str, guess: str | None, known: Collection[str]) -> Finding | None:
        if guess == self.header:
            return self._missing_header(
                Fix(f'Change {quoted(key)} to "veduta"', RenameKey("veduta", key))
            )
        return super().unknown_field(key, guess, known)

    def _missing_header(self, fix: Fix) -> Finding:
        message = f'missing "veduta" header (want "{self._wanted_header}")'
        return Finding(BAD_HEADER, value_at(), message, fixes=[fix], path="veduta")

    def foreign_field(self, key: str, tag: str, variant: Value) -> Finding | None:
        fix = remove_named(key)
        message = f"a {variant} layer does not take this field"
        return Finding(rules.FIELD_NOT_ALLOWED, value_at(key), message, fixes=[fix])


def _go_type(shape: Shape) -> str:
    shape = getattr(shape, "checked_as", shape)
    if isinstance(shape, ListOf):
        return "[]" + _go_type(shape.item)
    if isinstance(shape, Number):
        return "uint64" if isinstance(shape, Unsigned) else "int" if shape.integer else "float32"
    return _JSON_TYPES.get(type(shape.blank), "object")
