"""What the editor offers and shows for node ids, types, ports and params."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable
from functools import cache

from matls.core.answers import Note, Rgba
from matls.core.text import code_span, listed, printable
from matls.formats.nacatamalon import knobs
from matls.formats.nacatamalon.graph.knob_nodes import knobs_of
from matls.formats.nacatamalon.graph.model import Node, graph_of
from matls.formats.nacatamalon.graph.nodes import NODES, OUTPUTS, STAGES, NodeType, Signal
from matls.formats.nacatamalon.graph.params import Param, is_usable, settled
from matls.formats.nacatamalon.graph.sizes import type_name
from matls.formats.nacatamalon.graph.walk import Walk
from matls.shapes import (
    Anything,
    Dynamic,
    Field,
    Name,
    OneOf,
    Record,
    Shape,
    Swatch,
    Text,
    ValueCandidate,
    ValueContext,
)
from matls.syntax.values import Value, text_of
from matls.workspace.file import File
from matls.workspace.names import Namespace, Target

_KNOB_NAME = Dynamic(lambda context: Name(context.file.derived(knobs_of)), Text())
_COLOUR = NODES["const.color"].params["value"]


def summary(known: NodeType) -> str:
    """One paragraph of Markdown."""
    parts = [known.doc]
    if known.inputs:
        ports = (f"`{port}` ({_default(default)})" for port, default in known.inputs.items())
        parts.append(f"Inputs: {', '.join(ports)}.")
    if known.params:
        names = (f"`{name}` (`{json.dumps(each.default)}`)" for name, each in known.params.items())
        parts.append(f"Params: {', '.join(names)}.")
    if known.rule and not known.inputs:
        parts.append(f"Gives `{type_name(known.rule({}))}`.")
    if len(known.stages) < len(STAGES):
        parts.append(f"Only for {listed(STAGES[each] for each in known.stages)}.")
    return " ".join(parts)


def _default(signal: Signal | None) -> str:
    if signal is None:
        return "no default"
    return (
        ", ".join(f"{each:g}" for each in signal.constant) if signal.constant else "the `uv` node"
    )


def node_note(file: File, node: Node) -> Note:
    heading = f"**{code_span(node.id)}**: {code_span(node.type)}"
    if node.known is None:
        return Note(heading)
    signal = Walk(graph_of(file), file).signals.get(node.id)
    if signal and node.known.outputs:
        verb = "splitting" if node.type == "split" else "giving"
        heading += f", {verb} `{type_name(signal.size)}`"
    return Note(f"{heading}\n\n{summary(node.known)}")


class _NodeIds(Namespace):
    noun = "node"

    def names(self, file: File) -> Collection[str]:
        return graph_of(file).ids

    def find(self, file: File, name: str) -> Target | None:
        node = graph_of(file).by_id.get(name)
        return node and Target(file.path, node.at("id").route)

    def detail(self, file: File, name: str) -> str:
        return printable(graph_of(file).by_id[name].type)

    def describe(self, file: File, name: str, target: Target) -> Note | None:
        return node_note(file, graph_of(file).by_id[name])


NODE_IDS = _NodeIds()


def type_candidates(context: ValueContext) -> Iterable[ValueCandidate]:
    is_model = graph_of(context.file).is_model
    for name, known in NODES.items():
        fits_sprite = "S" in known.stages and name not in OUTPUTS[1:]
        if known.stages != "S" if is_model else fits_sprite:
            yield ValueCandidate(name, note=Note(summary(known)))


def type_note(context: ValueContext) -> Note | None:
    known = NODES.get(text_of(context.value))
    node = graph_of(context.file).by_id.get(text_of(context.sibling("id")))
    return known and (node_note(context.file, node) if node else Note(summary(known)))


def _type_at(context: ValueContext, end: str) -> NodeType | None:
    node = graph_of(context.file).by_id.get(text_of(context.sibling(end)))
    return node and node.known


def output_candidates(context: ValueContext) -> Iterable[ValueCandidate]:
    known = _type_at(context, "from")
    return map(ValueCandidate, known.outputs if known else ["value"])


def input_candidates(context: ValueContext) -> Iterable[ValueCandidate]:
    known, wires = _type_at(context, "to"), graph_of(context.file).wires
    for port, default in known.inputs.items() if known else ():
        if (context.sibling("to"), port) not in wires:
            yield ValueCandidate(port, "" if default else "no default")


def params_shape(context: ValueContext) -> Shape:
    type = text_of(context.sibling("type"))
    return _params_record(type) if type in NODES else Anything()


@cache
def _params_record(type: str) -> Record:
    return Record(
        *(
            Field(
                name,
                _KNOB_NAME if (type, name) == ("uniform", "name") else _shape_of(param),
                param.doc,
                default=json.dumps(param.default),
            )
            for name, param in NODES[type].params.items()
        )
    )


def _shape_of(param: Param) -> Shape:
    if param.sort == "text":
        return Text()
    if param.sort == "knob type":
        return OneOf(dict.fromkeys(knobs.TYPES, ""))
    if param.sort == "number":
        return Anything("a number", 0)
    shape = Anything("a number, or a list of 2 to 4", [] if param.sort != "knob value" else 0)
    if param.sort == "colour":
        shape.swatch = Swatch(_read_colour, _write_colour)
    return shape


def _read_colour(value: Value) -> Rgba | None:
    if not is_usable(_COLOUR, value):
        return None
    numbers = settled({"value": _COLOUR}, {"value": value})["value"]
    red, green, blue, alpha = (min(max(each, 0.0), 1.0) for each in numbers)
    return red, green, blue, alpha


def _write_colour(rgba: Rgba) -> str:
    return f"[{', '.join(f'{round(each, 3):g}' for each in rgba)}]"
