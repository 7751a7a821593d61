"""How the engine reads a scene's values, and the shapes that its fields share."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain

from matls.core.answers import Rgba, from_hex
from matls.core.findings import Finding, Fix, Set, value_at
from matls.core.looks import to_srgb
from matls.formats.ludus.arithmetic import Vector, narrowed
from matls.formats.ludus.scene.state import state_of
from matls.shapes import (
    Check,
    Field,
    ListOf,
    Number,
    OneOf,
    Shape,
    Swatch,
    Text,
    ValueContext,
    ValuePolicy,
    Variants,
    WholeItem,
    rules,
)
from matls.shapes.containers import absorb
from matls.syntax.values import INVALID, NEGATIVE_ZERO, Real, Value, is_number
from matls.workspace.file import File

LONGEST_STRING = 1024
FARTHEST = 1_000_000
_BATCH = 1024


class ScenePolicy(ValuePolicy):
    def number(self, value: Value, shape: Number) -> float | None:
        # An integer is written without a sign.
        return None if shape.integer and value is NEGATIVE_ZERO else super().number(value, shape)

    def wrong_type_message(self, value: Value, shape: Shape) -> str:
        message = super().wrong_type_message(value, shape)
        wants_integer = shape.integer if isinstance(shape, Number) else shape is VERSION
        if wants_integer and is_number(value):
            return message + ", with no sign, point or exponent"
        return message

    def wrong_type(self, value: Value, shape: Shape, file: File) -> Finding:
        finding = super().wrong_type(value, shape, file)
        if shape.swatch and type(value) is str and re.fullmatch("#[0-9a-fA-F]{6}", value):
            linear = [_to_linear(channel) for channel in from_hex(value[1:])]
            finding.fixes = [Fix(f"Change to the linear colour {linear}", Set(linear))]
        return finding

    def out_of_range_message(self, number: float, shape: Number) -> str:
        message = super().out_of_range_message(number, shape)
        if shape is COLOUR.item and isinstance(number, int) and 1 < number <= 255:
            return message + " (colours are linear fractions, not 0 to 255)"
        return message

    def missing_field(self, field: Field) -> Finding:
        message = f"required, but missing; want {field.shape.describe()}"
        return Finding(rules.MISSING_FIELD, value_at(field.name), message)


def fits(text: str, file: File) -> Finding | None:
    size = len(text.encode())
    if size <= LONGEST_STRING:
        return None
    message = f"has {size:,} bytes; a string holds at most {LONGEST_STRING}"
    return Finding(rules.WRONG_LENGTH, value_at(), message)


def valid_name(text: str, file: File) -> Finding | None:
    if text:
        return fits(text, file)
    return Finding(rules.WRONG_LENGTH, value_at(), "a name cannot be empty")


class Vec3(ListOf):
    """`fault` says what is wrong with three numbers that are each in range, if anything is."""

    def __init__(
        self,
        channel: Number,
        fault: Callable[[Vector], str | None] | None = None,
        swatch: Swatch | None = None,
    ) -> None:
        super().__init__(channel, exactly=3, swatch=swatch)
        self._bounds = channel.bounds()
        self._fault = fault

    def compile(self, policy: ValuePolicy) -> Check:
        check_channels, fault = super().compile(policy), self._fault
        if fault is None:
            return check_channels

        def check(value: Value, file: File) -> list[Finding] | None:
            found = check_channels(value, file)
            if found is None and (message := fault(value)):
                return [Finding(rules.OUT_OF_RANGE, value_at(), message)]
            return found

        return check

    def describe(self) -> str:
        return f"a list of 3 numbers, each {self._bounds}"


def is_vector(value: Value) -> bool:
    """Whether it is three numbers; after the check, three sound ones."""
    return type(value) is list and len(value) == 3 and all(map(is_number, value))


class Rows(ListOf):
    """A long list of short lists of numbers. A row with any fault is masked whole."""

    is_bulk = True

    def __init__(self, row: ListOf, description: str) -> None:
        super().__init__(row, at_least=1)
        assert isinstance(row.item, Number)
        self._lengths = range(row.at_least, row.at_most + 1)
        self._number = row.item
        self._types = {int} if row.item.integer else {int, float, Real, type(NEGATIVE_ZERO)}
        self._description = description

    def compile(self, policy: ValuePolicy) -> Check:
        check_list, check_row = super().compile(policy), policy.check_of(self.item)

        def check(value: Value, file: File) -> list[Finding] | None:
            if type(value) is not list or not value:
                return check_list(value, file)
            found = None
            for start in range(0, len(value), _BATCH):
                batch = value[start : start + _BATCH]
                if not self._are_sound(batch):
                    state = state_of(file)
                    for index, row in enumerate(batch, start):
                        faults = check_row(row, file) if state.geometry_faults_left > 0 else []
                        if faults is not None:
                            state.geometry_faults_left -= len(faults)
                            found = absorb(found, faults, value, index)
                            value[index] = INVALID
            return found

        return check

    def _are_sound(self, rows: list[Value]) -> bool:
        """The same verdict as checking each row, several times as fast."""
        if set(map(type, rows)) != {list}:
            return False
        numbers = list(chain.from_iterable(rows))
        return (
            all(length in self._lengths for length in set(map(len, rows)))
            and set(map(type, numbers)) <= self._types
            and self._number.holds(min(numbers))
            and self._number.holds(max(numbers))
        )

    def describe(self) -> str:
        return self._description


def _to_linear(channel: float) -> float:
    """Five decimals keep all 256 steps of sRGB apart."""
    linear = channel / 12.92 if channel <= 0.04045 else ((channel + 0.055) / 1.055) ** 2.4
    rounded: float = round(linear, 5)
    return int(rounded) if rounded.is_integer() else rounded


def _read_colour(value: Value) -> Rgba | None:
    """A radiance above 1 gets no swatch, since picking a colour would dim it."""
    if not is_vector(value) or min(value) < 0 or max(value) > 1:
        return None
    red, green, blue = map(to_srgb, value)
    return red, green, blue, 1.0


def _zero_index(eta: Vector) -> str | None:
    return None if all(map(narrowed, eta)) else "has a channel of 0; want each above 0"


LINEAR = Swatch(_read_colour, lambda rgba: str([_to_linear(each) for each in rgba[:3]]))
FRACTION = Number(at_least=0, at_most=1)
COLOUR = Vec3(Number(at_least=0, at_most=1), swatch=LINEAR)
COORDINATE = Number(at_least=-FARTHEST, at_most=FARTHEST)
POINT = Vec3(COORDINATE)
COEFFICIENT = Number(at_least=0, at_most=10000)
NAME = Text("a name", valid_name)
VERSION = OneOf({1: "The only version so far."})

OPTICAL_CONSTANTS = (
    Field(
        "eta",
        Vec3(COEFFICIENT, _zero_index),
        "The metal's index of refraction, for red, green and blue. No channel may be 0.",
        required=True,
    ),
    Field(
        "k",
        Vec3(COEFFICIENT),
        "The metal's extinction coefficient, for red, green and blue.",
        required=True,
    ),
)


class Tagged(Variants):
    """While its tag is wrong, nothing is said of keys that another variant might have."""

    def __init__(
        self, tag: Field, common: Sequence[Field], variants: Mapping[Value, Sequence[Field]]
    ) -> None:
        super().__init__(tag, common, variants)
        self.untagged.partial = True

    def whole_items(self, context: ValueContext) -> Iterator[WholeItem]:
        for item in super().whole_items(context):
            if item.label == "project_brdf":
                item = item._replace(
                    members={**item.members, "name": f"project/{item.members['name']}"}
                )
            yield item


def version_field(of: str) -> Field:
    return Field("version", VERSION, f"The version of the {of}'s format.", required=True)
