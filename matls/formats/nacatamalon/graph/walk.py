"""Follows edges back from the outputs, as the engine does, and infers each node's type."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from matls.core.findings import WARNING, Finding, Fix, change_to
from matls.core.spelling import did_you_mean
from matls.core.text import listed, quoted
from matls.formats.nacatamalon.graph import params, rules
from matls.formats.nacatamalon.graph.evaluation import Fault, check_params, label, result_of
from matls.formats.nacatamalon.graph.model import Edge, Graph, Node
from matls.formats.nacatamalon.graph.nodes import NODES, OUTPUTS, STAGES, NodeType, Signal
from matls.formats.nacatamalon.graph.sizes import Mismatch, type_name
from matls.syntax.values import Value
from matls.workspace.file import File

_SYNONYMS = {
    "multiply": "mul",
    "subtract": "sub",
    "divide": "div",
    "lerp": "mix",
    "power": "pow",
    "noise": "simplexNoise",
    "voronoi": "cellularNoise",
    "color": "const.color",
    "float": "const.float",
    "output": "output.color",
}


class Walk:
    """`signals` has each node's result, or None after a fault, which then has no echo.

    `reached` are the nodes that an output depends on, as first met. The faults of the other nodes
    are warnings. `blamed` are the ids of the nodes that have a finding.
    """

    def __init__(self, graph: Graph, file: File) -> None:
        self._graph = graph
        self._file = file
        self.family = "mesh3d" if graph.is_model else "sprite2d"
        self.signals: dict[str, Signal | None] = {}
        self.values: dict[str, dict[str, Value]] = {}
        self.findings: list[Finding] = []
        self.blamed: set[str] = set()
        self._loops: set[Edge] = set()
        self._is_loose = False
        roots = [
            node
            for output in (OUTPUTS if graph.is_model else OUTPUTS[:1])
            for node in graph.by_id.values()
            if node.type == output and graph.edges_into(node)
        ]
        self.is_empty = all(root.type == "output.carry" for root in roots)
        self._evaluate(roots)
        self.reached = [graph.by_id[id] for id in self.signals]
        if not self.is_empty:
            self._check_stages(roots)
        self._is_loose = True
        self._evaluate(node for node in graph.nodes if node.id and node.type not in OUTPUTS)

    def upstream(self, roots: Iterable[Node], seen: set[str]) -> Iterator[Node]:
        """Each node not yet `seen`, after its inputs. Notes the edges that close a loop."""
        graph, open_ids = self._graph, set()
        for root in roots:
            path = [] if root.id in seen else [(root, iter(graph.edges_into(root)))]
            while path:
                node, edges = path[-1]
                seen.add(node.id)
                open_ids.add(node.id)
                edge = next(edges, None)
                if edge is None:
                    open_ids.remove(path.pop()[0].id)
                    yield node
                elif edge.source in open_ids:
                    self._loops.add(edge)
                elif edge.source not in seen:
                    source = graph.by_id[edge.source]
                    # An edge out of an output node is a fault in itself, and leads no further.
                    if source.type not in OUTPUTS:
                        path.append((source, iter(graph.edges_into(source))))

    def _evaluate(self, roots: Iterable[Node]) -> None:
        for node in self.upstream(roots, set(self.signals)):
            self.signals[node.id] = None
            if node.known is None:
                self._report(node, self._unknown_type(node))
                continue
            values = self.values[node.id] = params.settled(node.known.params, node.params)
            inputs = self._inputs(node, node.known)
            try:
                check_params(node, values, self.family)
                if inputs is not None:
                    self.signals[node.id] = result_of(node, node.known, values, inputs)
            except Fault as fault:
                self._report(node, fault.finding, is_late=fault.is_late)
            except Mismatch as mismatch:
                finding = Finding(rules.NODE_TYPE_MISMATCH, None, f"{label(node)}: {mismatch}")
                edge = self._graph.wires.get((node.id, mismatch.port))
                finding.where = edge.at("in") if edge and not self._is_loose else node.at("type")
                self._report(node, finding, is_late=mismatch.is_late)

    def _report(self, node: Node, finding: Finding, *, is_late: bool = False) -> None:
        # What feeds only the carry of an empty graph is read, but never compiled.
        if self._is_loose or (is_late and self.is_empty):
            finding.severity = WARNING
            finding.message += " (no error yet, as no output depends on it)"
        self.findings.append(finding)
        self.blamed.add(node.id)

    def _unknown_type(self, node: Node) -> Finding:
        guess = _SYNONYMS.get(node.type.lower()) or self._file.nearest(node.type, NODES)
        message = f"unknown node type {quoted(node.type)}{did_you_mean(guess)}"
        return Finding(rules.UNKNOWN_NODE_TYPE, node.at("type"), message, fixes=fixes_for(guess))

    def _inputs(self, node: Node, known: NodeType) -> dict[str, Signal] | None:
        edges = {edge.port: edge for edge in self._graph.edges_into(node)}
        unwired = [port for port, default in known.inputs.items() if not (default or port in edges)]
        if unwired:
            message = f"{label(node)} needs an edge into {listed(map(quoted, unwired), 'and')}"
            self._report(node, Finding(rules.UNWIRED_INPUT, node.at("type"), message))
        inputs = {
            port: signal
            for port, default in known.inputs.items()
            if (signal := self._along(edges[port], node) if port in edges else default)
        }
        return inputs if len(inputs) == len(known.inputs) else None

    def _along(self, edge: Edge, node: Node) -> Signal | None:
        source, signal = self._graph.by_id[edge.source], self.signals.get(edge.source)
        if edge in self._loops:
            message = f"this edge closes a loop: {quoted(source.id)} depends on its own result"
            fixes = [edge.removal()]
            self._report(node, Finding(rules.GRAPH_CYCLE, edge.at("from"), message, fixes=fixes))
            return None
        if source.known is None:
            return None
        outputs = source.known.outputs[: signal.size if signal else None]
        if edge.out not in outputs:
            self._report(node, self._unknown_output(edge, source, outputs, signal))
            return None
        if signal is None or source.type != "split":
            return signal
        return Signal(1, signal.constant and (signal.constant[outputs.index(edge.out)],))

    def _unknown_output(
        self, edge: Edge, source: Node, outputs: tuple[str, ...], signal: Signal | None
    ) -> Finding:
        message = f"{label(source)} has no output {quoted(edge.out)}"
        if source.type == "split" and signal:
            message += f", as it splits a {type_name(signal.size)}"
        message += f"; it has {listed(map(quoted, outputs), 'and') if outputs else 'none'}"
        colours = dict(zip("rgba", outputs, strict=False))
        guess = outputs[0] if len(outputs) == 1 else colours.get(edge.out)
        return Finding(rules.UNKNOWN_OUTPUT, edge.at("out"), message, fixes=fixes_for(guess))

    def _check_stages(self, roots: list[Node]) -> None:
        misplaced: dict[str, tuple[Node, str]] = {}
        for root in roots:
            stage = "V" if root.type != "output.color" else "F" if self._graph.is_model else "S"
            for node in self.upstream([root], set()):
                if node.known and stage not in node.known.stages:
                    places = listed(STAGES[each] for each in node.known.stages)
                    message = (
                        f"{label(node)} exists only for {places}, but it feeds {STAGES[stage]}"
                    )
                    misplaced.setdefault(node.id, (node, message))
        for node, message in misplaced.values():
            self._report(node, Finding(rules.WRONG_STAGE, node.at("type"), message))


def fixes_for(guess: str | None) -> list[Fix]:
    return [change_to(guess)] if guess else []
