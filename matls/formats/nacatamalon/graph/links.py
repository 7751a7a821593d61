"""The rules that the engine applies to every node and edge, connected or not."""

from __future__ import annotations

from collections.abc import Iterator

from matls.core.findings import ERROR, Finding, Related
from matls.core.text import quoted
from matls.formats.nacatamalon.examples import graph, rule
from matls.formats.nacatamalon.graph.editing import NODE_IDS
from matls.formats.nacatamalon.graph.model import Graph, Node
from matls.formats.nacatamalon.graph.nodes import OUTPUTS
from matls.formats.nacatamalon.graph.rules import PLAIN
from matls.workspace.file import File
from matls.workspace.names import missing_name

DUPLICATE_NODE = rule(
    "duplicate-node",
    ERROR,
    "Two nodes of a graph have one id, or are the same output.",
    bad=graph("s surface", "s time", edges="s>out.color"),
    good=PLAIN,
)
MISSING_NODE = rule(
    "missing-node",
    ERROR,
    "An edge names a node that the graph does not have, whether or not it leads to an output.",
    bad=graph("s surface", edges="gone>out.color"),
    good=PLAIN,
)
INPUT_WIRED_TWICE = rule(
    "input-wired-twice",
    ERROR,
    "An input takes one edge. To use two values, put a node such as `add` or `mix` between.",
    bad=graph("s surface", "c const.color", edges="s>out.color c>out.color"),
    good=graph("s surface", "c const.color", "m mul", edges="s>m.a c>m.b m>out.color"),
)


def link_faults(graph: Graph, file: File) -> Iterator[Finding]:
    yield from _repeated_nodes(graph)
    # An edge may well mean the node whose id is faulty.
    knows_every_id = all(node.id for node in graph.nodes)
    missing = set()
    for edge in graph.edges:
        for key, id in (("from", edge.source), ("to", edge.to)):
            if id and id not in graph.by_id and id not in missing and knows_every_id:
                missing.add(id)
                yield missing_name(MISSING_NODE, edge.at(key), NODE_IDS, file, id)
        first = graph.wires[edge.to, edge.port]
        if first is not edge and edge.to and edge.port:
            message = f"the input {quoted(edge.port)} of {quoted(edge.to)} already has an edge"
            related = [Related("the other edge", first.at("in"))]
            fixes = [edge.removal(), first.removal("Remove the other edge")]
            yield Finding(INPUT_WIRED_TWICE, edge.at("in"), message, related=related, fixes=fixes)


def _repeated_nodes(graph: Graph) -> Iterator[Finding]:
    outputs: dict[str, Node] = {}
    for node in graph.nodes:
        first = graph.by_id.get(node.id, node)
        if first is not node:
            message = f"another node already has the id {quoted(node.id)}"
            related = [Related("the other node", first.at("id"))]
            yield Finding(DUPLICATE_NODE, node.at("id"), message, related=related)
        elif node.type in (OUTPUTS if graph.is_model else OUTPUTS[:1]):
            first = outputs.setdefault(node.type, node)
            if first is not node:
                message = f"a graph can have only one {node.type}"
                related = [Related("the other one", first.at("type"))]
                yield Finding(DUPLICATE_NODE, node.at("type"), message, related=related)
