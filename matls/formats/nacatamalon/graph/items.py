"""The whole nodes and edges that completion offers, and the types shown beside nodes."""

from __future__ import annotations

from collections.abc import Iterator

from matls.formats.nacatamalon.graph.editing import summary, type_candidates
from matls.formats.nacatamalon.graph.model import graph_of
from matls.formats.nacatamalon.graph.nodes import NODES, Signal
from matls.formats.nacatamalon.graph.sizes import type_name
from matls.formats.nacatamalon.graph.walk import Walk
from matls.shapes import ValueContext, WholeItem
from matls.shapes.samples import unused_name
from matls.syntax.values import text_of
from matls.workspace.file import File

_ROW_HEIGHT = 120


def whole_nodes(context: ValueContext) -> Iterator[WholeItem]:
    graph = graph_of(context.file)
    for type in (each.value for each in type_candidates(context)):
        known = NODES[type]
        if type.startswith("output.") and any(each.known is known for each in graph.nodes):
            continue  # A graph has each output once.
        members = {"id": unused_name(type.rpartition(".")[2], graph.by_id), "type": type}
        members["pos"] = [0, _ROW_HEIGHT * len(graph.nodes)]
        if known.params:
            members["params"] = {name: each.default for name, each in known.params.items()}
        yield WholeItem(type, members, summary(known), ("type", "pos"))


def whole_edges(context: ValueContext) -> Iterator[WholeItem]:
    """Into each free input, from each other node; those that lead nowhere yet come first."""
    graph = graph_of(context.file)
    nodes = [each for each in reversed(graph.by_id.values()) if each.known]
    wired = {edge.source for edge in graph.edges}
    for source in sorted(nodes, key=lambda node: node.id in wired):
        for target in (each for each in nodes if each is not source):
            assert source.known
            assert target.known
            for port in (p for p in target.known.inputs if (target.id, p) not in graph.wires):
                for out in source.known.outputs:
                    start = source.id if out == "value" else f"{source.id}.{out}"
                    members = {"from": source.id, "out": out, "to": target.id, "in": port}
                    yield WholeItem(f"{start} -> {target.id}.{port}", members, settled=members)


def _signals(file: File) -> dict[str, Signal | None]:
    return dict(Walk(graph_of(file), file).signals)


def inferred_type(context: ValueContext) -> str | None:
    known = NODES.get(text_of(context.value))
    signal = context.file.derived(_signals).get(text_of(context.sibling("id")))
    return type_name(signal.size) if signal and known and known.outputs == ("value",) else None
