"""A parsed TML file, and the edits that keep its lines whole."""

from __future__ import annotations

import re
from collections.abc import Sequence

from matls.core.findings import Place, TextEdit
from matls.core.text import Span, byte_order_mark
from matls.syntax.tree import Document, Node

_LINE_END = re.compile(rb"\r\n?|\n|\Z")
_LOOK_BACK = 256


def line_start(data: bytes, offset: int) -> int:
    # Looks back in steps, lest a file with no CR be searched from its start for every line.
    for end in range(offset, 0, -_LOOK_BACK):
        start = max(end - _LOOK_BACK, 0)
        found = max(data.rfind(b"\n", start, end), data.rfind(b"\r", start, end))
        if found >= 0:
            return found + 1
    return min(len(byte_order_mark(data)), offset)


def line_break(data: bytes, offset: int) -> Span:
    """The next line end; an empty span at the end of the text."""
    found = _LINE_END.search(data, offset)
    assert found is not None
    return Span(*found.span())


class TmlDocument(Document):
    def span_of(self, place: Place) -> Span:
        node = self.find(place.route)
        return self.opening(node) if node and node.children is not None else super().span_of(place)

    def opening(self, container: Node) -> Span:
        if container is self.root:
            return Span(0, 0)
        return container.key_span or Span(container.start, container.start + 1)

    def removal(self, container: Node, child: Node) -> Sequence[TextEdit]:
        """Whole lines go. The entry on the line of a `-` has no line of its own, and stays."""
        start = line_start(self.data, child.extent.start)
        if self.data[start : child.extent.start].strip():
            return ()
        return [TextEdit(Span(start, line_break(self.data, child.end).end), "")]

    def insertion(self, container: Node, key: str | None, literal: str) -> Sequence[TextEdit]:
        """The member goes on the line after the container's own."""
        if key is None:
            return ()
        opening = self.opening(container)
        first = container.children[0] if container.children and not container.key else None
        end = line_break(self.data, first.end if first else opening.end).start
        unit = re.search(rb"[\r\n]( ++)[^#\r\n]", self.data)
        indent = (
            opening.start - line_start(self.data, opening.start) + len(unit[1] if unit else "  ")
        )
        newline = self.data[slice(*line_break(self.data, 0))].decode() or "\n"
        return [TextEdit(Span(end, end), f"{newline}{' ' * indent}{key}: {literal}")]
