"""Runs a text shader's rules in the engine's order: its reader, its limits, then the compiler."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator

from matls.core.edits import text_edits_of
from matls.core.findings import Finding, TextEdit
from matls.core.text import Span
from matls.formats.nacatamalon.shader import dropped, hooks, names
from matls.formats.nacatamalon.shader.building import build_faults, has_error
from matls.formats.nacatamalon.shader.builds import builds_of
from matls.formats.nacatamalon.shader.near_misses import IGNORED_MARKER, near_misses
from matls.formats.nacatamalon.shader.source import Source


def check(source: Source) -> list[Finding]:
    found = _findings(source)
    if b"\r\n" in source.text:
        for fix in (fix for finding in found for fix in finding.fixes):
            fix.edits = tuple(
                TextEdit(span, re.sub(r"\r?\n", "\r\n", text)) for span, text in text_edits_of(fix)
            )
    return found


def is_readable(source: Source) -> bool:
    """Whether the engine gets as far as compiling it."""
    header = source.header
    return not (
        has_error(header.findings) or hooks.first_fault(source) or any(source.limit_faults())
    )


def _findings(source: Source) -> list[Finding]:
    found = [*source.header.findings, *near_misses(source)]
    if not source.header.family_is_known:
        return found
    if fault := hooks.first_fault(source):
        return [*found, fault]
    if not has_error(found):
        found += source.limit_faults()
    found += hooks.repeats(source)
    found += names.commented_maps(source)
    if _is_paired_glsl(source):
        return found
    leftovers = dropped.dropped_in(source)
    if not has_error(found):
        clashes = [*names.clashes(source), *hooks.model_faults(source)]
        found += [*clashes, *build_faults(builds_of(source), leftovers, clashes)]
    found += names.variant_faults(source)
    found += [dropped.warning(each) for each in _unexplained(source, leftovers, found)]
    # A knob often seems unread only because its name is misspelt where it is read.
    if source.file.settings.wants(names.UNREAD_KNOB) and not has_error(found):
        found += names.unread_knobs(source)
    return found


def _is_paired_glsl(source: Source) -> bool:
    """A file of GLSL alone, which a game pairs with a shader. Only the settings make it ours."""
    is_wgsl = source.markers or source.wgsl.first_fn or source.file.name.lower().endswith(".wgsl")
    return not is_wgsl


def _unexplained(
    source: Source, leftovers: list[dropped.Dropped], found: list[Finding]
) -> Iterator[dropped.Dropped]:
    """Leaves out a declaration whose use is an error, and the GLSL below a mistyped marker."""
    used = {each.related[0].where for each in found if each.rule is dropped.DROPPED_DECLARATION}
    is_glsl_from = {0: False} | {marker.start(): False for marker in source.markers}
    for each in found:
        if each.rule is IGNORED_MARKER and isinstance(each.where, Span):
            # A mistyped marker is recognised only if its first letter is right.
            is_glsl_from[each.where.start] = source.shown(each.where).lstrip("@ \t")[0] in "gG"
    starts = sorted(is_glsl_from)
    for item in leftovers:
        is_glsl = is_glsl_from[starts[bisect_right(starts, item.span.start) - 1]]
        if item.span not in used and (item.keyword or not is_glsl):
            yield item
