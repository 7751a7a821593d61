"""A graph's nodes and edges. The editor builds it from half-typed files, so it trusts nothing."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from matls.core.findings import Fix, Place, Remove, Step, value_at
from matls.formats.nacatamalon.graph.nodes import NODES, NodeType
from matls.syntax.values import Value, text_of
from matls.workspace.file import File


class Node(NamedTuple):
    """`known` is None for a type that the engine does not have."""

    number: int
    id: str
    type: str
    known: NodeType | None
    params: dict[str, Value]

    def at(self, *steps: Step) -> Place:
        return value_at("nodes", self.number, *steps)

    def at_param(self, name: str) -> Place:
        return self.at("params", name) if name in self.params else self.at("type")


class Edge(NamedTuple):
    number: int
    source: str
    out: str
    to: str
    port: str

    def at(self, key: str) -> Place:
        return value_at("edges", self.number, key)

    def removal(self, title: str = "Remove this edge") -> Fix:
        return Fix(title, Remove(("edges", self.number)), on_request=True)


def entries(root: Value, key: str) -> Iterator[tuple[int, dict[str, Value]]]:
    listed = root.get(key) if isinstance(root, dict) else None
    for number, entry in enumerate(listed if isinstance(listed, list) else ()):
        yield number, entry if isinstance(entry, dict) else {}


class Graph:
    """What is absent or not a string is "". `by_id` and `wires` hold the first of any repeats."""

    def __init__(self, root: Value) -> None:
        self.root = root
        self.is_model = isinstance(root, dict) and root.get("target") == "mesh3d"
        self.nodes = []
        for number, entry in entries(root, "nodes"):
            type, params = text_of(entry.get("type")), entry.get("params")
            written = params if isinstance(params, dict) else {}
            self.nodes.append(
                Node(number, text_of(entry.get("id")), type, NODES.get(type), written)
            )
        self.edges = [
            Edge(number, *(text_of(entry.get(key)) for key in ("from", "out", "to", "in")))
            for number, entry in entries(root, "edges")
        ]
        self.by_id = {node.id: node for node in reversed(self.nodes) if node.id}
        self.ids = list(dict.fromkeys(node.id for node in self.nodes if node.id))
        self.wires = {(edge.to, edge.port): edge for edge in reversed(self.edges)}

    def edges_into(self, node: Node) -> list[Edge]:
        """Those into its declared inputs, in the order of the inputs."""
        wires = (
            (self.wires.get((node.id, port)) for port in node.known.inputs) if node.known else ()
        )
        return [edge for edge in wires if edge and edge.source in self.by_id]


def graph_of(file: File) -> Graph:
    return file.derived(_graph)


def _graph(file: File) -> Graph:
    return Graph(file.value)
