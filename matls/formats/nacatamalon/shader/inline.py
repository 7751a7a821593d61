"""Shader code that a material holds itself. The engine pastes it whole, with no header read."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from matls.core.findings import Finding, Rule, Severity, Unverified
from matls.core.text import Span, quoted
from matls.formats.nacatamalon import knobs
from matls.formats.nacatamalon.shader import hooks, names
from matls.formats.nacatamalon.shader.building import build_faults, has_error
from matls.formats.nacatamalon.shader.header import Header
from matls.formats.nacatamalon.shader.preambles import PREAMBLES
from matls.formats.nacatamalon.shader.source import (
    MAP_READER,
    MOST_BYTES,
    Function,
    Half,
    Source,
    only,
)
from matls.syntax.rules import NOT_CHECKED
from matls.workspace import Workspace
from matls.workspace.file import File

# The keys of a material that hold code, and the hook that each must have.
HOOK_OF = {
    "vertex": "vertex",
    "fragment": "effect",
    "vertexGlsl": "vertex",
    "fragmentGlsl": "effect",
}

Texts = tuple[tuple[str, str], ...]


class Fault(NamedTuple):
    """A finding in the text of one key, which many materials may share."""

    key: str
    span: Span | None
    rule: Rule
    severity: Severity
    message: str
    unverified: Unverified | None


def encoded(text: str) -> bytes:
    return text.encode(errors="replace")


class InlineSource(Source):
    """`text` is the strings, one below the other. `spans` says where each key's is."""

    is_inline = True

    def __init__(self, workspace: Workspace, family: str, texts: Texts) -> None:
        self.text, self.spans = b"", {}
        for key, text in texts:
            self.spans[key] = Span(len(self.text), len(self.text) + len(encoded(text)))
            self.text += encoded(text) + b"\n"
        self.file = File.at(workspace, os.sep + "inline")
        self.file.data = self.text
        self.header = Header(b"", self.file)
        self.family = family
        self.markers = []
        self.wgsl, glsl = self._half_of(is_glsl=False), self._half_of(is_glsl=True)
        self.glsl = glsl if glsl.marker else None
        self.halves = [self.wgsl, glsl] if self.glsl else [self.wgsl]

    def _half_of(self, *, is_glsl: bool) -> Half:
        own = {key: span for key, span in self.spans.items() if key.endswith("Glsl") == is_glsl}
        half = Half(only(self.text, own.values()), next(iter(own.values()), None))
        half.hooks = {}
        for key, span in own.items():
            # WGSL's two strings are one module, and GLSL's are not.
            if hook := _hook_in(half, HOOK_OF[key], span if is_glsl else Span(0, len(self.text))):
                half.hooks[hook.name] = half.by_name[hook.name] = hook
        return half

    def parts_of(self, half: Half, hook: str) -> list[Span]:
        return [self.spans["vertexGlsl" if hook == "vertex" else "fragmentGlsl"]]

    @cached_property
    def maps(self) -> dict[str, Span]:
        readers = reversed(list(MAP_READER.finditer(self.text)))
        first = {each[2].decode(): Span(*each.span(1)) for each in readers}
        return dict(sorted(first.items(), key=lambda each: each[1]))

    def key_at(self, offset: int) -> str:
        return next(key for key, span in reversed(self.spans.items()) if span.start <= offset)


def _hook_in(half: Half, name: str, within: Span) -> Function | None:
    """The reader's narrow idea of a function does not apply, so any heading will do."""
    heading = re.compile(rb"\b\w++\s++(%b)\s*+\([^{};]*+\{" % name.encode())
    found = heading.search(half.code, *within)
    if found is None:
        return None
    known = half.function_at(found.start(1))
    if known and known.name == name:
        return known
    return Function(name, Span(*found.span(1)), Span(found.start(), within.end), found.end() - 1)


class Needs(NamedTuple):
    """What the code reads. `maps` gives the key whose text first names each."""

    knobs: frozenset[str]
    maps: Mapping[str, str]


def needs_of(workspace: Workspace, texts: Texts) -> Needs:
    source = InlineSource(workspace, "mesh3d", texts)
    maps = {name: source.key_at(span.start) for name, span in source.maps.items()}
    return Needs(source.knobs_read, maps)


def faults_of(workspace: Workspace, family: str, texts: Texts, members: Texts) -> list[Fault]:
    """`members` are the knobs and their types."""
    source = InlineSource(workspace, family, texts)
    source.members |= dict(members)
    faults = []
    for each in _findings(source):
        where = each.where if isinstance(each.where, Span) else source.spans[texts[0][0]]
        key = source.key_at(where.start)
        start, end = source.spans[key]
        inside = Span(min(where.start, end) - start, min(where.end, end) - start)
        span = None if where == (start, end) else inside
        faults.append(Fault(key, span, each.rule, each.severity, each.message, each.unverified))
    return faults


def _findings(source: InlineSource) -> list[Finding]:
    if len(source.text) > MOST_BYTES:
        message = f"not checked: the code is longer than the limit of {MOST_BYTES >> 10} KiB"
        return [Finding(NOT_CHECKED, None, message)]
    if found := list(_missing_hooks(source)):
        return found
    if len(source.maps) > knobs.MOST_MAPS:
        return []  # No material can give them all, which is what it is told.
    found = list(names.clashes(source))
    if not has_error(found):
        found += hooks.texture_faults(source.wgsl)
    return found + build_faults([source], (), found)


def _missing_hooks(source: InlineSource) -> Iterator[Finding]:
    for key, span in source.spans.items():
        hook = PREAMBLES[source.family].hooks[HOOK_OF[key]]
        half = source.glsl if source.glsl and key.endswith("Glsl") else source.wgsl
        if HOOK_OF[key] not in half.hooks:
            wanted = hook.glsl if half is source.glsl else hook.signature
            yield Finding(
                hooks.MISSING_HOOK, span, f"this code has no hook; it needs {quoted(wanted)}"
            )
