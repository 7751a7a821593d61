"""What is wrong with one directive, in words, and how to mend it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from matls.core.findings import ERROR, WARNING, Finding, Fix, TextEdit, change_to
from matls.core.spelling import did_you_mean
from matls.core.text import Span, counted, listed, quoted
from matls.formats.nacatamalon import knobs
from matls.formats.nacatamalon.examples import effect, knob, rule, shader
from matls.formats.nacatamalon.shader.directives import FAMILIES, Directive, Piece
from matls.workspace.file import File

_FAMILY_SYNONYMS = {
    **dict.fromkeys(("2d", "canvas_item"), "sprite2d"),
    **dict.fromkeys(("3d", "model", "spatial"), "mesh3d"),
    **dict.fromkeys(("screen", "filter", "postprocess"), "post"),
}
_DECIMAL = re.compile(r"[+-]?(?:Infinity|(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?)")
_PREFIXED = r"0(?:[xX][0-9a-fA-F]+|[bB][01]+|[oO][0-7]+)"

BAD_FAMILY = rule(
    "bad-family",
    ERROR,
    """After `// @shader` comes `sprite2d`, `mesh3d` or `post` and nothing else, not even a
    comment. Any comment that starts with `@shader` is read as this line.""",
    bad=shader("// @shader screen", effect()),
    good=shader("// @shader post", effect()),
)
BAD_KNOB = rule(
    "bad-knob",
    ERROR,
    """A knob is declared as `// @uniform NAME: TYPE = VALUES`. The type is `f32`, `vec2<f32>`,
    `vec3<f32>` or `vec4<f32>`, letter for letter. The values are required: one bare number for each
    component, with no suffix, range or comment after them.""",
    bad=knob("gain: vec4f = 1, 1, 1, 1"),
    good=knob("gain: vec4<f32> = 1, 1, 1, 1"),
)
ODD_KNOB_VALUE = rule(
    "odd-knob-value",
    WARNING,
    """The engine takes this default, but hardly as it was meant: a gap between commas is read as
    0, and a number beyond about 3.4e38 becomes infinite.""",
    bad=knob("gain: vec4<f32> = 1, 1, 1,"),
    good=knob("gain: vec4<f32> = 1, 1, 1, 1"),
)
UNSPACED_DIRECTIVE = rule(
    "unspaced-directive",
    WARNING,
    """No space follows `@shader` or `@uniform`. The engine needs none, so `@uniforms: f32 = 1`
    declares a knob called `s`.""",
    bad=shader("// @uniforms: f32 = 1", effect()),
    good=knob("gain: f32 = 1"),
)


def number_of(text: str) -> float | None:
    """What JavaScript's `Number()` makes of a piece that is trimmed and not empty."""
    if _DECIMAL.fullmatch(text):
        return float(text)
    return min(int(text, 0), 1 << 200) if re.fullmatch(_PREFIXED, text) else None


def bad_family(directive: Directive, file: File) -> Finding:
    value, choices = directive.rest, listed(FAMILIES)
    if not value.text:
        return Finding(BAD_FAMILY, directive.word.span, f"@shader needs a family: {choices}")
    family = re.match(r"(?:sprite2d|mesh3d|post)\b", value.text)
    if family:
        extra = Piece(value.text[family.end() :], value.start + family.end())
        message = f"nothing may follow the family, but {quoted(extra.trimmed().text)} does"
        return Finding(BAD_FAMILY, extra.trimmed().span, message, fixes=[_cut(extra)])
    word = value.text.lower()
    guess = _FAMILY_SYNONYMS.get(word) or file.nearest(value.text, FAMILIES)
    message = f"unknown family {quoted(value.text)}; want {choices}{did_you_mean(guess)}"
    if value.start == directive.word.span.end:
        message += " (any comment that starts with @shader is read as the family)"
    fixes = [_change(value, guess, safe=word == guess)] if guess else []
    return Finding(BAD_FAMILY, value.span, message, fixes=fixes)


def _change(piece: Piece, text: str, *, safe: bool = False) -> Fix:
    return change_to(text, piece.span, safe=safe)


def _cut(extra: Piece) -> Fix:
    """Takes text off the end of a directive. A comment is kept, on a line of its own."""
    rest = extra.trimmed()
    if re.match(r"//\s*+[^@\s]", rest.text):
        gap = Span(extra.start, rest.start)
        return Fix("Move the comment to the next line", TextEdit(gap, "\n"), safe=True)
    return Fix(f"Remove {quoted(rest.text)}", TextEdit(extra.span, ""))


def unspaced(directive: Directive) -> Finding:
    word, rest, _ = directive
    first = next(rest.split(":"))
    message = (
        f"no space follows {word.text}, so this is read as {quoted(f'{word.text} {first.text}')}"
    )
    fix = Fix("Add a space", TextEdit(Span(rest.start, rest.start), " "))
    return Finding(UNSPACED_DIRECTIVE, Span(word.start, first.span.end), message, fixes=[fix])


def malformed(directive: Directive, name: Piece, *, has_type: bool) -> Finding:
    if has_type and name.text and " " not in name.text:
        message = (
            f"{quoted(name.text)} is no knob name: use the letters A to Z, digits and"
            " underscores, and do not start with a digit"
        )
        return Finding(BAD_KNOB, name.span, message)
    message = (
        'a comment that starts with @uniform must declare a knob as "NAME: TYPE = VALUES",'
        ' such as "amount: f32 = 0.5"'
    )
    return Finding(
        BAD_KNOB, (directive.rest if directive.rest.text else directive.word).span, message
    )


def no_default(directive: Directive, name: Piece, type: Piece, *, has_sign: bool) -> Finding:
    zeros = ", ".join("0" * knobs.TYPES.get(type.text, 1))
    end = directive.rest.span.end
    fix = Fix("Add a default", TextEdit(Span(end, end), f" {zeros}" if has_sign else f" = {zeros}"))
    message = f'the knob {quoted(name.text)} needs a default value, such as "= {zeros}"'
    return Finding(BAD_KNOB, directive.rest.span, message, fixes=[fix] * (type.text in knobs.TYPES))


def bad_type(type: Piece) -> Finding:
    same = knobs.type_meant(type.text)
    message = f"a knob's type is {listed(knobs.TYPES)}, not {quoted(type.text)}{did_you_mean(same)}"
    guess = same or ("f32" if type.text in ("i32", "u32", "int", "f16") else None)
    fixes = [_change(type, guess, safe=bool(same))] if guess else []
    return Finding(BAD_KNOB, type.span, message, fixes=fixes)


def bad_values(values: Piece, pieces: list[Piece], type: str) -> Finding | None:
    for piece in pieces:
        if piece.text and number_of(piece.text) is None:
            return _not_a_number(values, piece)
    wanted = knobs.TYPES[type]
    if len(pieces) == wanted:
        return None
    message = f"{type} takes {counted(wanted, 'number')}, not {len(pieces)}"
    fixes = []
    if len(pieces) == 1:
        fixes.append(_change(values, ", ".join([values.text] * wanted), safe=True))
    elif len(pieces) == wanted + 1 and not pieces[-1].text:
        message += "; the last comma counts as one more"
        tail = Span(pieces[-2].span.end, values.span.end)
        fixes.append(Fix("Remove the last comma", TextEdit(tail, ""), safe=True))
    return Finding(BAD_KNOB, values.span, message, fixes=fixes)


def _not_a_number(values: Piece, piece: Piece) -> Finding:
    if call := re.fullmatch(r"(?:vec[234](?:f|<f32>)?)?[(\[]([^()\[\]]*)[)\]]", values.text):
        message = f"write the bare numbers, as in {quoted(call[1].strip())}"
        return Finding(BAD_KNOB, values.span, message, fixes=[_change(values, call[1].strip())])
    message, fixes = f"{quoted(piece.text)} is not a number", []
    if number := _DECIMAL.match(piece.text):
        after = piece.text[number.end() :]
        end = piece.start + number.end()
        if after in ("f", "h", "u", "i", ";"):
            message += did_you_mean(number[0])
            fixes.append(_change(piece, number[0], safe=True))
        elif after.lstrip().startswith(("//", "/*", "[", "(", ";", "#")):
            tail = values.text.encode(errors="surrogateescape")[end - values.start :]
            extra = Piece(tail.decode(errors="surrogateescape"), end)
            message = f"nothing may follow the numbers, but {quoted(extra.trimmed().text)} does"
            return Finding(BAD_KNOB, extra.trimmed().span, message, fixes=[_cut(extra)])
        elif after.startswith(" "):
            message += "; put a comma between two numbers"
    return Finding(BAD_KNOB, piece.span, message, fixes=fixes)


def odd_values(values: Piece, pieces: list[Piece]) -> Iterator[Finding]:
    if not all(piece.text for piece in pieces):
        filled = ", ".join(piece.text or "0" for piece in pieces)
        message = f"a number is missing, so this is read as {filled}"
        yield Finding(ODD_KNOB_VALUE, values.span, message, fixes=[_change(values, filled)])
    for piece in pieces:
        if abs(number_of(piece.text) or 0) > knobs.LARGEST_F32:
            message = f"{quoted(piece.text)} is not a finite f32; the largest is about 3.4e38"
            yield Finding(ODD_KNOB_VALUE, piece.span, message)
