"""Suggests keys, values and names."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from matls.check.checker import Checker
from matls.config import CONFIG_NAME
from matls.core.answers import Completions, Note, Suggestion, to_hex, with_defaults
from matls.core.text import Span, byte_order_mark, counted, printable, quoted
from matls.features.items import whole_items
from matls.features.notes import field_note, name_note
from matls.features.palette import palette
from matls.formats.base import Kind, Lookalike
from matls.formats.base.keyed import KeyedKind
from matls.shapes import Field, Shape, ValueContext, walk
from matls.shapes.folding import folded
from matls.shapes.policy import shown
from matls.syntax.tree import CompletionContext
from matls.workspace.disk import Unreadable
from matls.workspace.file import File

# A longer list is cut to those that match what is typed, and asked for again at the next key.
MOST_ITEMS = 80
# Nobody scrolls through the codes, and each one that is sent costs time.
_MOST_RULES = 30


def complete(checker: Checker, path: str, offset: int) -> Completions | None:
    if os.path.basename(path) == CONFIG_NAME:
        return _in_config(checker, path, offset)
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
    return own if own or not isinstance(kind, KeyedKind) else _keyed(checker, file, kind, offset)


def _in_config(checker: Checker, path: str, offset: int) -> Completions | None:
    from matls.config import editing

    try:
        found = editing.complete(checker.workspace.read(path), offset)
    except Unreadable:
        return None
    if found is None or not found[0].items:
        return None
    items = {each.label: each for each in found[0].items}
    labels, incomplete = best(items, found[1], len(items))
    offered = [items[each] for each in labels[:_MOST_RULES]]
    return Completions(found[0].span, offered, incomplete or len(offered) < len(labels))


def _starters(file: File, kind: Kind) -> Iterator[Suggestion]:
    for label, snippet in kind.starters(file).items():
        yield Suggestion(label, with_defaults(snippet), "snippet", "a new file", snippet=snippet)


def _keyed(checker: Checker, file: File, kind: KeyedKind, offset: int) -> Completions | None:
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
    whole = list(islice(whole_items(file, kind, cursor), MOST_ITEMS))
    if cursor.wants_key:
        items = list(_keys(shape, context, cursor, kind.policy.folds_keys))
        # What is typed next may make a key match by another word for it.
        incomplete = any(len(_words_for(field)) > 1 for field in shape.fields(context))
    else:
        items, incomplete = _values(shape, context, cursor)
        if not (items or shape.namespace):
            items = [
                *_default(kind, context, cursor),
                *_colours(checker, kind, shape, context, cursor),
            ]
            items = list({each.text: each for each in reversed(items)}.values())[::-1]
    items = whole + items
    return Completions(cursor.span, items, incomplete, cursor.also) if items or incomplete else None


def _keys(
    shape: Shape, context: ValueContext, cursor: CompletionContext, folds_keys: bool
) -> Iterator[Suggestion]:
    keys = context.value if isinstance(context.value, dict) else ()
    present, typed = {folded(key) if folds_keys else key for key in keys}, cursor.typed.lower()
    for field in sorted(shape.fields(context), key=lambda field: not field.required):
        if field.name not in present:
            text, snippet = cursor.write_key(field.name, field.shape.blank)
            label, note = printable(field.name), partial(field_note, field)
            word = next((each for each in _words_for(field) if each.startswith(typed)), label)
            detail = f"not {word}" if word not in label else "required" if field.required else ""
            filter_text = cursor.filter_text(word)
            yield Suggestion(label, text, "key", detail, note, snippet, filter_text, ":" in text)


def _words_for(field: Field) -> list[str]:
    """Its name, that name from each of its later words on, and other tools' names for it."""
    words = printable(field.name).split("_")
    return [*("_".join(words[start:]) for start in range(len(words))), *field.mistaken_for]


def _default(kind: KeyedKind, context: ValueContext, cursor: CompletionContext) -> list[Suggestion]:
    root, folds_keys = ValueContext(context.file, cursor.root), kind.policy.folds_keys
    parent = walk.follow(kind.shape_of(context.file), root, cursor.route[:-1], folds_keys)
    field = walk.field_for(parent[0], str(context.step), folds_keys) if parent else None
    if field is None or field.default is None:
        return []
    if re.fullmatch(r"-?\d[\w.]*|\[[-\d., ]+\]", field.default):
        return [_literal(cursor, field.default, "the default")]
    is_colour = field.shape.swatch and field.shape.swatch.read(field.default)
    return [_literal(cursor, quoted(field.default), "the default")] if is_colour else []


def _colours(
    checker: Checker,
    kind: KeyedKind,
    shape: Shape,
    context: ValueContext,
    cursor: CompletionContext,
) -> Iterator[Suggestion]:
    for rgba, uses in palette(checker, context.file, kind) if shape.swatch else ():
        assert shape.swatch
        text = _literal(cursor, shape.swatch.write(rgba), f"used {counted(uses, 'time')} nearby")
        # Editors paint the item from a note that is just a colour.
        note = Note("#" + to_hex(rgba[:3]))
        yield text._replace(icon="colour", note=note)


def _literal(cursor: CompletionContext, text: str, detail: str) -> Suggestion:
    label = text.strip('"')
    filter_text = cursor.filter_text(label)
    return Suggestion(label, cursor.write_literal(text), "value", detail, filter_text=filter_text)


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
