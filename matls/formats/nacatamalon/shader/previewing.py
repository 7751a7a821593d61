"""Makes a text shader runnable: its functions behind stand-ins for the engine, and its knobs."""

from __future__ import annotations

import re
from collections.abc import Iterator

from matls.core.looks import CannotDraw
from matls.core.programs import Control, Program, Resource
from matls.formats.nacatamalon import knobs
from matls.formats.nacatamalon.shader import preambles
from matls.formats.nacatamalon.shader.building import has_error
from matls.formats.nacatamalon.shader.builds import builds_of
from matls.formats.nacatamalon.shader.checking import check
from matls.formats.nacatamalon.shader.declarations import Declaration
from matls.formats.nacatamalon.shader.header_faults import number_of
from matls.formats.nacatamalon.shader.module import declarations_for
from matls.formats.nacatamalon.shader.source import Function, Half, Source
from matls.formats.nacatamalon.shader.stand_ins import RESOURCES, SHARED, STAND_INS
from matls.syntax.wgsl.words import LETTER, words_in

# WGSL has no braces in expressions, so the first one opens the loop's body.
_LOOP = re.compile(rb"(?<!%b)(?:loop|for|while)(?!%b)[^{]*+\{" % (LETTER, LETTER))
_DISCARD = re.compile(rb"(?<!%b)discard\s*+;" % LETTER)
_COMMENT_START = re.compile(rb"//[^\n]*+|/\*")
_COMMENT_EDGE = re.compile(rb"/\*|\*/")
_RUNNING = ("time", "resolution")
_LARGEST = 3.4e38


def program_of(source: Source | None) -> Program:
    """Raises CannotDraw."""
    if source is None:
        raise CannotDraw("The shader is too large to run.")
    if has_error(check(source)):
        raise CannotDraw("The shader cannot run until its errors are mended.")
    if not source.wgsl.first_fn:
        raise CannotDraw("Only WGSL can run here.")
    # As the game builds it: a material may add knobs, and a chain may take a sprite's shader.
    source = next(iter(builds_of(source)), None)
    if source is None:
        raise CannotDraw("The game's scenes are still being read.")
    own = knobs.ENGINE_MEMBERS[source.family]
    places = knobs.layout(source.family, {n: t for n, t in source.members.items() if n not in own})
    code, resources = _module(source)
    offsets = {name: places[name].start for name in _RUNNING}
    stage, controls = STAND_INS[source.family].stage, list(_controls(source, places))
    return Program(code, stage, resources, knobs.MOST_BYTES, offsets, controls)


def _module(source: Source) -> tuple[str, list[Resource]]:
    """Only what is named goes in, for a pipeline may bind few textures."""
    stand_in, declarations = STAND_INS[source.family], declarations_for(source)
    bodies = dict(stand_in.bodies)
    for slot, name in enumerate(source.maps):
        for reader in preambles.map_readers(source.family, name):
            bodies[reader.name] = stand_in.map_body.replace("#", str(slot))
    parts = [SHARED, stand_in.entries, *_functions(source)]
    parts.append("@group(0) @binding(0) var<storage, read_write> matls_overrun: u32;")
    resources: list[Resource] = ["overrun"]
    for part in parts:  # It grows.
        for name in sorted(words_in(part.encode()) & declarations.keys()):
            declaration = declarations.pop(name)
            code = f"{declaration.signature} {{ {bodies[name]} }}" if name in bodies else None
            code = code or declaration.stub()
            if resource := _resource(declaration):
                parts.append(f"@group(0) @binding({len(resources)}) {code}")
                resources.append(resource)
            else:
                parts.append(code.replace("var<uniform>", "var<private>"))
    return "\n".join(parts), resources


def _resource(declaration: Declaration) -> Resource | None:
    name = declaration.name
    if name == "mu":
        return "values"
    if name.startswith("mapTexture"):
        return "map"
    by_type: dict[str, Resource] = {"sampler": "repeating", "texture_2d<f32>": "white"}
    return RESOURCES.get(name) or by_type.get(declaration.type)


def _functions(source: Source) -> Iterator[str]:
    yield from (_with_loops_bounded(source.wgsl, each) for each in source.wgsl.kept)
    for name, hook in preambles.PREAMBLES[source.family].hooks.items():
        if name not in source.wgsl.hooks:
            yield f"{hook.signature} {{ return {hook.identity}; }}"


def _with_loops_bounded(half: Half, function: Function) -> str:
    """An endless loop would hang the graphics driver, and the whole editor with it."""
    written = _without_comments(half.text[slice(*function.span)])
    code, loops = _LOOP.subn(rb"\g<0> if matls_is_spent() { break; }", written)
    # A pixel can report nothing once it is discarded.
    text = _DISCARD.sub(rb"{ matls_report(); discard; }", code).decode(errors="replace")
    result = half.heading(function).partition("->")[2]
    # A loop that could only be left by `return` now has an end.
    return f"{text.removesuffix('}')} return {result}(); }}" if loops and result else text


def _without_comments(text: bytes) -> bytes:
    """As the compiler reads them: unlike the engine's reader, it lets them nest."""
    kept, position, depth = [], 0, 0
    while mark := (_COMMENT_EDGE if depth else _COMMENT_START).search(text, position):
        if not depth:
            kept.append(text[position : mark.start()])
        depth += (mark[0] == b"/*") - (mark[0] == b"*/")
        position = mark.end()
    return b" ".join([*kept, text[position:]])


def _controls(source: Source, places: dict[str, range]) -> Iterator[Control]:
    lines = {each.line: each.rest for each in source.header.directives}
    for name, knob in source.header.knobs.items():
        _, written = lines[knob.line].split("=", 1)
        pieces = list(written.split(","))
        values = [min(max(number_of(each.text) or 0, -_LARGEST), _LARGEST) for each in pieces]
        spans = [each.span for each in pieces]
        is_colour = (
            len(values) >= 3 and knobs.may_be_colour(name) and 0 <= min(values) <= max(values) <= 1
        )
        yield Control(name, places[name].start, values, spans, is_colour)
    for name, type in source.members.items():
        if name in source.wgsl.knobs_read and name not in (*_RUNNING, *source.header.knobs):
            yield Control(name, places[name].start, [0] * knobs.TYPES[type])
