"""Hover, signature help and the outline of a text shader."""

from __future__ import annotations

import re

from matls.core.answers import Hover, Note, OutlineItem, Signature
from matls.core.text import Span, code_span, markdown_text, printable, shortened
from matls.formats.nacatamalon import knobs
from matls.formats.nacatamalon.shader.context import Context, open_bracket, skip_back, word_at
from matls.formats.nacatamalon.shader.declarations import Declaration
from matls.formats.nacatamalon.shader.directives import FAMILIES
from matls.formats.nacatamalon.shader.preambles import PREAMBLES
from matls.formats.nacatamalon.shader.source import Function, Source
from matls.syntax.wgsl import library
from matls.syntax.wgsl.scopes import Local

DIRECTIVES = {
    "@shader": "Says what the file is for: `sprite2d` (the default), `mesh3d` or `post`.",
    "@uniform": "Declares a knob, as `NAME: TYPE = VALUES`. Code reads it as `mu.NAME`.",
    "@wgsl": "Starts the WGSL half, which runs on WebGPU.",
    "@glsl": "Starts the GLSL half, which runs on WebGL2. It needs the same hooks as the WGSL.",
}
_INTERNAL = "The engine's own. It is not meant for shaders, and may change."


def code_note(code: str, *paragraphs: str) -> Note:
    block = f"```wgsl\n{printable(code).replace('`', '')}\n```"
    return Note("\n\n".join(filter(None, [block, *paragraphs])))


def member_note(source: Source, name: str) -> Note:
    """For a member of `mu`."""
    own = source.header.knobs
    places = knobs.layout(source.family, {each: knob.type for each, knob in own.items()})
    place = f"Byte offset {places[name].start}, size {len(places[name])}."
    declaration = f"mu.{name}: {source.members[name]}"
    if name not in own:
        return code_note(declaration, knobs.ENGINE_MEMBERS[source.family][name].doc, place)
    left = knobs.MOST_BYTES - knobs.bytes_used(places)
    room = f"{left} bytes left of" if left >= 0 else f"{-left} bytes over the limit of"
    default = f"A knob. Default: {code_span(shortened(own[name].default))}."
    return code_note(declaration, default, f"{place} {room} {knobs.MOST_BYTES}.")


def declaration_note(declaration: Declaration) -> Note:
    return code_note(declaration.signature, declaration.doc or _INTERNAL)


def field_note(owner: Declaration, name: str) -> Note:
    return code_note(f"{name}: {owner.parts[name]}", owner.field_docs.get(name, _INTERNAL))


def _function_doc(source: Source, function: Function) -> str:
    """What a hook is for, or else the comment above the function."""
    if hook := PREAMBLES[source.family].hooks.get(function.name):
        return hook.doc
    above = source.wgsl.text[max(function.span.start - 2000, 0) : function.span.start]
    lines: list[str] = []
    for line in reversed(above.decode(errors="replace").split("\n")[:-1]):
        words = line.strip().lstrip("/ ")
        if not line.lstrip().startswith("//") or words.startswith(tuple(DIRECTIVES)):
            break
        lines.insert(0, words)
    return markdown_text(" ".join(lines))


def function_note(source: Source, function: Function) -> Note:
    return code_note(shortened(source.wgsl.heading(function)), _function_doc(source, function))


def local_note(context: Context, local: Local) -> Note:
    type = context.type_of_local(local)
    written = f"{local.keyword} {local.name}".strip() + (f": {type}" if type else "")
    if local.value and not type:
        value = context.code[slice(*local.value)].decode(errors="replace")
        written += " = " + shortened(" ".join(value.split()))
    return code_note(written, "" if local.keyword else "A parameter.")


def hover(source: Source, offset: int) -> Hover | None:
    word = word_at(source.text, offset + source.text.startswith(b"@", offset))
    note = word.start < word.end and (_in_header(source, word) or _in_code(source, word))
    return Hover(word, note) if note else None


def _in_header(source: Source, word: Span) -> Note | None:
    name = source.shown(word)
    for directive in source.header.directives:
        if directive.word.start + 1 == word.start:
            return Note(DIRECTIVES[directive.word.text])
        if directive.rest.span == word and name in FAMILIES:
            hooks = PREAMBLES[name].hooks.values()
            return Note(
                "\n\n".join([FAMILIES[name], *(code_span(each.signature) for each in hooks)])
            )
    if any(marker.start(2) == word.start for marker in source.markers):
        return Note(DIRECTIVES[f"@{name}"])
    is_knob = any(each.span == word for each in source.header.declared) or (
        source.glsl and any(each.span(1) == word for each in source.glsl.knob_reads())
    )
    return member_note(source, name) if is_knob and name in source.members else None


def _in_code(source: Source, word: Span) -> Note | None:
    context, name = Context(source, word.start), source.shown(word)
    if context.code[word.start] == ord(" "):
        return None
    if context.dot_before(word.start) is not None:
        owner = context.owner_of_member(word.start)
        if owner is None or name not in owner.parts:
            return None
        is_mu = owner.name == "MaterialUniforms"
        return member_note(source, name) if is_mu else field_note(owner, name)
    if local := context.local_at(word):
        return local_note(context, local)
    if name in library.TYPES and name not in source.wgsl.by_name:
        return code_note(name, library.TYPES[name])
    described = _describe(context, name)
    return described and code_note(*described)


def _describe(context: Context, name: str) -> tuple[str, str] | None:
    """The signature and the meaning of a name from outside the function."""
    source = context.source
    if function := source.wgsl.by_name.get(name):
        return source.wgsl.heading(function)[:1000], _function_doc(source, function)
    if declaration := context.declarations.get(name):
        return declaration.signature, declaration.doc or _INTERNAL
    builtin = library.FUNCTIONS.get(name)
    return builtin and (builtin.signature, builtin.doc)


def signature(source: Source, offset: int) -> Signature | None:
    context, position = Context(source, offset), offset
    # Looks outwards past plain brackets and constructors, to the call that they stand in.
    for _ in range(8):
        bracket = open_bracket(context.code, position)
        if bracket is None:
            return None
        position, commas = bracket
        end = skip_back(context.code, position)
        name = source.shown(Span(word_at(context.code, end).start, end))
        described = context.code[position] == ord("(") and _describe(context, name)
        if described and described[0].startswith("fn "):
            label = printable(described[0])
            inside = label[label.find("(") + 1 : label.rfind(")")]
            # A comma inside a type such as `array<f32, 4>` is followed by no name and colon.
            parameters = [each.strip(" ,") for each in re.split(r",(?=\s*\w+\s*:)", inside) if each]
            return Signature(label, parameters, commas, described[1])
    return None


def outline(source: Source) -> list[OutlineItem]:
    headings = [
        OutlineItem(name, "field", knob.name.span, knob.name.span, f"{knob.type} = {knob.default}")
        for name, knob in source.header.knobs.items()
    ]
    headings += (
        OutlineItem(each.name, "function", each.span, each.name_span, shortened(half.heading(each)))
        for half in source.halves
        for each in half.functions
    )
    headings = [each._replace(detail=printable(each.detail)) for each in headings]
    return sorted(headings, key=lambda heading: heading.span)
