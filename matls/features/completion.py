"""Suggests keys, values and names."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from matls.check.checker import Checker
from matls.core.answers import Completions, Suggestion, with_defaults
from matls.core.text import Span, byte_order_mark, printable
from matls.features.notes import field_note, name_note
from matls.formats.base import Kind, Lookalike
from matls.formats.base.keyed import KeyedKind
from matls.shapes import Shape, ValueContext, walk
from matls.shapes.folding import folded
from matls.shapes.policy import shown
from matls.syntax.tree import CompletionContext
from matls.workspace.disk import Unreadable
from matls.workspace.file import File

# A longer list is cut to those that match what is typed, and asked for again at the next key.
MOST_ITEMS = 80


def complete(checker: Checker, path: str, offset: int) -> Completions | None:
    recognised = checker.recognise(path, named=True)
    kind = recognised and (
        recognised.kind.may_become if isinstance(recognised.kind, Lookalike) else recognised.kind
    )
    if recognised is None or kind is None or kind.is_binary:
        return None
    file = recognised.file
    try:
        data = file.read()
    except Unreadable:
        return None
    start = len(byte_order_mark(data))
    if not data[start:].strip() and (starters := list(_starters(file, kind))):
        return Completions(Span(offset, offset), starters)
    own = kind.complete(file, offset)
    return own if own or not isinstance(kind, KeyedKind) else _keyed(file, kind, offset)


def _starters(file: File, kind: Kind) -> Iterator[Suggestion]:
    for label, snippet in kind.starters(file).items():
        yield Suggestion(label, with_defaults(snippet), "snippet", "a new file", snippet=snippet)


def _keyed(file: File, kind: KeyedKind, offset: int) -> Completions | None:
    cursor = kind.syntax.completion_context(file.read(), offset)
    if cursor is None:
        return None
    file.value = cursor.root
    found = walk.follow(
        kind.shape_of(file), ValueContext(file, cursor.root), cursor.route, kind.policy.folds_keys
    )
    if found is None:
        return None
    shape, context = found
    if cursor.wants_key:
        items = list(_keys(shape, context, cursor, kind.policy.folds_keys))
        return Completions(cursor.span, items, also=cursor.also) if items else None
    items, incomplete = _values(shape, context, cursor)
    return Completions(cursor.span, items, incomplete, cursor.also) if items or incomplete else None


def _keys(
    shape: Shape, context: ValueContext, cursor: CompletionContext, folds_keys: bool
) -> Iterator[Suggestion]:
    keys = context.value if isinstance(context.value, dict) else ()
    present = {folded(key) if folds_keys else key for key in keys}
    for field in sorted(shape.fields(context), key=lambda field: not field.required):
        if field.name not in present:
            text, snippet = cursor.write_key(field.name, field.shape.blank)
            detail = "required" if field.required else ""
            label, note = printable(field.name), partial(field_note, field)
            yield Suggestion(label, text, "key", detail, note, snippet, cursor.filter_text(label))


def _values(
    shape: Shape, context: ValueContext, cursor: CompletionContext
) -> tuple[list[Suggestion], bool]:
    candidates = list(shape.candidates(context))
    namespace = shape.namespace
    if candidates or namespace is None or shape.defines:
        labelled = {
            candidate.label or _label(candidate.value): candidate for candidate in candidates
        }
        labels, incomplete = best(labelled, cursor.typed, len(labelled))
        return [
            Suggestion(
                label,
                cursor.write_value(candidate.value),
                namespace.icon if namespace else "value",
                candidate.detail,
                candidate.note
                or (
                    partial(name_note, context.file, namespace, candidate.value)
                    if namespace
                    else None
                ),
                filter_text=cursor.filter_text(label),
            )
            for label in labels
            for candidate in [labelled[label]]
        ], incomplete
    known = namespace.names(context.file) or ()
    names, incomplete = best(known, cursor.typed, len(known))
    return [
        Suggestion(
            printable(name),
            cursor.write_value(name),
            namespace.icon,
            namespace.detail(context.file, name),
            partial(name_note, context.file, namespace, name),
            filter_text=cursor.filter_text(name),
        )
        for name in names
    ], incomplete


def _label(value: object) -> str:
    return printable(value) if isinstance(value, str) else shown(value)


def best(names: Iterable[str], typed: str, count: int) -> tuple[list[str], bool]:
    """A short list whole; of a long one, those that match best. Also, whether it was cut."""
    if count <= MOST_ITEMS:
        return list(names), False
    typed = typed.lower()
    chosen = dict.fromkeys(islice((each for each in names if each.startswith(typed)), MOST_ITEMS))
    if len(chosen) < MOST_ITEMS:
        chosen |= dict.fromkeys(
            islice((each for each in names if typed in each.lower()), MOST_ITEMS)
        )
    if not chosen:
        # The typed letters in order, as editors match.
        scattered = re.compile("".join(f"[^{each}]*+{each}" for each in map(re.escape, typed[:40])))
        chosen = dict.fromkeys(islice(filter(scattered.match, names), MOST_ITEMS))
    return list(chosen)[:MOST_ITEMS], True
