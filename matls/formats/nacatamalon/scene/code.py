"""Shader code inside a material's strings: its findings, and where they stand in the JSON."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping

from matls.core.findings import Finding, Route, value_at
from matls.core.text import Span
from matls.formats.nacatamalon.game.model import Material
from matls.formats.nacatamalon.shader import inline
from matls.workspace.file import File

_ESCAPE = re.compile(rb"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.")


class CodeFinding(Finding):
    """`inside` is a span of the string's value."""

    __slots__ = ("inside",)

    def __init__(self, route: Route, fault: inline.Fault) -> None:
        where = value_at(*route, fault.key)
        super().__init__(
            fault.rule, where, fault.message, severity=fault.severity, unverified=fault.unverified
        )
        self.inside = fault.span


def code_faults(
    file: File, material: Material, texts: inline.Texts, knobs: Mapping[str, str]
) -> Iterator[Finding]:
    """`knobs` are those that the code reads, so that materials which differ in others share."""
    faults = file.workspace.memo(
        inline.faults_of, material.family, texts, tuple(sorted(knobs.items()))
    )
    return (CodeFinding(material.route, fault) for fault in faults)


def span_within(data: bytes, string: Span, inside: Span | None) -> Span:
    """A span of a JSON string's value, as a span of the file."""
    if inside is None:
        return string
    return Span(*(_offset_within(data, string, offset) for offset in inside))


def _offset_within(data: bytes, string: Span, offset: int) -> int:
    offset += string.start + 1
    for escape in _ESCAPE.finditer(data, string.start + 1, string.end - 1):
        if escape.start() >= offset:
            break
        offset += len(escape[0]) - len(inline.encoded(json.loads(b'"%b"' % escape[0])))
    return min(offset, string.end - 1)
