"""A parsed JSON file, and the edits that keep its commas right."""

from __future__ import annotations

import json
import re
from bisect import bisect_left
from collections.abc import Sequence

from matls.core.findings import TextEdit
from matls.core.text import Span
from matls.syntax.tree import Document, Node

_BLANKS = b" \t\r\n"


class JsonDocument(Document):
    def opening(self, container: Node) -> Span:
        if container.children is None:
            return container.span
        return Span(container.start, container.start + 1)

    def removal(self, container: Node, child: Node) -> Sequence[TextEdit]:
        start, end = child.extent
        comma = re.compile(rb"\s*,\s*").match(self.data, end)
        siblings = container.children or []
        index = bisect_left(siblings, child.end, key=lambda each: each.end)
        gap = self.data[siblings[index - 1].end if index else container.start : start]
        own = self._comma_after(end)
        if b"/" in gap or (own and (not comma or len(siblings) == 1)):
            # Comments stay, and so must the line ends that close them.
            if index and not own and child is siblings[-1]:
                own = self._comma_after(siblings[index - 1].end)
            return [TextEdit(span, "") for span in sorted(filter(None, [Span(start, end), own]))]
        if comma and child is not siblings[-1]:
            return [TextEdit(Span(start, comma.end()), "")]
        start = self._before_blanks(start)
        if child is siblings[-1] and self.data[start - 1 : start] == b",":
            start -= 1
        return [TextEdit(Span(start, end), "")]

    def insertion(self, container: Node, key: str | None, literal: str) -> Sequence[TextEdit]:
        member = literal if key is None else f"{json.dumps(key, ensure_ascii=False)}: {literal}"
        if not container.children:
            return [TextEdit(Span(container.start + 1, container.start + 1), member)]
        start, end = container.children[-1].extent
        return [TextEdit(Span(end, end), self._separator(start) + member)]

    def insertion_before(self, element: Node, literal: str) -> Sequence[TextEdit]:
        start = element.start
        return [TextEdit(Span(start, start), literal + self._separator(start))]

    def _separator(self, start: int) -> str:
        """A comma, and the line break that comes before the child at `start`, if one does."""
        gap = self.data[self._before_blanks(start) : start].decode()
        line_break = re.search(r"\r?\n[ \t]*\Z", gap)
        return f",{line_break[0] if line_break else ' '}"

    def _comma_after(self, offset: int) -> Span | None:
        match = re.compile(rb"(?:\s|//[^\r\n]*+|/\*(?s:.*?)\*/)*+(,)").match(self.data, offset)
        return Span(*match.span(1)) if match else None

    def _before_blanks(self, offset: int) -> int:
        while offset and self.data[offset - 1] in _BLANKS:
            offset -= 1
        return offset
