"""Completion in a text shader: in the header, after a dot, in a body, and between functions."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import count

from matls.core.answers import Completions, Icon, Note, Suggestion, as_snippet
from matls.core.text import Span, printable, shortened
from matls.formats.nacatamalon import knobs
from matls.formats.nacatamalon.game import index
from matls.formats.nacatamalon.shader import explaining, snippets
from matls.formats.nacatamalon.shader.context import Context, skip_back, vector_size, word_at
from matls.formats.nacatamalon.shader.directives import FAMILIES
from matls.formats.nacatamalon.shader.preambles import COLOUR_STAGE_ONLY, PREAMBLES
from matls.formats.nacatamalon.shader.source import Source
from matls.syntax.wgsl import library
from matls.syntax.wgsl.words import KEYWORDS

# A longer list is cut to those that match what is typed, and asked for again at the next key.
_MOST_ITEMS = 100
_ICONS: dict[str, Icon] = {"fn": "function", "struct": "type"}
_TOP_LEVEL_ONLY = {"alias", "diagnostic", "enable", "fn", "override", "requires", "struct"}


def complete(source: Source, offset: int) -> Completions | None:
    if any(each.start() < offset < each.end() + _is_open(each[0]) for each in source.comments):
        return _in_header(source, offset)
    word = word_at(source.text, offset)
    typed = source.shown(Span(word.start, offset))
    if typed[:1].isdigit():
        return None
    earlier = [marker[2] for marker in source.markers if marker.start() < offset]
    if earlier and earlier[-1] == b"glsl":
        after_mu = re.search(rb"\bmu\.\Z", source.text[max(word.start - 4, 0) : word.start])
        return _best(word, typed, _knobs(source)) if after_mu else None
    context = Context(source, word.start)
    if (dot := context.dot_before(word.start)) is not None:
        is_fraction = source.shown(word_at(source.text, dot))[:1].isdigit()
        return None if is_fraction else _best(word, typed, _members(context))
    function = context.function
    if function is None or (word.start == function.span.end and word.start < len(source.text)):
        line = source.text[source.text.rfind(b"\n", 0, word.start) + 1 : word.start]
        if not re.fullmatch(rb"\s*+fn\b.*(?::|->)\s*+", line):
            return _between_functions(source, word, line)
    items = _in_function(context)
    if re.compile(rb"\s*+\(").match(source.text, word.end):
        items = (each._replace(snippet=None) if each.icon == "function" else each for each in items)
    return _best(word, typed, items)


def _is_open(comment: bytes) -> bool:
    """Whether typing at its end adds to the comment."""
    return comment.startswith(b"//") or not comment.endswith(b"*/")


def _best(span: Span, typed: str, suggestions: Iterable[Suggestion]) -> Completions | None:
    items = list(suggestions)
    if len(items) <= _MOST_ITEMS:
        return Completions(span, items) if items else None
    typed = typed.lower()
    matching = [each for each in items if typed in each.label.lower()]
    matching.sort(key=lambda each: not each.label.lower().startswith(typed))
    return Completions(span, matching[:_MOST_ITEMS], incomplete=True)


def _in_header(source: Source, offset: int) -> Completions | None:
    text = source.text
    before = text[text.rfind(b"\n", 0, offset) + 1 : offset]
    word = word_at(text, offset)
    if typed := re.fullmatch(rb"\s*+//\s*+((?:@\w*+)?)", before):
        span = Span(offset - len(typed[1]), word.end)
        is_bare = not text[word.end :].partition(b"\n")[0].strip()
        return Completions(span, list(_directives(source, offset, "", whole=is_bare)))
    if re.fullmatch(rb"\s*+//\s*+@shader\s++\w*+", before):
        items = [Suggestion(name, name, "value", note=Note(doc)) for name, doc in FAMILIES.items()]
        return Completions(word, items)
    if typed := re.fullmatch(rb"\s*+//\s*+@uniform\s*+\w++\s*+:\s*+([\w<>]*+)", before):
        rest = re.compile(rb"[\w<>]*+(?:[ \t]*+=(?P<default>[^\r\n]*+))?").match(text, offset)
        assert rest
        default = (rest["default"] or b"").decode(errors="replace")
        return Completions(Span(offset - len(typed[1]), rest.end()), list(_knob_types(default)))
    return None


def _directives(
    source: Source, offset: int, lead: str, *, whole: bool = True
) -> Iterator[Suggestion]:
    above = any(each.span.start < offset for each in source.wgsl.functions)
    is_useful = {
        "@shader": not source.header.family_line,
        # The code above a first marker is in neither half, so the engine would find no hook.
        "@wgsl": bool(source.markers) or not above,
        "@glsl": any(each[2] == b"wgsl" for each in source.markers) and above,
    }
    for name, snippet in snippets.DIRECTIVES.items():
        if is_useful.get(name, True) or not whole:
            free = next(each for each in _knob_names() if each not in source.header.knobs)
            text = lead + (snippet.replace("amount", free) if whole else name)
            yield snippets.suggestion(
                name, text, explaining.DIRECTIVES[name], name[1:] if lead else None
            )


def _knob_names() -> Iterator[str]:
    yield "amount"
    yield from (f"amount{number}" for number in count(2))


def _knob_types(default: str) -> Iterator[Suggestion]:
    """Each type, with the knob's default made as long as that type needs."""
    numbers = [each.strip() for each in default.split(",") if each.strip()] or ["0"]
    for type, size in knobs.TYPES.items():
        values = ", ".join((numbers + numbers[-1:] * size)[:size])
        snippet = f"{type} = ${{1:{as_snippet(values)}}}"
        yield Suggestion(type, f"{type} = {values}", "type", snippet=snippet)


def _knobs(source: Source) -> Iterator[Suggestion]:
    for name in dict.fromkeys([*source.header.knobs, *source.members]):
        note = partial(explaining.member_note, source, name)
        yield Suggestion(name, name, "field", source.members[name], note)
    uses = source.file.workspace.memo(index.uses_of, source.file.path) or {}
    added = {name: type for use in uses for name, type in use.knobs if name not in source.members}
    for name, type in added.items():
        if name.isidentifier():
            yield Suggestion(name, name, "field", type, Note("A scene adds this knob."))


def _members(context: Context) -> Iterator[Suggestion]:
    type = context.type_of_owner(context.offset)
    if type == "MaterialUniforms":
        yield from _knobs(context.source)
    elif owner := context.declarations.get(type):
        for name, part in owner.parts.items():
            yield Suggestion(name, name, "field", part, partial(explaining.field_note, owner, name))
    elif size := vector_size(type):
        for letters in ("xyzw"[:size], "rgba"[:size]):
            masks = [*letters, *(letters[:length] for length in range(2, size + 1))]
            yield from (Suggestion(mask, mask, "field") for mask in masks)


def _between_functions(source: Source, word: Span, line: bytes) -> Completions | None:
    lead = re.fullmatch(rb"\s*+(fn\s++|@|)", line)
    if lead is None:
        return None
    items = [
        snippets.suggestion(name, snippets.hook_snippet(hook), hook.doc, f"fn {name}")
        for name, hook in PREAMBLES[source.family].hooks.items()
        if name not in source.wgsl.hooks and lead[1] != b"@"
    ]
    if not lead[1].startswith(b"fn"):
        directives = _directives(source, word.start, "// ")
        items += (each._replace(filter_text=None) if lead[1] else each for each in directives)
    return Completions(Span(word.start - len(lead[1]), word.end), items) if items else None


def _in_function(context: Context) -> Iterator[Suggestion]:
    end = skip_back(context.code, context.offset)
    previous = context.source.shown(Span(word_at(context.code, end).start, end))
    if previous in ("let", "var", "const", "fn"):
        return
    in_heading = context.function is None or context.offset <= context.function.body
    wants_type = in_heading or context.code[end - 1 : end] == b":"
    offered = [*_engine_names(context), *_language()]
    if not wants_type:
        offered[:0] = _own_names(context)
    seen = set()
    for each in offered:
        if each.label not in seen and (each.icon == "type" or not wants_type):
            seen.add(each.label)
            yield each


def _call(name: str, signature: str, note: partial[Note] | Note) -> Suggestion:
    arguments = "()" if f"{name}()" in signature else "($1)"
    detail = printable(shortened(signature))
    return Suggestion(name, name, "function", detail, note, name + arguments)


def _own_names(context: Context) -> Iterator[Suggestion]:
    source = context.source
    for name, local in reversed(context.locals.items()):
        note = partial(explaining.local_note, context, local)
        yield Suggestion(name, name, "variable", printable(local.type), note)
    for function in source.wgsl.helpers:
        if function is not context.function:
            note = partial(explaining.function_note, source, function)
            yield _call(function.name, source.wgsl.heading(function), note)


def _engine_names(context: Context) -> Iterator[Suggestion]:
    source = context.source
    in_vertex = context.function is not None and context.function.name == "vertex"
    for name, each in context.declarations.items():
        if each.doc and not (in_vertex and name in COLOUR_STAGE_ONLY):
            note = partial(explaining.declaration_note, each)
            if each.sort == "fn":
                yield _call(name, each.signature, note)
            else:
                yield Suggestion(name, name, _ICONS.get(each.sort, "variable"), each.type, note)
    if source.family != "post" and len(source.maps) < knobs.MOST_MAPS:
        doc = "Reads one of the material's maps. Naming it here is all the declaration it needs."
        yield snippets.suggestion("sampleMap_NAME", "sampleMap_${1:noise}(${2:uv})", doc)


@cache
def _language() -> list[Suggestion]:
    functions = [
        _call(name, each.signature, explaining.code_note(each.signature, each.doc))
        for name, each in library.FUNCTIONS.items()
    ]
    types = [Suggestion(name, name, "type", note=Note(doc)) for name, doc in library.TYPES.items()]
    keywords = [Suggestion(word, word, "keyword") for word in sorted(KEYWORDS - _TOP_LEVEL_ONLY)]
    return [*functions, *types, *keywords]
