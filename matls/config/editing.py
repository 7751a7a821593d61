"""Completion and hover in `matlint.toml`, from the keys that its reader knows."""

from __future__ import annotations

from collections.abc import Container, Iterator
from functools import lru_cache, partial

from matls.config.places import Places, Word, unquoted
from matls.config.reading import ROOT
from matls.config.values import Key
from matls.core.answers import Completions, Hover, Note, Suggestion, with_defaults
from matls.core.findings import Route
from matls.core.text import Span, code_span, quoted


def hover(data: bytes, offset: int) -> Hover | None:
    word = Places(data).word_at(offset)
    key = word and _key_at(word.route)
    if word is None or key is None:
        return None
    meaning = key.choices().get(word.text) if word.role == "value" else None
    name = word.text if meaning else next(e for e in word.route[::-1] if isinstance(e, str))
    return Hover(word.span, Note(f"{code_span(name)}\n\n{meaning or key.doc}"))


def complete(data: bytes, offset: int) -> tuple[Completions, str] | None:
    """All that may stand at the cursor, and what has been typed of it."""
    whole = Places(data)
    word = whole.word_at(offset)
    span = word.span if word else Span(offset, offset)
    before, typed = Places(data[: span.start]), data[span.start : offset]
    if before.in_comment or not (key := _key_at(before.route)):
        return None
    if word and data[span.start] in b"\"'":
        is_closed = span.end - span.start > 1 and data[span.end - 1] == data[span.start]
        if is_closed and offset == span.end:
            return None
        # An open string runs to the end of the line, over any bracket or comment.
        span = span if is_closed else Span(span.start, offset)
    others = [each for each in whole.words if each is not word]
    after = data[span.end :].partition(b"\n")[0].partition(b"#")[0].strip()
    quote = typed[:1].decode() if typed[:1] in (b"'", b'"') else ""
    if before.wants == "value" and before.route:
        items = _values(key, before.route, others, quote)
    elif before.wants == "header":
        items = _headers(key, before.route, {each.route for each in others}, after)
    elif before.wants == "key" and (before.is_between_statements or _opens_key(data, span.start)):
        items = _keys(key, before, {each.route for each in others}, after, quote)
    else:
        return None
    return Completions(span, list(items)), unquoted(typed)


def _opens_key(data: bytes, offset: int) -> bool:
    return data[:offset].rstrip().endswith((b".", b"{", b","))


def _key_at(route: Route) -> Key | None:
    key: Key | None = ROOT
    for step in route:
        if key and isinstance(step, str):
            key = key.keys().get(step, key.named)
        elif key and not key.is_list:
            return None
    return key


def _values(key: Key, route: Route, others: list[Word], quote: str) -> Iterator[Suggestion]:
    is_item = isinstance(route[-1], int)
    listed = {each.text for each in others if is_item and each.route[:-1] == route[:-1]}
    for word, meaning in key.choices().items():
        text = word if word.isdigit() or word in ("true", "false") else quoted(word)
        text = f"[{text}]" if key.is_list and not is_item else text
        if word not in listed:
            note, filter_text = partial(Note, meaning), quote + word + quote
            yield Suggestion(word, text, "value", note=note, filter_text=filter_text)


def _headers(
    table: Key, route: Route, present: Container[Route], after: bytes
) -> Iterator[Suggestion]:
    for name, key in table.keys().items():
        if _is_wanted_table(key, (*route, name), present):
            snippet = name if after.startswith(b".") else _header(name, key) + "]" * (not after)
            yield _suggestion(name, snippet, key)


def _keys(
    table: Key, before: Places, present: Container[Route], after: bytes, quote: str
) -> Iterator[Suggestion]:
    is_whole = not after.startswith((b"=", b"."))
    for name, key in table.keys().items():
        route = (*before.route, name)
        if key.value and route not in present:
            yield _suggestion(name, f"{name} = {key.value}" if is_whole else name, key, quote)
        elif _is_wanted_table(key, route, present) and before.is_between_statements and not after:
            # The keys above it are names of the author's own, so they may need quotes.
            above = "".join(f"{_key_text(str(each))}." for each in before.route)
            yield _suggestion(name, f"[{above}{_header(name, key)}]", key, quote)
    if is_whole and (named := table.named) and named.value:
        snippet = f'"${{1:{named.example}}}" = {named.value.replace("$0", "$2")}'
        yield _suggestion(named.example, snippet, named, quote)._replace(opens_more=False)


def _is_wanted_table(key: Key, route: Route, present: Container[Route]) -> bool:
    is_repeatable = bool(key.named and not key.named.value)
    has_keys = not key.value and bool(key.named or key.keys())
    return has_keys and (is_repeatable or route not in present)


def _header(name: str, key: Key) -> str:
    return f"{name}.${{1:{key.named.example}}}" if key.named and not key.named.value else name


def _key_text(name: str) -> str:
    is_bare = name.isascii() and name.replace("-", "_").isidentifier()
    return name if is_bare else quoted(name)


@lru_cache(maxsize=1024)
def _suggestion(label: str, snippet: str, key: Key, quote: str = "") -> Suggestion:
    text = with_defaults(snippet)
    opens_more = "$0" in snippet and bool(key.choices())
    return Suggestion(
        label,
        text,
        "field",
        note=partial(Note, key.doc),
        snippet=snippet if snippet != text else None,
        filter_text=quote + label,
        opens_more=opens_more,
    )
