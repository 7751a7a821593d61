"""The rules about which hooks a file has, and what they may reach."""

from __future__ import annotations

import re
from collections.abc import Iterator

from matls.core.findings import ERROR, WARNING, Finding, Fix, Related, TextEdit, change_to
from matls.core.spelling import did_you_mean
from matls.core.text import Span, listed, quoted
from matls.formats.nacatamalon.examples import GLSL_EFFECT, effect, rule, shader, vertex
from matls.formats.nacatamalon.shader.preambles import COLOUR_STAGE_ONLY, PREAMBLES
from matls.formats.nacatamalon.shader.source import HOOKS, Half, Source

_MESH = "// @shader mesh3d"
_MESH_EFFECT = "fn effect(surface: vec4f, ctx: FragContext) -> vec4f {\n    return surface;\n}"

MISSING_HALF = rule(
    "missing-half",
    ERROR,
    """Once a file has a `// @glsl` or `// @wgsl` marker, only the text below a `// @wgsl` marker
    is its WGSL. Text above the first marker is in neither half.""",
    bad=shader(effect(), "// @glsl", GLSL_EFFECT),
    good=shader("// @wgsl", effect(), "// @glsl", GLSL_EFFECT),
)
MISSING_HOOK = rule(
    "missing-hook",
    ERROR,
    """The engine calls a function named `effect`, and on models one named `vertex`. The WGSL needs
    at least one of them, and a GLSL half that is not blank needs the same ones.""",
    bad=shader("// @shader post", effect().replace("effect", "main")),
    good=shader("// @shader post", effect()),
)
VERTEX_HOOK_NOT_ALLOWED = rule(
    "vertex-hook-not-allowed",
    ERROR,
    """Only `mesh3d` shaders have a `vertex` hook. A file without a `// @shader` line is
    `sprite2d`.""",
    bad=shader(vertex()),
    good=shader(_MESH, vertex()),
)
REPEATED_HOOK = rule(
    "repeated-hook",
    WARNING,
    "A half has a second `effect` or `vertex`. The engine uses the first and drops the others.",
    bad=shader(effect(), effect("color * 0.5")),
    good=shader(effect("color * 0.5")),
)
HELPER_WITH_BOTH_HOOKS = rule(
    "helper-with-both-hooks",
    ERROR,
    """The engine copies every other function in front of each hook. With both `vertex` and
    `effect` they are all declared twice, used or not, and the shader does not compile. Write their
    code inside the hooks.""",
    bad=shader(_MESH, "fn lift() -> f32 { return 0.1; }", vertex("pos + lift()"), _MESH_EFFECT),
    good=shader(_MESH, vertex("pos + 0.1"), _MESH_EFFECT),
)
TEXTURE_IN_VERTEX_HOOK = rule(
    "texture-in-vertex-hook",
    ERROR,
    """A model's own textures and the shadow map are bound for the colour stage only, so the GPU
    refuses a `vertex` hook that reaches them. Maps can be read there.""",
    bad=shader(_MESH, vertex("pos + sampleTexture(ctx.uv).rgb")),
    good=shader(_MESH, vertex("pos + sampleMap_height(ctx.uv).rgb")),
)


def first_fault(source: Source) -> Finding | None:
    """The first reason for which the engine's reader refuses the halves and their hooks."""
    wgsl, glsl = source.wgsl, source.glsl
    if source.markers and wgsl.is_blank:
        return _missing_half(source)
    if not wgsl.hooks:
        return _no_hook(source, wgsl)
    if glsl and not glsl.hooks:
        return _no_hook(source, glsl)
    for name in HOOKS:
        if glsl and (name in wgsl.hooks) != (name in glsl.hooks):
            has, lacks = ("WGSL", "GLSL") if name in wgsl.hooks else ("GLSL", "WGSL")
            message = f"{quoted(name)} is in the {has} half but not in the {lacks} half"
            hook = wgsl.hooks.get(name) or glsl.hooks[name]
            return Finding(MISSING_HOOK, hook.name_span, f"{message}; both need the same hooks")
    if "vertex" in wgsl.hooks and source.family != "mesh3d":
        message = f"only a mesh3d shader has a vertex hook, and {family_phrase(source)}"
        where = wgsl.hooks["vertex"].name_span
        return Finding(
            VERTEX_HOOK_NOT_ALLOWED, where, message, fixes=[set_family(source, "mesh3d")]
        )
    return None


def family_phrase(source: Source) -> str:
    if source.is_inline or source.family != source.header.family:
        return f"the game uses this code as {source.family}"
    default = "" if source.header.family_line else ', as it has no "// @shader" line'
    return f"this file is {source.family}{default}"


def set_family(source: Source, family: str) -> Fix:
    title = f"Make this a {family} shader"
    if line := source.header.family_line:
        return Fix(title, TextEdit(line.rest.span, family))
    top = Span(source.start, source.start)
    return Fix(title, TextEdit(top, f"// @shader {family}\n"))


def _missing_half(source: Source) -> Finding:
    first = source.markers[0]
    above = Half(source.text[: first.start()])
    if not above.functions:
        message = 'the file has no WGSL, which the engine needs: write it below a "// @wgsl" line'
        return Finding(MISSING_HALF, source.wgsl.marker or Span(*first.span(1)), message)
    start = max(source.text.rfind(b"\n", 0, above.functions[0].span.start) + 1, source.start)
    fix = Fix('Add "// @wgsl"', TextEdit(Span(start, start), "// @wgsl\n"), safe=True)
    message = 'the code above this marker is in neither half: put a "// @wgsl" line before it'
    return Finding(MISSING_HALF, Span(*first.span(1)), message, fixes=[fix])


def _no_hook(source: Source, half: Half) -> Finding:
    hooks, is_glsl = PREAMBLES[source.family].hooks, half is source.glsl
    wanted = listed(quoted(hook.glsl if is_glsl else hook.signature) for hook in hooks.values())
    part = "the GLSL half" if is_glsl else "the WGSL half" if half.marker else "the file"
    message = f"{part} has no hook; it needs {wanted}"
    for function in half.helpers:
        is_main = function.name in ("main", "fragment", "fs_main")
        if guess := "effect" if is_main else source.file.nearest(function.name, hooks):
            fix = change_to(guess, function.name_span)
            return Finding(
                MISSING_HOOK, function.name_span, message + did_you_mean(guess), fixes=[fix]
            )
    if missed := re.search(rb"\b(effect|vertex)\s*+\(", half.code):
        why = _why_missed(half, missed.start(), is_glsl=is_glsl)
        return Finding(
            MISSING_HOOK, Span(*missed.span(1)), f"the engine does not find this hook: {why}"
        )
    line = source.header.family_line
    return Finding(MISSING_HOOK, half.marker or (line and line.rest.span), message)


def _why_missed(half: Half, offset: int, *, is_glsl: bool) -> str:
    if is_glsl and half.first_fn:
        return 'this GLSL half contains "fn", so it is searched as WGSL'
    around = half.function_at(offset)
    if around and offset < around.body:
        return f"it is taken for a part of {quoted(around.name)}; remove that prototype"
    if around:
        return f'it is inside {quoted(around.name)}; is a "}}" missing?'
    if half.code.find(b"{", offset) < 0:
        return "it has no body in braces"
    return "its line must start with just the type and the name" if is_glsl else 'it needs "fn"'


def repeats(source: Source) -> Iterator[Finding]:
    for half in source.halves:
        for function in half.functions:
            first = half.hooks.get(function.name, function)
            if first is not function:
                yield Finding(
                    REPEATED_HOOK,
                    Span(function.span.start, function.name_span.end),
                    f"the engine drops this second {quoted(function.name)}, and uses the first",
                    related=[Related("the one that is used", first.name_span)],
                )


def model_faults(source: Source) -> Iterator[Finding]:
    """What fails on models, though the module that we compile would not show it."""
    half = source.wgsl
    if "vertex" not in half.hooks:
        return
    if "effect" in half.hooks and half.helpers:
        first, *others = half.helpers
        message = (
            f"with both vertex and effect, the engine declares {quoted(first.name)} twice and"
            " cannot compile; write its code inside the hooks"
        )
        related = [Related("this one too", each.name_span) for each in others[:20]]
        yield Finding(HELPER_WITH_BOTH_HOOKS, first.name_span, message, related=related)
    yield from texture_faults(half)


def texture_faults(half: Half) -> Iterator[Finding]:
    if "vertex" not in half.hooks or half.words.isdisjoint(COLOUR_STAGE_ONLY):
        return
    names = COLOUR_STAGE_ONLY | half.by_name.keys()
    reached, seen = [half.hooks["vertex"]], {"vertex"}
    for function in reached:
        for use in half.outer_uses(function, names):
            if use.name not in half.by_name:
                message = (
                    f"the vertex hook cannot reach {quoted(use.name)}, which is for the colour"
                    " stage only; it can read a map, with sampleMap_NAME(uv)"
                )
                yield Finding(TEXTURE_IN_VERTEX_HOOK, use.span, message)
                return
            if use.name not in seen:
                seen.add(use.name)
                reached.append(half.by_name[use.name])
