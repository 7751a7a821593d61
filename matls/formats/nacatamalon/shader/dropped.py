"""The text that the engine drops without a word: all that is not a function in a half."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from matls.core.findings import ERROR, WARNING, Finding, Fix, Related, TextEdit
from matls.core.text import Span, quoted
from matls.formats.nacatamalon import lexical
from matls.formats.nacatamalon.examples import effect, rule, shader
from matls.formats.nacatamalon.shader.source import Half, Source
from matls.syntax.wgsl.words import NAME, words_in

_TEXT = rb"%b*+(?=(?s:.))" % lexical.SPACE
_DECLARATION = rb"(?:@\w++\s*+(?:\([^()]*+\))?\s*+)*+(const|let|override|struct|alias|fn|var)\b"
_DECLARED = rb"%b\s*+(?:<[^<>]*+>\s*+)?(%b)" % (_DECLARATION, NAME)
_GLSL_DECLARED = (
    rb"(#define|struct)\s++(\w++)",
    rb"(?!precision)(const\b|uniform\b|)\s*+(?:\w++\s++)+(\w++)\s*+[=(\[;]",
)
_PREPROCESSOR_LINE = rb"(?m)^[ \t]*+#(?:\\\r?\n|[^\n])*+"
_TWO_WORDS = "a function's line must start with just its type and its name"
_TAU = "const TAU = 6.2831853;"

DROPPED_TEXT = rule(
    "dropped-text",
    WARNING,
    """The engine takes only functions from a file. It silently drops everything else at the top
    level (`const`, `struct`, `alias`, `var`, `enable`, attributes), and all the code above the
    first `// @wgsl` or `// @glsl` marker.""",
    bad=shader(_TAU, effect()),
    good=shader(effect()),
)
DROPPED_DECLARATION = rule(
    "dropped-declaration",
    ERROR,
    """The code uses a name whose declaration never reaches the compiler, because the engine keeps
    only the functions of each half. A `const` works inside a function.""",
    bad=shader(_TAU, effect("color * sin(uv.x * TAU)")),
    good=shader(effect("color * sin(uv.x * TAU)", before=_TAU)),
)


class Dropped(NamedTuple):
    """One declaration, or a run of other text. `code` is its text without comments."""

    span: Span
    code: bytes
    is_above_markers: bool
    keyword: str = ""
    name: str = ""
    is_glsl: bool = False


def dropped_in(source: Source) -> list[Dropped]:
    found: list[Dropped] = []
    if source.markers:
        above = lexical.without_comments(source.text[: source.markers[0].start()])
        found += _items(above, Span(0, len(above)), is_above_markers=True)
    for gap in _gaps(source.wgsl):
        found += _items(source.wgsl.code, gap, is_above_markers=False)
    # With WGSL in it, the half's own functions are not found, and that is the one mistake.
    if source.glsl and not source.glsl.first_fn:
        for gap in _gaps(source.glsl):
            found += _glsl_items(source.glsl.code, gap)
    return found


def _gaps(half: Half) -> Iterator[Span]:
    start, size = 0, len(half.code)
    for span in [*(each.span for each in half.functions), Span(size, size)]:
        if half.code[start : span.start].strip():
            yield Span(start, span.start)
        start = span.end


def _glsl_items(code: bytes, gap: Span) -> Iterator[Dropped]:
    lines = [Span(*each.span()) for each in re.compile(_PREPROCESSOR_LINE).finditer(code, *gap)]
    start = gap.start
    for line in [*lines, Span(gap.end, gap.end)]:
        between = _items(code, Span(start, line.start), is_above_markers=False)
        text = code[line.start : line.end].rstrip()
        span = Span(line.start + len(text) - len(text.lstrip()), line.start + len(text))
        for item in [*between, *[Dropped(span, text.lstrip(), False)] * bool(text)]:
            declared = next(
                filter(None, (re.match(each, item.code) for each in _GLSL_DECLARED)), None
            )
            keyword, name = map(bytes.decode, declared.groups()) if declared else ("", "")
            yield item._replace(keyword=keyword, name=name, is_glsl=True)
        start = line.end


def _items(code: bytes, gap: Span, *, is_above_markers: bool) -> Iterator[Dropped]:
    start = gap.start
    for end in _item_ends(code, gap):
        if text := re.compile(_TEXT).match(code, start, end):
            item = code[text.end() : end].rstrip()
            declared = re.match(_DECLARED, item)
            words = declared.groups() if declared else (b"", b"")
            keyword, name = (each.decode(errors="replace") for each in words)
            span = Span(text.end(), text.end() + len(item))
            yield Dropped(span, item, is_above_markers, keyword, name)
        start = end


def _item_ends(code: bytes, gap: Span) -> list[int]:
    ends, depth = [], 0
    for mark in re.compile(rb"\{|\}(?:[ \t]*+;)?|;").finditer(code, *gap):
        depth += {b"{": 1, b"}": -1}.get(mark[0][:1], 0)
        if depth < 0:
            return [gap.end]  # It is the tail of a function that was closed too soon.
        if not depth:
            ends.append(mark.end())
    return [*ends, gap.end]


def warning(item: Dropped) -> Finding:
    line = re.split(rb"[\r\n]", item.code, maxsplit=1)[0].rstrip()
    fixes = []
    if item.is_above_markers:
        message = 'the engine drops this: it is above the first marker; move it below "// @wgsl"'
    elif item.code.count(b"}") > item.code.count(b"{"):
        message = 'the engine drops this: it is outside any function; is there a "}" too many?'
    elif item.code.startswith((b"@shader", b"@uniform")):
        message = 'the engine drops this: a directive is a comment, and starts with "//"'
        fixes.append(Fix('Add "//"', TextEdit(Span(item.span.start, item.span.start), "// ")))
    elif _is_missed_function(item):
        message = f"the engine drops {quoted(item.name)}: {_TWO_WORDS}"
    else:
        what = f"the {item.keyword or 'variable'} {quoted(item.name)}" if item.name else "this"
        message = f"the engine drops {what}: at the top level it keeps only functions"
        fixes.append(Fix("Remove it", TextEdit(item.span, ""), safe=item.code == b";"))
    where = Span(item.span.start, item.span.start + len(line))
    return Finding(DROPPED_TEXT, where, message, fixes=fixes)


def _is_missed_function(item: Dropped) -> bool:
    return item.is_glsl and bool(item.name) and not item.keyword and item.code.endswith(b"}")


def use_of(source: Source, item: Dropped, use: Span, others: Sequence[Dropped]) -> Finding:
    if item.is_above_markers and item.keyword == "fn":
        why = 'it is above the first marker; move it below "// @wgsl"'
    elif _is_missed_function(item):
        why = _TWO_WORDS
    else:
        advice = {
            "uniform": "use a knob or a map instead",
            "struct": "use vectors and arrays instead",
            "alias": "write the type out",
            "var": "use a knob, a map or a parameter instead",
            "override": "use a knob instead",
        }.get(item.keyword, "declare it inside each function that uses it")
        why = f"at the top level it keeps only functions; {advice}"
    is_shared = any(item.name in words_in(each.code) for each in others if each is not item)
    is_movable = item.keyword in ("const", "let") and not (item.is_glsl or is_shared)
    return Finding(
        DROPPED_DECLARATION,
        use,
        f"{quoted(item.name)} is unknown here, because the engine drops its declaration: {why}",
        fixes=[_move_inside(source, item)] if is_movable else [],
        related=[Related("the declaration that is dropped", item.span)],
    )


def _move_inside(source: Source, item: Dropped) -> Fix:
    half, line = source.wgsl, f"\n    {source.shown(item.span)}"
    copies = [
        TextEdit(Span(function.body + 1, function.body + 1), line)
        for function in half.kept
        if half.outer_uses(function, {item.name})
    ]
    rest = re.compile(rb"(?:[ \t]*+\r?\n)?").match(source.text, item.span.end)
    removal = TextEdit(Span(item.span.start, rest.end() if rest else item.span.end), "")
    return Fix("Move it into the functions that use it", removal, *copies)
