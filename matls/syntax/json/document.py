"""A parsed JSON file, and the edits that keep its commas right."""

from __future__ import annotations

import json
import re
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
        gap = self.data[self._before_blanks(start) : start].decode()
        line_break = re.search(r"\r?\n[ \t]*\Z", gap)
        return [TextEdit(Span(end, end), f",{line_break[0] if line_break else ' '}{member}")]

    def _before_blanks(self, offset: int) -> int:
        while offset and self.data[offset - 1] in _BLANKS:
            offset -= 1
        return offset
