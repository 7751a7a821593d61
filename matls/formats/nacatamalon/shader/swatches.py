"""The knobs whose default is a colour."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from matls.core.answers import Colour, Rgba
from matls.core.text import Span
from matls.formats.nacatamalon import knobs
from matls.formats.nacatamalon.shader.source import Source

# The picker could not write a brighter colour back.
_SHARE = r"(?:0?\.\d+|0\.?|1(?:\.0*)?)"
_CHANNELS = re.compile(rf"{_SHARE}(?:\s*,\s*{_SHARE}){{2,3}}").fullmatch


def knob_colours(source: Source) -> Iterator[Colour]:
    for name, knob in source.header.knobs.items():
        if knobs.may_be_colour(name) and _CHANNELS(knob.default):
            channels = list(map(float, knob.default.split(",")))
            red, green, blue, alpha, *_ = *channels, 1.0
            written = knob.default.encode()
            start = source.text.rindex(written, *knob.line)
            span = Span(start, start + len(written))
            yield Colour(span, (red, green, blue, alpha), partial(_written, len(channels)))


def _written(count: int, rgba: Rgba) -> str:
    return ", ".join(f"{round(each, 3):g}" for each in rgba[:count])
