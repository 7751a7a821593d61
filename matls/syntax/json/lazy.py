"""Containers that are known to be sound, whose children are found only when someone asks."""

from __future__ import annotations

import json
from functools import lru_cache

from tree_sitter import Node as Token

from matls.core.text import Span
from matls.syntax import parsers
from matls.syntax.json.document import JsonDocument
from matls.syntax.tree import Node
from matls.syntax.values import Value

_CONTAINERS: dict[str, type] = {"object": dict, "array": list}


class LazyNode(Node):
    __slots__ = ("_data", "_token")

    def __init__(self, token: Token, value: Value, data: bytes) -> None:
        super().__init__(token.start_byte, token.end_byte, value)
        self._token = token
        self._data = data
        del self.children

    def __getattr__(self, name: str) -> list[Node]:
        """Python calls this only while the slot is empty."""
        if name != "children":
            raise AttributeError(name)
        self.children = [self._child(*each) for each in enumerate(self._token.named_children)]
        return self.children

    def _child(self, index: int, token: Token) -> Node:
        if token.type != "pair":
            return _node(token, self.value[index] if self.value else None, self._data)
        name, *_, last = token.children
        written = self._data[name.start_byte : name.end_byte].decode()
        key = json.loads(written) if "\\" in written else written[1:-1]
        node = _node(last, self.value.get(key), self._data)
        node.key, node.key_span = key, Span(name.start_byte, name.end_byte)
        return node


def _node(token: Token, value: Value, data: bytes) -> Node:
    container = _CONTAINERS.get(token.type)
    if container is None:
        return Node(token.start_byte, token.end_byte, value)
    # A shape may have taken the value out, or masked it, since it was read.
    return LazyNode(token, value if type(value) is container else container(), data)


@lru_cache(maxsize=1)
def shared_root(data: bytes) -> Token:
    """Parsing is most of a lazy tree's cost, and one edit may have several readers."""
    return parsers.parse("json", data).root_node


def lazy_tree(data: bytes, value: Value) -> JsonDocument:
    return JsonDocument(data, _node(shared_root(data).children[0], value, data), [])
