"""Builds what the compiler sees for one hook: stubs of the engine's code around the user's."""

from __future__ import annotations

import re
from collections.abc import Sequence

from matls.core.text import Span
from matls.formats.nacatamalon.shader.glsl import preambles
from matls.formats.nacatamalon.shader.source import Half, Source
from matls.syntax.glsl import compiler, library, webgl

_DEFINITION = rb"\b(?!return\b|else\b)\w++\s++(\w++)\s*+\([^(){};]*+\)\s*+\{"


class Stage:
    """`parts` are the spans of the user's code, which the compiler counts from 1.

    `code` says nothing of where they stand, so an edit elsewhere needs no new compiling.
    """

    def __init__(self, source: Source, half: Half, hook: str) -> None:
        self.hook = hook
        self.name: compiler.Stage = "vert" if hook == "vertex" else "frag"
        self.parts: Sequence[Span] = source.parts_of(half, hook)
        self.texts = [half.code[start:end] for start, end in self.parts]
        own = b"\n".join(self.texts)
        defined = {name.decode() for name in re.findall(_DEFINITION, own)}
        overloaded = sorted(defined & library.FUNCTIONS.keys())
        has_maps = hook == "effect" or any(b"sampleMap" in half.text[a:b] for a, b in self.parts)
        maps = source.maps if has_maps else ()
        before = preambles.before(source.family, hook, source.members, maps)
        pieces = [*self.texts, preambles.after(source.family, hook).encode()]
        self.code = b"\n".join(
            [
                b"#version 300 es",
                webgl.disguised(before.encode(), ()),
                *map(str.encode, webgl.forwarders(overloaded, self.name)),
                *(
                    b"#line 1 %d\n%b\n" % (number, webgl.disguised(text, overloaded))
                    for number, text in enumerate(pieces, 1)
                ),
            ]
        )

    def line_of(self, fault: compiler.Fault) -> Span | None:
        """The user's line without the blanks around it; None for a fault in the stubs."""
        if not 0 < fault.part <= len(self.parts):
            return None
        lines = self.texts[fault.part - 1].rstrip().split(b"\n")
        index = min(max(fault.line, 1), len(lines)) - 1
        start = self.parts[fault.part - 1].start + sum(map(len, lines[:index])) + index
        end = start + len(lines[index].rstrip())
        return Span(end - len(lines[index].strip()), end)
