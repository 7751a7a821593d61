"""Compiles both halves of a shader, once for each way in which the game has it built."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence

from matls.core.findings import ERROR, Finding, Related
from matls.core.text import listed, printable
from matls.formats.nacatamalon import knobs
from matls.formats.nacatamalon.shader.compiling import UNKNOWN_NAME, compile_faults
from matls.formats.nacatamalon.shader.dropped import Dropped
from matls.formats.nacatamalon.shader.source import Source


def has_error(findings: Iterable[Finding]) -> bool:
    return any(each.severity == ERROR for each in findings)


def build_faults(
    builds: Iterable[Source], leftovers: Sequence[Dropped], earlier: Sequence[Finding]
) -> list[Finding]:
    """A fault that several builds or stages share is told once. `earlier` are those of names."""
    if any(each.rule is knobs.BAD_KNOB_NAME for each in earlier):
        return []
    found: dict[object, Finding] = {}
    for source in builds:
        own = [each for each in leftovers if not each.is_glsl]
        faults = [] if has_error(earlier) or source.wgsl.is_blank else compile_faults(source, own)
        # A knob of the wrong type would fail in both halves.
        if source.glsl and not (source.added and has_error(faults)):
            from matls.formats.nacatamalon.shader.glsl.compiling import glsl_faults

            own = [each for each in leftovers if each.is_glsl]
            faults += glsl_faults(source, source.glsl, own)
        for fault in faults:
            found.setdefault((fault.where, fault.severity), _with_added_knobs(fault, source))
    return list(found.values())


def _with_added_knobs(fault: Finding, source: Source) -> Finding:
    """Names the knobs on the faulty line whose types only a scene shows."""
    if (
        fault.severity == ERROR
        and fault.rule is not UNKNOWN_NAME
        and isinstance(fault.where, tuple)
    ):
        start = source.text.rfind(b"\n", 0, fault.where.start) + 1
        line = source.text[start:].partition(b"\n")[0]
        if near := [name for name in source.added if f"mu.{name}".encode() in line]:
            types = listed((f"mu.{name} as {source.added[name]}" for name in near), "and")
            adder = printable(os.path.basename(source.added_by or "the game"))
            fault.message += f" ({adder} adds {types})"
            fault.related = [*fault.related, Related("it is added here", path=source.added_by)]
    return fault
