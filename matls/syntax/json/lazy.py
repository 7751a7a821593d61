"""The nodes of sound text, which are made only when someone asks for them."""

from __future__ import annotations

import json
from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

from tree_sitter import Node as Token

from matls.core.text import Span
from matls.syntax import parsers
from matls.syntax.json.skimming import Run
from matls.syntax.tree import Node
from matls.syntax.values import Value

_CONTAINERS: dict[str, type] = {"object": dict, "array": list}


class Elements(Sequence[Node]):
    """A list's children, of which some are still runs of plain values."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._parts: list[Run | Sequence[Node]] = []
        self._firsts: list[int] = []
        self._starts: list[int] = []
        self._length = 0

    def append(self, part: Node | Run) -> None:
        self._parts.append(part if isinstance(part, Run) else [part])
        self._firsts.append(self._length)
        self._starts.append(part.start)
        self._length += len(part.values) if isinstance(part, Run) else 1

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        index = range(self._length)[index]
        if isinstance(index, range):
            return [self[each] for each in index]
        number = bisect_right(self._firsts, index) - 1
        return self._nodes(number)[index - self._firsts[number]]

    def near(self, offset: int) -> range:
        """The indexes of the only elements that may touch the offset."""
        number = max(bisect_right(self._starts, offset) - 1, 0)
        return range(self._firsts[number], self._firsts[number] + len(self._nodes(number)))

    def _nodes(self, number: int) -> Sequence[Node]:
        part = self._parts[number]
        if isinstance(part, Run):
            text = b"[%b]" % self._data[part.start : part.end]
            token = parsers.parse("json", text).root_node.children[0]
            part = _LazyNode(token, part.values, text, part.start - 1).children or ()
            self._parts[number] = part
        return part


class _LazyNode(Node):
    """`token` is in `text`, which stands `shift` bytes into the file."""

    __slots__ = ("_shift", "_text", "_token")

    def __init__(self, token: Token, value: Value, text: bytes, shift: int) -> None:
        super().__init__(token.start_byte + shift, token.end_byte + shift, value)
        self._token = token
        self._text = text
        self._shift = shift
        del self.children

    def __getattr__(self, name: str) -> list[Node]:
        """Python calls this only while the slot is empty."""
        if name != "children":
            raise AttributeError(name)
        children = self.children = [
            self._child(*each) for each in enumerate(self._token.named_children)
        ]
        return children

    def _child(self, index: int, token: Token) -> Node:
        if token.type != "pair":
            return self._node(token, self.value[index] if self.value else None)
        name, *_, last = token.children
        written = self._text[name.start_byte : name.end_byte].decode()
        key = json.loads(written) if "\\" in written else written[1:-1]
        # Where keys fold, a shape has moved the value to its key's usual spelling.
        node = self._node(last, self.value.get(key, self.value.get(key.casefold())))
        node.key, node.key_span = (
            key,
            Span(name.start_byte + self._shift, name.end_byte + self._shift),
        )
        return node

    def _node(self, token: Token, value: Value) -> Node:
        container = _CONTAINERS.get(token.type)
        if container is None:
            return Node(token.start_byte + self._shift, token.end_byte + self._shift, value)
        # A shape may have taken the value out, or masked it, since it was read.
        value = value if type(value) is container else container()
        return _LazyNode(token, value, self._text, self._shift)
