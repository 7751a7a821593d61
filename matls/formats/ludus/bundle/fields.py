"""The parts that a bundle's tables are made of: fields, their tests, and conditions across them."""

from __future__ import annotations

import struct
from collections.abc import Callable, Mapping

from matls.core.findings import Rule
from matls.core.text import listed, quoted
from matls.formats.ludus.arithmetic import narrowed
from matls.formats.ludus.bundle.rules import UNUSED_FIELD_SET
from matls.shapes.rules import OUT_OF_RANGE, UNKNOWN_VALUE
from matls.syntax.values import Value, shortest_float32

NEWEST = 14
NONE = 0xFFFFFFFF


def shown(value: Value) -> str:
    """A field's value as a message or a table gives it."""
    if isinstance(value, tuple):
        return f"({', '.join(map(shown, value))})"
    if isinstance(value, bytes):
        return quoted(value.rstrip(b"\0").decode(errors="replace"))
    return shortest_float32(value) if isinstance(value, float) else str(value)


class Test:
    """What one field must be. `holds` takes its number, or the tuple of a vector."""

    def __init__(self, rule: Rule, want: str, holds: Callable[[Value], object]) -> None:
        self.rule = rule
        self.want = want
        self.holds = holds


def between(low: float, high: float, *, open_below: bool = False) -> Test:
    """For a number, or every channel of a vector. The engine's bounds are 32-bit floats."""
    least, most = narrowed(low), narrowed(high)

    def holds(value: Value) -> bool:
        lowest, highest = (min(value), max(value)) if type(value) is tuple else (value, value)
        return bool((lowest > least if open_below else lowest >= least) and highest <= most)

    want = f"above {low} and at most {high}" if open_below else f"{low} to {high}"
    return Test(OUT_OF_RANGE, want, holds)


def one_of(meanings: Mapping[int, str]) -> Test:
    want = listed(f"{number} ({meaning})" for number, meaning in meanings.items())
    return Test(UNKNOWN_VALUE, want, meanings.__contains__)


def resting(value: Value) -> Test:
    """For a field that is not in use, and must keep this value."""
    exact = tuple(map(narrowed, value)) if type(value) is tuple else narrowed(value)
    return Test(UNUSED_FIELD_SET, f"{value}, as the field is unused", lambda found: found == exact)


class Field:
    """`code` is as `struct` has it. `usual` is a value that the engine takes.

    An index names the header's count that it must stay below; with `usual=NONE` it is optional.
    """

    def __init__(
        self,
        name: str,
        code: str,
        test: Test | None = None,
        *,
        usual: Value = 0,
        since: int = 1,
        until: int = NEWEST,
        index_below: str | None = None,
    ) -> None:
        self.name = name
        self.code = code
        self.test = test
        self.is_float = code.endswith("f")
        self.channels = int(code[:-1] or 1) if self.is_float else 1
        self.usual = (0,) * self.channels if self.channels > 1 and not usual else usual
        self.versions = range(since, until + 1)
        self.index_below = index_below


class Condition:
    """A fault of the first of `fields` that takes them all to see. `why` is formatted with them.

    It is passed over where one of them is absent from this version, or already at fault.
    """

    def __init__(self, rule: Rule, fields: str, is_broken: Callable[..., object], why: str) -> None:
        self.rule = rule
        self.fields = fields.split()
        self.is_broken = is_broken
        self.why = why


class Layout:
    """A record's fields in one version, laid end to end."""

    def __init__(self, fields: tuple[Field, ...], version: int) -> None:
        self.fields = [field for field in fields if version in field.versions]
        self._struct = struct.Struct("<" + "".join(field.code for field in self.fields))
        self.size = self._struct.size
        self.offsets: dict[str, int] = {}
        self._picks: list[tuple[str, int | slice]] = []
        offset = index = 0
        for field in self.fields:
            self.offsets[field.name] = offset
            pick = index if field.channels == 1 else slice(index, index + field.channels)
            self._picks.append((field.name, pick))
            offset += struct.calcsize("<" + field.code)
            index += field.channels

    def unpack(self, data: bytes) -> dict[str, Value]:
        flat = self._struct.unpack(data)
        return {name: flat[pick] for name, pick in self._picks}

    def pack(self, values: Mapping[str, Value]) -> bytes:
        """Fields that `values` lacks get their usual value."""
        flat: list[Value] = []
        for field in self.fields:
            value = values.get(field.name, field.usual)
            flat += value if field.channels > 1 else [value]
        return self._struct.pack(*flat)
