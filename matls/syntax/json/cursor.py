"""Finds what the cursor is typing in half-written JSON.

The token under the cursor is swapped for a whole string, and the tree of that copy says what
belongs there. So a quote that is not closed yet cannot swallow the rest of its line.
"""

from __future__ import annotations

import re
from collections.abc import Mapping

from matls.core.answers import as_snippet
from matls.core.findings import Route, Step, TextEdit
from matls.core.text import Span
from matls.syntax.tree import CompletionContext, Node, Syntax
from matls.syntax.values import UNKNOWN, Value

_STAND_IN = b'"\x7fcursor"'
_WORD = rb'[^\s"{}\[\]:,]'
_TOKEN = re.compile(
    rb'(?P<string>"(?:[^"\\]|\\.?)*+(?P<closed>")?)|(?P<comment>//.*|/\*.*?(?:\*/|$))|%s+' % _WORD
)
_REST_OF_WORD = re.compile(_WORD + rb'*+(?P<closed>")?')
_COLON = re.compile(rb"\s*+:")
_NEXT_KEY = re.compile(_WORD + rb'++"\s*+:')


class JsonContext(CompletionContext):
    def __init__(self, syntax: Syntax, span: Span, written: bytes) -> None:
        self._syntax = syntax
        self._quoted = written.startswith(b'"')
        self.span = span
        self.typed = written.removeprefix(b'"').decode(errors="replace")
        self.has_colon = False
        # What parts the new text from its neighbours.
        self.lead = self.comma = ""

    def write_key(self, key: str, blank: Value) -> tuple[str, str | None]:
        name = self.lead + self._syntax.literal(key)
        if self.has_colon:
            return name, None
        escaped = as_snippet(name)
        if isinstance(blank, str | list | dict) and not blank:
            opener, closer = list(self._syntax.literal(blank))
            text = f"{name}: {opener}{closer}{self.comma}"
            return text, f"{escaped}: {opener}$1{closer}{self.comma}"
        return f"{name}: {self.comma}", f"{escaped}: $1{self.comma}"

    def write_value(self, value: Value) -> str:
        return self.write_literal(self._syntax.literal(value))

    def write_literal(self, text: str) -> str:
        return self.lead + text + self.comma

    def write_item(self, members: Mapping[str, str]) -> str | None:
        if self._quoted or self.wants_key:
            return None
        pairs = (
            f"{as_snippet(self._syntax.literal(key))}: {text}" for key, text in members.items()
        )
        return self.write_literal(f"{{ {', '.join(pairs)} \\}}")

    def filter_text(self, label: str) -> str:
        return f'"{label}"' if self._quoted else label


def context_at(syntax: Syntax, data: bytes, offset: int) -> CompletionContext | None:
    span = _token_at(data, offset)
    if span is None:
        return None
    # The line end keeps the stand-in from looking like a token that was cut short.
    copy = data[: span.start] + _STAND_IN + data[span.end :] + b"\n"
    document = syntax.parse(copy)
    trail = document.trail_at(span.start + 1)
    if document.root is None or not trail:
        return None
    route, nodes = tuple(step for step, _ in trail), [document.root, *(each for _, each in trail)]
    # Of members with one key, the one that the cursor is in must be the one that counts.
    for parent, (step, child) in zip(nodes, trail, strict=False):
        parent.value[step] = child.value
    container, node = nodes[-2:]
    cursor = JsonContext(syntax, span, data[span.start : offset])
    cursor.wants_key = node.key_span is not None and node.key_span.start == span.start
    if not cursor.wants_key and node.start != span.start:
        return None
    cursor.root = document.root.value
    cursor.route = route[:-1] if cursor.wants_key else route
    cursor.has_colon = cursor.wants_key and bool(_COLON.match(data, span.end))
    _forget(container, route, cursor.wants_key)
    _place_commas(cursor, copy, container, node, route[-1])
    return cursor


def _forget(container: Node, route: Route, whole_member: bool) -> None:
    if whole_member:
        del container.value[route[-1]]
    else:
        container.value[route[-1]] = UNKNOWN


def _place_commas(
    cursor: JsonContext, copy: bytes, container: Node, node: Node, step: Step
) -> None:
    siblings = container.children or []
    index = (
        step
        if isinstance(step, int)
        else next((n for n, e in enumerate(siblings) if e is node), None)
    )
    if index is None:
        return
    if index + 1 < len(siblings) and b"," not in copy[node.end : siblings[index + 1].extent.start]:
        cursor.comma = ","
    if index and siblings[index - 1].value is not UNKNOWN:
        end = siblings[index - 1].end
        if end == cursor.span.start:
            cursor.lead = ", "  # Editors refuse two edits at one place.
        elif end < cursor.span.start and b"," not in copy[end : node.extent.start]:
            cursor.also = [TextEdit(Span(end, end), ",")]


def _token_at(data: bytes, offset: int) -> Span | None:
    """The text that a suggestion replaces; None inside a comment or after a finished string."""
    start = max(data.rfind(b"\n", 0, offset), data.rfind(b"\r", 0, offset)) + 1
    line_end = re.compile(rb"[\r\n]|\Z").search(data, offset)
    end = line_end.start() if line_end else offset
    for token in _TOKEN.finditer(data, start, end):
        if token.end() < offset:
            continue
        if token.start() > offset:
            break
        if token["comment"]:
            return None
        if token["closed"] and token.start() == offset and _COLON.match(data, token.end()):
            return None  # A new member is meant, and the next one's key is not to be replaced.
        if not token["string"] or token.start() == offset:
            return Span(*token.span()) if token["closed"] or not token["string"] else None
        if token["closed"] and token.end() == offset:
            return None
        rest = _REST_OF_WORD.match(data, offset)
        balanced = all(
            each["closed"] for each in _TOKEN.finditer(data, token.start(), end) if each["string"]
        )
        if rest is None or (balanced and not rest["closed"]):
            return Span(*token.span())
        if rest["closed"] and not balanced and _NEXT_KEY.match(data, rest.end()):
            return None  # That quote opens the next key.
        return Span(token.start(), rest.end())
    return Span(offset, offset)
