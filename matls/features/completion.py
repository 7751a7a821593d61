"""Suggests keys, values and names."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from matls.answers import Completions, Suggestion, with_defaults
from matls.engine import Engine
from matls.features.notes import field_note, name_note
from matls.formats.base import Kind, Lookalike
from matls.formats.base.keyed import KeyedKind
from matls.shapes import Shape, Site, walk
from matls.shapes.folding import folded
from matls.shapes.style import shown
from matls.syntax.tree import Slot
from matls.text import Span, byte_order_mark, printable
from matls.workspace.disk import Unreadable
from matls.workspace.file import File

# A longer list is cut to those that match what is typed, and asked for again at the next key.
MOST_ITEMS = 80


def complete(engine: Engine, path: str, offset: int) -> Completions | None:
    claim = engine.claim(path, named=True)
    kind = claim and (claim[2].may_become if isinstance(claim[2], Lookalike) else claim[2])
    if claim is None or kind is None or kind.is_binary:
        return None
    file = claim[0]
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
    slot = kind.syntax.slot(file.read(), offset)
    if slot is None:
        return None
    file.value = slot.root
    found = walk.follow(
        kind.shape_of(file), Site(file, slot.root), slot.route, kind.style.folds_keys
    )
    if found is None:
        return None
    shape, site = found
    if slot.wants_key:
        items = list(_keys(shape, site, slot, kind.style.folds_keys))
        return Completions(slot.span, items, also=slot.also) if items else None
    items, incomplete = _values(shape, site, slot)
    return Completions(slot.span, items, incomplete, slot.also) if items or incomplete else None


def _keys(shape: Shape, site: Site, slot: Slot, folds_keys: bool) -> Iterator[Suggestion]:
    keys = site.value if isinstance(site.value, dict) else ()
    present = {folded(key) if folds_keys else key for key in keys}
    for field in sorted(shape.fields(site), key=lambda field: not field.required):
        if field.name not in present:
            text, snippet = slot.write_key(field.name, field.shape.blank)
            detail = "required" if field.required else ""
            label, note = printable(field.name), partial(field_note, field)
            yield Suggestion(label, text, "key", detail, note, snippet, slot.filter_text(label))


def _values(shape: Shape, site: Site, slot: Slot) -> tuple[list[Suggestion], bool]:
    offers = list(shape.offers(site))
    namespace = shape.namespace
    if offers or namespace is None or shape.defines:
        labelled = {offer.label or _label(offer.value): offer for offer in offers}
        labels, incomplete = best(labelled, slot.typed, len(labelled))
        return [
            Suggestion(
                label,
                slot.write_value(offer.value),
                namespace.icon if namespace else "value",
                offer.detail,
                offer.note
                or (partial(name_note, site.file, namespace, offer.value) if namespace else None),
                filter_text=slot.filter_text(label),
            )
            for label in labels
            for offer in [labelled[label]]
        ], incomplete
    known = namespace.names(site.file) or ()
    names, incomplete = best(known, slot.typed, len(known))
    return [
        Suggestion(
            printable(name),
            slot.write_value(name),
            namespace.icon,
            namespace.detail(site.file, name),
            partial(name_note, site.file, namespace, name),
            filter_text=slot.filter_text(name),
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
