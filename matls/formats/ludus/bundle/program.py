"""A material's compiled program: constants, instructions over eight registers, and lobes."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping

from matls.core.text import counted, listed
from matls.formats.ludus.bundle.fields import (
    NEWEST,
    Field,
    Layout,
    Test,
    between,
    one_of,
    resting,
    shown,
)
from matls.formats.ludus.bundle.rules import BAD_PROGRAM
from matls.syntax.values import Value

_NO_REGISTER = 255
_ZERO = resting(0)
_ZEROS = resting((0, 0, 0))
_ETA = between(0, 10000, open_below=True)
_K = between(0, 10000)
_POWER = between(0, 32)

COUNTS = Layout(
    (
        Field("version", "I", one_of({1: "the only version"}), usual=1),
        Field("constants", "I", between(0, 8)),
        Field("instructions", "I", between(1, 32), usual=1),
        Field("lobes", "I", between(1, 8), usual=1),
    ),
    NEWEST,
)
CONSTANT = Layout((Field("value", "4f", between(-10000, 10000)),), NEWEST)

_OPCODES = {
    1: "constant",
    2: "input",
    3: "add",
    4: "multiply",
    5: "lerp",
    6: "one-minus",
    7: "clamp",
}
_INPUT = one_of({0: "base colour", 1: "roughness", 2: "metallic"})
INSTRUCTION = Layout(
    (
        Field("opcode", "B", one_of(_OPCODES), usual=2),
        Field("destination", "B", between(0, 7)),
        *(Field(operand, "B") for operand in "ABC"),
        Field("padding", "3s", Test(BAD_PROGRAM, "zeros", lambda data: not any(data)), usual=b""),
    ),
    NEWEST,
)

_OPERATIONS = {1: "diffuse", 2: "conductor", 3: "cosine power", 4: "Oren-Nayar"}
LOBE = Layout(
    (
        Field("operation", "B", one_of(_OPERATIONS), usual=1),
        Field("weight register", "B"),
        Field("roughness register", "B", usual=_NO_REGISTER),
        Field("padding", "B", _ZERO),
        Field("eta", "3f"),
        Field("k", "3f"),
        Field("power", "f"),
    ),
    NEWEST,
)

# Each part's name among the counts, its record, and how many slots it has.
PARTS = (("constants", CONSTANT, 8), ("instructions", INSTRUCTION, 32), ("lobes", LOBE, 8))
SIZE = COUNTS.size + sum(layout.size * slots for _, layout, slots in PARTS)

Tests = Mapping[str, Test]


def _tests_by_operation(constants: int, written: set[int]) -> dict[str, Mapping[int, Tests]]:
    """For each part, the tests that a record's first field selects."""
    register = Test(BAD_PROGRAM, "a register that is already written", written.__contains__)
    constant = Test(
        BAD_PROGRAM, f"one of {counted(constants, 'constant')}", range(constants).__contains__
    )
    no_register = Test(BAD_PROGRAM, "255 (none)", lambda number: number == _NO_REGISTER)
    unary = {"A": register, "B": _ZERO, "C": _ZERO}
    binary = unary | {"B": register}
    lobe = {"weight register": register, "roughness register": register}
    lobe |= {"eta": _ZEROS, "k": _ZEROS, "power": _ZERO}
    return {
        "instructions": {
            1: unary | {"A": constant},
            2: unary | {"A": _INPUT},
            3: binary,
            4: binary,
            5: binary | {"C": register},
            6: unary,
            7: unary,
        },
        "lobes": {
            1: lobe | {"roughness register": no_register},
            2: lobe | {"eta": _ETA, "k": _K},
            3: lobe | {"power": _POWER},
            4: lobe,
        },
    }


def first_fault(data: bytes) -> tuple[int, str] | None:
    """Its offset in the program, and what is wrong."""
    return next(_faults(data), None)


def _faults(data: bytes) -> Iterator[tuple[int, str]]:
    counts = COUNTS.unpack(data[: COUNTS.size])
    for name, why in _field_faults(COUNTS, counts, {}):
        yield COUNTS.offsets[name], f"the header's {name} field {why}"
    written: set[int] = set()
    selected = _tests_by_operation(counts["constants"], written)
    start = COUNTS.size
    for part, layout, slots in PARTS:
        for index in range(slots):
            record = data[start : start + layout.size]
            if index < counts[part]:
                values = layout.unpack(record)
                tests = selected.get(part, {}).get(record[0], {})
                for name, why in _field_faults(layout, values, tests):
                    yield start + layout.offsets[name], f"the {name} of {part}[{index}] {why}"
                if layout is INSTRUCTION:
                    written.add(values["destination"])
            elif any(record) and not _is_blank(layout.unpack(record)):
                yield start, f"{part}[{index}] is past the count of {counts[part]}; want all zeros"
            start += layout.size


def _field_faults(
    layout: Layout, values: Mapping[str, Value], tests: Tests
) -> Iterator[tuple[str, str]]:
    for field in layout.fields:
        value, test = values[field.name], field.test or tests.get(field.name)
        has_nan = field.channels > 1 and math.isnan(sum(value))
        if test and (has_nan or not test.holds(value)):
            yield field.name, f"is {shown(value)}; want {test.want}"


def _is_blank(values: Mapping[str, Value]) -> bool:
    """By value and not by byte, since -0.0 counts as zero."""
    return not any(
        any(each) if isinstance(each, tuple | bytes) else each for each in values.values()
    )


def summary(data: bytes) -> str:
    """`3 instructions; lobes: diffuse and conductor`."""
    counts = COUNTS.unpack(data[: COUNTS.size])
    operations = data[SIZE - 8 * LOBE.size :: LOBE.size][: counts["lobes"]]
    lobes = [_OPERATIONS.get(each, "unknown") for each in operations] or ["none"]
    return f"{counted(counts['instructions'], 'instruction')}; lobes: {listed(lobes, 'and')}"
