"""The rules about the names that a shader declares and reads."""

from __future__ import annotations

from collections.abc import Iterator

from matls.core.findings import ERROR, INFO, WARNING, Finding, Fix, Related, TextEdit, change_to
from matls.core.spelling import did_you_mean
from matls.core.text import Span, quoted
from matls.formats.nacatamalon import knobs
from matls.formats.nacatamalon.examples import GLSL_EFFECT, effect, halves, knob, rule, shader
from matls.formats.nacatamalon.shader.module import declarations_for
from matls.formats.nacatamalon.shader.preambles import NORMAL_MAPPING, PREAMBLES, Variant
from matls.formats.nacatamalon.shader.source import Source
from matls.syntax.wgsl.words import name_fault

# The types that the engine's code is written in.
_TYPES_IN_USE = {
    *("f32", "u32", "vec2", "vec3", "vec4", "vec2f", "vec3f", "vec4f"),
    *("sampler", "texture_2d", "uniform"),
}


def _helper(name: str) -> str:
    return f"fn {name}(x: f32) -> f32 {{\n    return x * x;\n}}"


NAME_TAKEN = rule(
    "name-taken",
    ERROR,
    """A function has the name of another, of something that the engine's own code declares, or of a
    built-in function which that code calls. Parameters and locals may have such names.""",
    bad=shader(_helper("clamp"), effect()),
    good=shader(_helper("squared"), effect()),
)
FAILS_IN_VARIANT = rule(
    "fails-in-variant",
    WARNING,
    """The engine compiles one file behind different code for tile maps, text, skinned models and
    shadows. This name is taken, or missing, in one of those, so the shader fails only there.""",
    bad=shader(_helper("layer"), effect()),
    good=shader(_helper("stratum"), effect()),
)
UNDECLARED_KNOB = rule(
    "undeclared-knob",
    ERROR,
    """The code reads `mu.NAME`, but no `// @uniform` line declares it and the material's
    `uniforms` do not add it. Where only some materials add it, the finding is on the others. In a
    GLSL half that is not compiled, this is a warning.""",
    bad=shader(effect("color * mu.gain")),
    good=knob("gain: f32 = 1"),
)
UNREAD_KNOB = rule(
    "unread-knob",
    INFO,
    "The WGSL never reads this knob, so it only takes room.",
    bad=knob("gain: f32 = 1", "color"),
    good=knob("gain: f32 = 1"),
)
MAP_IN_COMMENT = rule(
    "map-in-comment",
    WARNING,
    """The engine looks for map readers in comments too, if they are inside a function. A map that
    is named only there still takes one of the four places.""",
    bad=shader(effect(before="// let grain = sampleMap_grain(uv);")),
    good=shader(effect()),
)
WGSL_IN_GLSL_HALF = rule(
    "wgsl-in-glsl-half",
    WARNING,
    """The GLSL half contains `fn`, which is WGSL, so the shader fails on WebGL2. It is an error
    where the GLSL is compiled.""",
    bad=halves(effect()),
    good=halves(GLSL_EFFECT),
)


def taken_names(source: Source) -> dict[str, str]:
    """The names that no function of this file can have, each with the reason."""
    replaced = [*PREAMBLES[source.family].calls.split(), *_TYPES_IN_USE]
    declared = [*declarations_for(source), "vs", "fs"]
    return {
        **dict.fromkeys(replaced, "it would replace WGSL's own in the engine's code too"),
        **dict.fromkeys(declared, f"the engine declares this name in {source.family} shaders"),
    }


def clashes(source: Source) -> Iterator[Finding]:
    for name, each in source.header.knobs.items():
        if reason := knobs.name_fault(source.family, name, with_glsl=source.glsl is not None):
            finding = knobs.bad_name(name, each.name.span, reason)
            if name in knobs.ENGINE_MEMBERS[source.family]:
                finding.fixes = [Fix("Remove the line", TextEdit(each.line, ""))]
            yield finding
    taken = taken_names(source) if source.wgsl.helpers else {}
    for function in source.wgsl.helpers:
        if reason := taken.get(function.name) or name_fault(function.name):
            message = f"a function cannot be called {quoted(function.name)}: {reason}"
            yield Finding(NAME_TAKEN, function.name_span, message)
        elif (first := source.wgsl.by_name[function.name]) is not function:
            message = f"there is already a function {quoted(function.name)}; WGSL has no overloads"
            related = [Related("the first one", first.name_span)]
            yield Finding(NAME_TAKEN, function.name_span, message, related=related)


def _maps_normals(source: Source) -> bool:
    return knobs.bends_normals(source.family, source.header.knobs, source.maps)


def variants_of(source: Source) -> list[Variant]:
    return [*PREAMBLES[source.family].variants, *[NORMAL_MAPPING] * _maps_normals(source)]


def variant_faults(source: Source) -> Iterator[Finding]:
    half = source.wgsl
    for variant in variants_of(source):
        for name in variant.takes.split():
            if function := half.by_name.get(name):
                message = (
                    f"the shader fails {variant.where}, where the engine declares {quoted(name)}"
                )
                yield Finding(FAILS_IN_VARIANT, function.name_span, message)
        missing = half.words.intersection(variant.lacks.split()) - half.by_name.keys()
        for function in half.kept if missing else ():
            for use in half.outer_uses(function, missing):
                if use.name in missing:
                    missing.remove(use.name)
                    message = (
                        f"the shader fails {variant.where}, where there is no {quoted(use.name)}"
                    )
                    yield Finding(FAILS_IN_VARIANT, use.span, message)


def undeclared_knob(source: Source, name: str, span: Span) -> Finding:
    guess = source.file.nearest(name, source.members)
    message = f'mu.{name} is not declared: it needs a line such as "// @uniform {name}: f32 = 0"'
    if source.is_inline:
        message = f'mu.{name} is not declared: code in a material has only the knobs of "uniforms"'
    if name in knobs.ENGINE_MEMBERS["post"]:
        message += "; the engine provides it only in post effects"
    fixes = [change_to(guess, span)] if guess else []
    if name.isascii() and not knobs.name_fault(source.family, name):
        fixes += (_declaration(source, name, type) for type in knobs.TYPES)
    return Finding(UNDECLARED_KNOB, span, message + did_you_mean(guess), fixes=fixes)


def _declaration(source: Source, name: str, type: str) -> Fix:
    line = f"// @uniform {name}: {type} = {', '.join('0' * knobs.TYPES[type])}\n"
    place = Span(source.header_end, source.header_end)
    return Fix(f"Declare the knob {quoted(name)} as {type}", TextEdit(place, line))


def unread_knobs(source: Source) -> Iterator[Finding]:
    read = set(source.wgsl.knobs_read)
    if _maps_normals(source):
        read.add("normalStrength")
    for name, each in source.header.knobs.items():
        if name not in read and not knobs.name_fault(source.family, name):
            message = f"the WGSL never reads mu.{name}, so the knob only takes room"
            fix = Fix("Remove the knob", TextEdit(each.line, ""))
            yield Finding(UNREAD_KNOB, each.name.span, message, fixes=[fix])


def commented_maps(source: Source) -> Iterator[Finding]:
    in_code = {
        reader[2].decode()
        for half in (source.halves if source.maps else ())
        for reader in half.map_readers()
        if half.code.startswith(b"sampleMap", reader.start())
    }
    for name, span in source.maps.items():
        if name not in in_code:
            message = (
                f"the map {quoted(name)} is named only in a comment, but still takes one of the"
                f" {knobs.MOST_MAPS} places"
            )
            yield Finding(MAP_IN_COMMENT, span, message)


def glsl_faults(source: Source) -> Iterator[Finding]:
    if source.glsl is None:
        return
    if fn := source.glsl.first_fn:
        message = '"fn" is WGSL, but this is the GLSL half; is a "// @wgsl" line missing above it?'
        line = source.text.rfind(b"\n", 0, fn.start()) + 1
        marker = "// @wgsl" + ("\r\n" if source.text.endswith(b"\r\n", 0, line) else "\n")
        fixes = [Fix('Add "// @wgsl" above', TextEdit(Span(line, line), marker), on_request=True)]
        if source.is_inline:
            message, fixes = '"fn" is WGSL, but this key takes GLSL', []
        yield Finding(WGSL_IN_GLSL_HALF, Span(fn.start(), fn.start() + 2), message, fixes=fixes)
    # The compiler speaks for the names that the WGSL reads too.
    known = {*map(str.encode, source.members), *(each[1] for each in source.wgsl.knob_reads())}
    for read in source.glsl.knob_reads():
        if read[1] not in known:
            known.add(read[1])
            finding = undeclared_knob(source, read[1].decode(errors="replace"), Span(*read.span(1)))
            finding.severity = WARNING
            yield finding
