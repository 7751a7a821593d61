"""All that is said of a graph whose shape is sound: the walk's faults, limits and advice."""

from __future__ import annotations

import json
from collections.abc import Iterator

from matls.core.findings import (
    Finding,
    Fix,
    Place,
    Related,
    Remove,
    Set,
    Where,
    change_key_to,
    value_at,
)
from matls.core.spelling import did_you_mean
from matls.core.text import listed, quoted
from matls.formats.nacatamalon import knobs
from matls.formats.nacatamalon.graph import params, rules
from matls.formats.nacatamalon.graph.evaluation import label
from matls.formats.nacatamalon.graph.model import Edge, Graph, Node
from matls.formats.nacatamalon.graph.nodes import OUTPUTS, NodeType
from matls.formats.nacatamalon.graph.walk import Walk, fixes_for
from matls.shapes.policy import shown
from matls.syntax.values import Value
from matls.workspace.file import File

_WANTED = {
    "number": "a finite number",
    "text": "a string that is not empty",
    "knob type": listed(knobs.TYPES),
}


def meaning_faults(graph: Graph, file: File) -> Iterator[Finding]:
    walk = Walk(graph, file)
    yield from walk.findings
    yield from _knob_faults(walk)
    ignored = [
        edge
        for edge in graph.edges
        if (known := graph.by_id[edge.to].known) is None or edge.port not in known.inputs
    ]
    yield from (each for edge in ignored if (each := _unknown_input(graph, edge, file)))
    yield from _unused(graph, walk, ignored)
    for node in graph.nodes:
        if node.known and node.params:
            yield from _odd_params(node, node.known, file)


def _knob_faults(walk: Walk) -> Iterator[Finding]:
    firsts: dict[str, Node] = {}
    placed: dict[str, tuple[str, Where]] = {}
    maps: dict[str, Where] = {}
    for node in walk.reached:
        values = walk.values.get(node.id, {})
        if node.type == "mapSample":
            maps.setdefault(values["name"], node.at_param("name"))
        elif node.type == "uniform" and node.id not in walk.blamed:
            name = values["name"]
            first = firsts.setdefault(name, node)
            placed.setdefault(name, (values["type"], node.at_param("name")))
            if finding := _disagreement(first, walk.values[first.id], node, values):
                yield finding
    if not walk.is_empty:
        yield from knobs.limit_faults(walk.family, placed, list(maps.items()))


def _disagreement(
    first: Node, theirs: dict[str, Value], node: Node, ours: dict[str, Value]
) -> Finding | None:
    knob = f"the knob {quoted(ours['name'])}"
    if theirs["type"] != ours["type"]:
        rule, param = rules.BAD_PARAM, "type"
        message = f"{knob} is {ours['type']} here, but {theirs['type']} in {quoted(first.id)}"
    elif theirs["value"] != ours["value"]:
        rule, param = knobs.REPEATED_KNOB, "value"
        message = f"{knob} has another default in {quoted(first.id)}; the last one met wins"
    else:
        return None
    related = [Related("the other node", first.at_param(param))]
    return Finding(rule, node.at_param(param), message, related=related)


def _unknown_input(graph: Graph, edge: Edge, file: File) -> Finding | None:
    node = graph.by_id[edge.to]
    if node.known is None:
        return None
    inputs = node.known.inputs
    free = [port for port in inputs if (node.id, port) not in graph.wires]
    guess = free[0] if len(free) == 1 else file.nearest(edge.port, free)
    message = (
        f"the engine ignores this edge: {label(node)} has no input {quoted(edge.port)};"
        f" it has {listed(map(quoted, inputs), 'and') if inputs else 'none'}"
    )
    return Finding(rules.UNKNOWN_INPUT, edge.at("in"), message, fixes=fixes_for(guess))


def _unused(graph: Graph, walk: Walk, ignored: list[Edge]) -> Iterator[Finding]:
    """What feeds an ignored edge or output is unused by that one mistake, and is left alone."""
    outputs = [node for node in graph.nodes if node.type in OUTPUTS]
    for node in outputs:
        if not graph.is_model and node.type != "output.color":
            message = f"a sprite's graph ignores {node.type}, which is for models"
            yield Finding(rules.UNUSED_NODE, node.at("type"), message)
    if walk.is_empty:
        colour = next((node for node in outputs if node.type == "output.color"), None)
        wanted = "the colour, position or normal" if graph.is_model else "an output.color node"
        message = f"nothing is wired to {wanted}, so the built-in look is kept"
        yield Finding(
            rules.EMPTY_GRAPH, colour.at("type") if colour else value_at("nodes"), message
        )
        return
    unused = {node.id for node in graph.nodes}
    reached = {node.id for node in walk.reached}
    excused = [graph.by_id[edge.source] for edge in ignored if edge.to in reached]
    unused -= {node.id for node in walk.upstream([*outputs, *excused], set())} | walk.blamed
    for node in graph.nodes:
        if node.id in unused:
            message = f"no output depends on {label(node)}, so it has no effect"
            yield Finding(rules.UNUSED_NODE, node.at("id"), message)


def _odd_params(node: Node, known: NodeType, file: File) -> Iterator[Finding]:
    values = params.settled(known.params, node.params)
    # With a type that falls back, the value is cut only as a result.
    has_type = node.params.get("type", "f32") == values.get("type", "f32")
    for name, value in node.params.items():
        param, place = known.params.get(name), node.at("params", name)
        if param is None:
            yield _unknown_param(node, known, name, file)
        elif not params.is_usable(param, value):
            wanted = _WANTED.get(param.sort, "a number, or a list of 2 to 4")
            message = (
                f"found {shown(value)}; want {wanted}; the engine uses {json.dumps(param.default)}"
            )
            same = knobs.type_meant(value) if name == "type" and isinstance(value, str) else None
            yield Finding(
                rules.ODD_PARAM, place, message, fixes=fixes_for(same) or _as_used(param.default)
            )
        elif isinstance(value, list) and len(value) != len(values[name]) and has_type:
            used = ", ".join(f"{each:g}" for each in values[name])
            message = f"has {len(value)} numbers, not {len(values[name])}; the engine uses {used}"
            yield Finding(rules.ODD_PARAM, place, message, fixes=_as_used(list(values[name])))
        elif name == "octaves" and value not in range(1, 9):
            message = f"want a whole number from 1 to 8; the engine uses {max(value // 1, 1):g}"
            yield Finding(rules.ODD_PARAM, place, message)


def _as_used(value: Value) -> list[Fix]:
    return [Fix(f"Change to {json.dumps(value)}", Set(value), on_request=True)]


def _unknown_param(node: Node, known: NodeType, name: str, file: File) -> Finding:
    guess = file.nearest(name, [each for each in known.params if each not in node.params])
    fixes = [change_key_to(guess)] if guess else []
    message = f"{node.type} has no param {quoted(name)}, so the engine ignores it"
    if name in known.inputs:
        message += "; it is an input, so wire a constant into it"
    elif known.params:
        message += did_you_mean(guess) or f"; it has {listed(map(quoted, known.params), 'and')}"
    place = Place(node.at("params", name).route, on_key=True)
    return Finding(rules.ODD_PARAM, place, message, fixes=[*fixes, Fix("Remove it", Remove())])
