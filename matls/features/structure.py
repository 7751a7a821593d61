"""A file's outline, its layout and its colours."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from matls.answers import Heading, Rgba
from matls.findings import Splice
from matls.formats.base import Kind
from matls.formats.base.keyed import KeyedKind
from matls.shapes import Swatch, walk
from matls.shapes.style import shown
from matls.syntax.tree import Node
from matls.syntax.values import Faulty
from matls.text import Span, printable, shortened
from matls.workspace.file import File

_DEEPEST_HEADING = 8
_TITLE_KEYS = ("name", "id", "type")


class Colour(NamedTuple):
    span: Span
    rgba: Rgba
    swatch: Swatch


def outline(file: File, kind: Kind) -> Sequence[Heading]:
    own = kind.outline(file)
    if own or not isinstance(kind, KeyedKind):
        return own
    document, _ = kind.parse(file)
    return _headings(document.root, _DEEPEST_HEADING) if document.root else ()


def _headings(container: Node, depth: int) -> list[Heading]:
    """Members, and the elements that are objects: a list of numbers is not worth unfolding."""
    headings = []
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
        children = _headings(node, depth - 1)
        headings.append(
            Heading(printable(shortened(name)), "key", node.extent, selection, detail, children)
        )
    return headings


def layout(file: File, kind: Kind, indent: str) -> Sequence[Splice]:
    """Formatting, which changes white space alone."""
    return kind.syntax.layout(file.read(), indent) if isinstance(kind, KeyedKind) else ()


def colours(file: File, kind: Kind) -> list[Colour]:
    if not isinstance(kind, KeyedKind):
        return []
    document, root = kind.parse(file)
    return [
        Colour(node.span, rgba, shape.swatch)
        for shape, site in walk.visit(kind.shape_of(file), root, kind.style.folds_keys)
        if shape.swatch
        and (rgba := shape.swatch.read(site.value))
        and (node := document.find(site.route))
    ]
