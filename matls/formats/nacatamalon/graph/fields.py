"""The fields of a graph. Unknown keys are ignored everywhere, as the engine ignores them."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from matls.core.answers import Note
from matls.core.findings import WARNING, Finding, value_at
from matls.formats.nacatamalon.graph import editing
from matls.formats.nacatamalon.graph.editing import NODE_IDS
from matls.formats.nacatamalon.graph.items import inferred_type, whole_edges, whole_nodes
from matls.formats.nacatamalon.graph.nodes import NODES
from matls.shapes import (
    Anything,
    Check,
    Dynamic,
    Field,
    ListOf,
    MapOf,
    Name,
    OneOf,
    Record,
    Ref,
    Shape,
    Text,
    ValueCandidate,
    ValueContext,
    ValuePolicy,
    rules,
)
from matls.shapes.policy import shown
from matls.shapes.records import WholeItems
from matls.syntax.values import Value, is_number
from matls.workspace.file import File


def _not_empty(text: str, file: File) -> Finding | None:
    return None if text else Finding(rules.WRONG_LENGTH, value_at(), "cannot be empty")


def _tolerated(value: Value, wanted: str, outcome: str) -> list[Finding]:
    message = f"found {shown(value)}; want {wanted}; the engine reads it as {outcome}"
    return [Finding(rules.WRONG_TYPE, value_at(), message, severity=WARNING)]


class _Version(Shape):
    blank = 0

    def compile(self, policy: ValuePolicy) -> Check:
        def check(value: Value, file: File) -> list[Finding] | None:
            if not is_number(value):
                return _tolerated(value, "a number", "1")
            if value <= 1:
                return None
            message = f"format {shown(value)} is newer than the engine reads; want 1"
            return [Finding(rules.OUT_OF_RANGE, value_at(), message)]

        return check

    def describe(self) -> str:
        return "a number, at most 1"

    def candidates(self, context: ValueContext) -> Iterable[ValueCandidate]:
        return [ValueCandidate(1)]


class _Entries(ListOf):
    """Anything but a list counts as an empty one."""

    def __init__(self, *fields: Field, warns: bool = True, items: WholeItems | None = None) -> None:
        super().__init__(Record(*fields, partial=True, items=items))
        self._warns = warns

    def compile(self, policy: ValuePolicy) -> Check:
        check_list = super().compile(policy)

        def check(value: Value, file: File) -> list[Finding] | None:
            if type(value) is list:
                return check_list(value, file)
            return _tolerated(value, "a list", "empty") if self._warns else None

        return check


class _Pair(Anything):
    def __init__(self) -> None:
        super().__init__("a list of two numbers", [])

    def compile(self, policy: ValuePolicy) -> Check:
        def check(value: Value, file: File) -> list[Finding] | None:
            if type(value) is not list:
                return [policy.wrong_type(value, self, file)]
            if len(value) != 2:
                return [
                    Finding(rules.WRONG_LENGTH, value_at(), f"has {len(value)}; want 2 numbers")
                ]
            for index, item in enumerate(value):
                if not is_number(item):
                    message = f"found {shown(item)}; want a number"
                    return [Finding(rules.WRONG_TYPE, value_at(index), message)]
            return None

        return check


class _TypeName(OneOf):
    """Any name passes here: only the walk knows whether an unknown one matters."""

    def compile(self, policy: ValuePolicy) -> Check:
        return Text(self.describe(), _not_empty).compile(policy)

    def describe(self) -> str:
        return "the name of a node type"

    def candidates(self, context: ValueContext) -> Iterable[ValueCandidate]:
        return editing.type_candidates(context)

    def explain(self, context: ValueContext) -> Note | None:
        return editing.type_note(context)

    def hint(self, context: ValueContext) -> str | None:
        return inferred_type(context)


class _Port(Text):
    def __init__(
        self, description: str, candidate: Callable[[ValueContext], Iterable[ValueCandidate]]
    ) -> None:
        super().__init__(description, _not_empty)
        self._candidate = candidate

    def candidates(self, context: ValueContext) -> Iterable[ValueCandidate]:
        return self._candidate(context)


def _has_params(node: dict[str, Value]) -> bool:
    type = node.get("type")
    return not (isinstance(type, str) and type in NODES) or bool(NODES[type].params)


_POSITION = Field("pos", _Pair(), "Where it stands in the graph editor.")
_END = Ref(NODE_IDS, test=_not_empty)
_NODES = _Entries(
    Field("id", Name(NODE_IDS, _not_empty), "What edges call this node.", required=True),
    Field(
        "type",
        _TypeName({name: editing.summary(known) for name, known in NODES.items()}),
        "What the node computes.",
        required=True,
    ),
    _POSITION,
    Field(
        "params",
        Dynamic(editing.params_shape, MapOf(Anything())),
        "The node's settings, which depend on its type. A faulty one falls back to its default.",
        offered=_has_params,
    ),
    items=whole_nodes,
)
_EDGES = _Entries(
    Field("from", _END, "The node that gives the value.", required=True),
    Field(
        "out",
        _Port("the name of an output", editing.output_candidates),
        "Which of its outputs: `value`, or `x`, `y`, `z` or `w` of a `split`.",
        required=True,
    ),
    Field("to", _END, "The node that takes the value.", required=True),
    Field(
        "in",
        _Port("the name of an input", editing.input_candidates),
        "Which of its inputs. Each takes one edge.",
        required=True,
    ),
    items=whole_edges,
)
_COMMENTS = _Entries(
    Field("id", Text("a name", _not_empty), "The comment's name.", required=True),
    Field("text", Text(), "What it says."),
    _POSITION,
    Field("size", _Pair(), "The width and height of its box."),
    Field("color", Anything("a list of three numbers", []), "The colour of its box."),
    warns=False,
)

GRAPH_FIELDS = Record(
    Field("format", _Version(), "The version of the format.", default="1"),
    Field("kind", OneOf({"shadergraph": ""}), "Marks the file as a graph.", required=True),
    Field(
        "target",
        OneOf(
            {"sprite2d": "Sprites, text and tile maps.", "mesh3d": "Models."},
            synonyms={"2d": "sprite2d", "3d": "mesh3d", "model": "mesh3d"},
        ),
        "What the shader is for. A graph cannot be a post effect.",
        required=True,
    ),
    Field("nodes", _NODES, "The nodes. Only those that an output depends on have any effect."),
    Field("edges", _EDGES, "The wires, each from one node's output to another's input."),
    Field("comments", _COMMENTS, "Notes in the graph editor, which do not affect the shader."),
    partial=True,
)
