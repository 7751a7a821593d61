"""Comments that look like a directive or a marker but are none, and the other way round."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator

from matls.core.findings import WARNING, Finding, Fix, TextEdit
from matls.core.text import Span, quoted
from matls.formats.nacatamalon.examples import GLSL_EFFECT, effect, rule, shader
from matls.formats.nacatamalon.shader.source import Source
from matls.syntax.wgsl.words import words_in

# The start of a comment, or of a line in one: its decoration, a word, and what follows.
_OPENING = re.compile(
    rb"[ \t]*+(?P<lead>/[/*][/*!]*+|\**+)[ \t]*+"
    rb"(?P<word>@[ \t]*+\w++|(?i:shader|uniform)\b)(?P<colon>:?)(?P<rest>[^\n]*+)"
)
_WORDS = ("shader", "uniform", "wgsl", "glsl")
_FAMILY = rb"(?i)\s*+(?:=\s*+)?(?:sprite2d|mesh3d|post)\s*+(?:\*/|\Z)"
_KNOB = rb"\s*+\w++\s*+:\s*+(?:f32|vec[234])[^=]*+="

IGNORED_DIRECTIVE = rule(
    "ignored-directive",
    WARNING,
    """The comment looks like a directive, but the engine ignores it. A directive has a line to
    itself, and starts with exactly `//` and then `@shader` or `@uniform` in lower case.""",
    bad=shader("/// @shader post", effect()),
    good=shader("// @shader post", effect()),
)
IGNORED_MARKER = rule(
    "ignored-marker",
    WARNING,
    """The comment looks like a marker, but no half starts here. A marker is `// @wgsl` or
    `// @glsl`, in lower case, with nothing else on its line.""",
    bad=shader("// @wgsl", effect(), "// @GLSL", GLSL_EFFECT),
    good=shader("// @wgsl", effect(), "// @glsl", GLSL_EFFECT),
)
LIVE_IN_COMMENT = rule(
    "live-in-comment",
    WARNING,
    """A directive or marker inside `/* */` still counts, because the engine reads the file line by
    line. To turn one off, put another `//` in front of it.""",
    bad=shader("/*", "// @uniform gain: f32 = 1", "*/", effect()),
    good=shader("// // @uniform gain: f32 = 1", effect()),
)


def near_misses(source: Source) -> Iterator[Finding]:
    live = [each.word.span for each in source.header.directives]
    live += (Span(each.start(2) - 1, each.end(2)) for each in source.markers)
    starts = {span.start for span in live}
    blocks = [each for each in source.comments if each[0].startswith(b"/*")]
    for span in live if blocks else ():
        index = bisect_right(blocks, span.start, key=re.Match.start) - 1
        if index >= 0 and span.start < blocks[index].end():
            message = f"{source.shown(span)} still counts inside /* */; to turn it off, add a //"
            slashes = source.text.rfind(b"//", 0, span.start)
            fix = Fix("Turn it off", TextEdit(Span(slashes, slashes), "// "))
            yield Finding(LIVE_IN_COMMENT, span, message, fixes=[fix])
    lines = [each.span() for each in source.comments if each[0].startswith(b"//")]
    line = re.compile(rb"[^\n]++")
    lines += (each.span() for block in blocks for each in line.finditer(source.text, *block.span()))
    for start, end in lines:
        opening = _OPENING.match(source.text, start, end)
        if opening and opening.start("word") not in starts and (meant := _meant(source, opening)):
            yield _ignored(source, opening, meant)


def _meant(source: Source, opening: re.Match[bytes]) -> str | None:
    """The directive or marker that the comment was meant to be."""
    word, rest = opening["word"].lstrip(b"@ \t").decode().lower(), opening["rest"]
    has_sign = opening["word"].startswith(b"@")
    if has_sign and word in _WORDS:
        return word
    if has_sign and word.startswith(("wgsl", "glsl")):
        return word[: len("glsl")]
    if re.match(_FAMILY, rest):
        return "shader"
    if re.match(_KNOB, rest):
        return "uniform"
    if word == "param":
        return None if _documents_parameter(source, opening) else "uniform"
    return next((each for each in _WORDS if has_sign and _is_typo(word, each)), None)


def _is_typo(word: str, right: str) -> bool:
    """Letters swapped, or one letter added, lost or changed. Other tools' tags are further off."""
    if word[0] != right[0]:
        return False
    extra, lacking = Counter(word) - Counter(right), Counter(right) - Counter(word)
    return extra.total() <= 1 and lacking.total() <= 1


def _documents_parameter(source: Source, opening: re.Match[bytes]) -> bool:
    """Whether an `@param` line names a parameter of the function below it."""
    name = re.match(rb"\s*+(?:\{[^{}]*+\}\s*+)?(\w++)", opening["rest"])
    for half in source.halves if name else ():
        index = bisect_right(half.functions, opening.start(), key=lambda each: each.span.start)
        for below in half.functions[index : index + 1]:
            heading = half.code[below.name_span.end : min(below.body, below.span.start + 2000)]
            if name and name[1].decode() in words_in(heading):
                return True
    return False


def _ignored(source: Source, opening: re.Match[bytes], meant: str) -> Finding:
    is_marker, start = meant in ("wgsl", "glsl"), opening.start("lead")
    written, right = opening["word"].decode(), f"@{meant}"
    line_start = source.text.rfind(b"\n", 0, start) + 1
    is_alone = not source.text[line_start:start].strip()
    is_line_comment = opening["lead"].startswith(b"//")
    if not is_alone:
        why = "it must have a line to itself"
    elif opening["lead"] != b"//":
        why = 'its line must start with exactly "//"'
    elif written != right:
        why = f"write {quoted(right)}, not {quoted(written)}"
    else:
        why = "nothing but spaces may stand around it"
    fixes = []
    if is_alone and is_line_comment:
        end = opening.start("rest") + (len(opening["rest"].rstrip()) if is_marker else 0)
        text = f"// {right}"
        edits = [TextEdit(Span(start, end), text)]
        if meant == "glsl" and not source.markers:
            edits.append(TextEdit(Span(source.start, source.start), "// @wgsl\n"))
        fixes.append(Fix(f"Change to {quoted(text)}", *edits))
    outcome = "no half starts here" if is_marker else "the engine ignores this line"
    rule = IGNORED_MARKER if is_marker else IGNORED_DIRECTIVE
    return Finding(rule, Span(*opening.span("word")), f"{outcome}: {why}", fixes=fixes)
