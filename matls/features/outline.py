"""A file's outline."""

from __future__ import annotations

from collections.abc import Sequence

from matls.core.answers import OutlineItem
from matls.core.text import Span, printable, shortened
from matls.formats.base import Kind
from matls.formats.base.keyed import KeyedKind
from matls.shapes.policy import shown
from matls.syntax.tree import Node
from matls.syntax.values import Faulty
from matls.workspace.file import File

_DEEPEST_LEVEL = 8
_TITLE_KEYS = ("name", "id", "type")


def outline_of(file: File, kind: Kind) -> Sequence[OutlineItem]:
    own = kind.outline(file)
    if own or not isinstance(kind, KeyedKind):
        return own
    document, _ = kind.parse(file)
    return _items(document.root, _DEEPEST_LEVEL) if document.root else ()


def _items(container: Node, depth: int) -> list[OutlineItem]:
    """Members, and the elements that are objects: a list of numbers is not worth unfolding."""
    items = []
    for step, node in container.steps() if depth else ():
        value = node.value
        if isinstance(step, int) and not isinstance(value, dict):
            continue
        titles = (value.get(key) for key in _TITLE_KEYS) if isinstance(step, int) else [step]
        name = next(
            (each for each in titles if isinstance(each, str) and each.strip()), f"[{step}]"
        )
        detail = "" if isinstance(value, dict | list | Faulty) else shown(value)
        selection = node.key_span or Span(node.start, node.start)
        children = _items(node, depth - 1)
        items.append(
            OutlineItem(printable(shortened(name)), "key", node.extent, selection, detail, children)
        )
    return items
