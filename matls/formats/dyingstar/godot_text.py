"""Reads as much of Godot's text format as a material's `.tres` and `.import` files use."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from matls.core.text import Span, byte_order_mark

_STRING = rb'"(?:[^"\\]|\\.)*+"?'
_LINE = re.compile(
    rb"[ \t]*+(?:\[(?P<section>\w++)(?P<attributes>[^\n]*+)"
    rb"|(?P<key>[\w/]++)[ \t]*+=[ \t]*+(?P<value>(?:%s|[^\n\";]++)*+))?[^\n]*+\n?" % _STRING,
    re.DOTALL,
)
_ATTRIBUTE = re.compile(rb"(?<!\w)(\w++)[ \t]*+=[ \t]*+(%s|[^\s\]]*+)" % _STRING)


class Entry(NamedTuple):
    """A value as it is written, and where."""

    text: str
    span: Span


class Section(NamedTuple):
    name: str
    span: Span
    attributes: dict[str, Entry]
    entries: dict[str, Entry]


def sections(data: bytes) -> list[Section]:
    found: list[Section] = []
    data = data.replace(b"\r", b"\n")  # Offsets stay as they are.
    for line in _LINE.finditer(data, len(byte_order_mark(data))):
        if line["section"]:
            attributes = dict(_attributes(data, *line.span("attributes")))
            found.append(
                Section(line["section"].decode(), Span(*line.span("section")), attributes, {})
            )
        elif line["key"] and found:
            found[-1].entries[line["key"].decode()] = _entry(line["value"], line.start("value"))
    return found


def _attributes(data: bytes, start: int, end: int) -> Iterator[tuple[str, Entry]]:
    for match in _ATTRIBUTE.finditer(data, start, end):
        yield match[1].decode(), _entry(match[2], match.start(2))


def _entry(written: bytes, start: int) -> Entry:
    written = written.rstrip()
    return Entry(written.decode(errors="replace"), Span(start, start + len(written)))


def is_same(one: str, other: str) -> bool:
    """Whether two written values are equal, with numbers as nearly equal as Godot asks."""
    if one == other:
        return True
    (kind, numbers), (other_kind, others) = _numbers(one), _numbers(other)
    return (
        kind == other_kind
        and 0 < len(numbers) == len(others)
        and all(abs(a - b) <= 1e-5 * max(abs(a), 1) for a, b in zip(numbers, others, strict=True))
    )


def _numbers(text: str) -> tuple[str, list[float]]:
    """`Color(1, 0, 0, 1)` is its name and four numbers; a bare number has no name."""
    kind, _, inside = text.removesuffix(")").rpartition("(")
    try:
        return kind.strip(), [float(each) for each in inside.split(",")]
    except ValueError:
        return text, []
