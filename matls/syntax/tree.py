"""The tree of values and spans that every keyed notation is read into."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Final

from matls.core.findings import Finding, Place, Route, Step, TextEdit
from matls.core.text import Span
from matls.syntax.values import Faulty, Value

# What `Syntax.read_quickly` gives when only the tree can tell.
UNSURE: Final = Faulty("UNSURE")


class Written(str):
    """A step that names a key by its exact spelling, even if another spelling outranks it."""


class Node:
    """A value and where it stands. A member also has its key; a container has `children`.

    The value of a container is a dict or list that holds its children's own values. In a dict, a
    child that has no key stands under its index among the children.
    """

    __slots__ = ("_by_key", "children", "end", "key", "key_span", "start", "value")

    def __init__(
        self, start: int, end: int, value: Value, children: Sequence[Node] | None = None
    ) -> None:
        self.start = start
        self.end = end
        self.value = value
        self.children = children
        self.key: str | None = None
        self.key_span: Span | None = None
        self._by_key: dict[Step, Node] | None = None

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def extent(self) -> Span:
        """From the key, if there is one, to the end of the value."""
        return Span(self.key_span.start if self.key_span else self.start, self.end)

    def child(self, step: Step) -> Node | None:
        """Of members with one key, the last."""
        if not self.children:
            return None
        if isinstance(self.value, list):
            return (
                self.children[step] if isinstance(step, int) and step < len(self.children) else None
            )
        if self._by_key is None:
            self._by_key = dict(self.steps())
        return self._by_key.get(step)

    def steps(self, near: int | None = None) -> list[tuple[Step, Node]]:
        """With `near`, those that are far from that offset may be left out."""
        children = self.children or ()
        indexes = range(len(children))
        if children and near is not None and hasattr(children, "near"):
            indexes = children.near(near)
        return [(n if (child := children[n]).key is None else child.key, child) for n in indexes]


class Document(ABC):
    """A parsed file. There is always one, however broken the text.

    `faults` are the findings of the syntax. When one of them makes the structure a guess,
    `intact` is False, and nothing at or after the offset `trusted_until` should be judged.
    """

    def __init__(self, data: bytes, root: Node | None, faults: list[Finding]) -> None:
        self.data = data
        self.root = root
        self.faults = faults
        self.intact = True
        self.trusted_until = len(data) + 1
        self._respelt: dict[tuple[int, Step], str] = {}

    def note_spelling(self, record: Value, key: str, written: str) -> None:
        """Record that the dict `record` has its `key` under another spelling."""
        self._respelt[id(record), key] = written

    def trail(self, route: Route) -> list[Node]:
        """The nodes from the root along `route`, as far as it exists."""
        nodes = [self.root] if self.root else []
        for step in route if nodes else ():
            if not isinstance(step, Written):
                step = self._respelt.get((id(nodes[-1].value), step), step)
            child = nodes[-1].child(step)
            if child is None:
                break
            nodes.append(child)
        return nodes

    def find(self, route: Route) -> Node | None:
        nodes = self.trail(route)
        return nodes[-1] if len(nodes) > len(route) else None

    def span_of(self, place: Place) -> Span:
        nodes = self.trail(place.route)
        if not nodes:
            return Span(0, 0)
        node = nodes[-1]
        if len(nodes) <= len(place.route):
            return self.opening(node)
        if place.on_key and node.key_span:
            return node.key_span
        if node.children is not None and self.data.find(b"\n", node.start, node.end) >= 0:
            return self.opening(node)
        return node.span

    def trail_at(self, offset: int) -> list[tuple[Step, Node]]:
        """The steps to the innermost member or element that, with its key, touches `offset`."""
        trail: list[tuple[Step, Node]] = []
        node = self.root
        while node and (
            touching := [each for each in node.steps(offset) if each[1].extent.touches(offset)]
        ):
            trail.append(touching[-1])
            node = touching[-1][1]
        return trail

    def inside_quotes(self, span: Span) -> Span:
        quoted = (
            span.end - span.start > 1 and self.data[span.start] == self.data[span.end - 1] == 34
        )
        return Span(span.start + 1, span.end - 1) if quoted else span

    @abstractmethod
    def opening(self, container: Node) -> Span:
        """What stands for a container in a finding: its bracket, or its name."""

    @abstractmethod
    def removal(self, container: Node, child: Node) -> Sequence[TextEdit]:
        """The edits that take a child out and leave the rest well formed."""

    @abstractmethod
    def insertion(self, container: Node, key: str | None, literal: str) -> Sequence[TextEdit]:
        """The edits that add a member or, with no key, an element."""

    def insertion_before(self, element: Node, literal: str) -> Sequence[TextEdit]:
        """The edits that add an element to a list; none if the notation has no exact way."""
        return ()


class CompletionContext(ABC):
    """The place of the cursor in half-typed text, and how to write something there.

    With `wants_key`, `route` leads to the container; otherwise to the value being typed.
    `root` holds the file's other values, without that key or value's own text.
    A suggestion replaces `span`, whose text up to the cursor, unquoted, is `typed`.
    """

    root: Value
    route: Route
    wants_key: bool
    span: Span
    typed: str
    also: Sequence[TextEdit] = ()

    @abstractmethod
    def write_key(self, key: str, blank: Value) -> tuple[str, str | None]:
        """The text for a key whose value will be like `blank`, and the same as a snippet."""

    @abstractmethod
    def write_value(self, value: Value) -> str: ...

    @abstractmethod
    def write_literal(self, text: str) -> str:
        """As `write_value`, for a value that is already in the notation."""

    @abstractmethod
    def write_item(self, members: Mapping[str, str]) -> str | None:
        """A snippet of a whole object, from its values' snippets; None if none can stand here."""

    def filter_text(self, label: str) -> str:
        """What the editor compares with the text of `span`."""
        return label


class Syntax(ABC):
    """A notation, as one engine reads it."""

    lone_cr_ends_line = False

    def read_quickly(self, data: bytes) -> Value:
        """The file's value if it is certain that `parse` gives the same and no fault, or UNSURE."""
        return UNSURE

    @abstractmethod
    def parse(self, data: bytes) -> Document: ...

    @abstractmethod
    def completion_context(self, data: bytes, offset: int) -> CompletionContext | None: ...

    @abstractmethod
    def literal(self, value: Value) -> str: ...

    def key_literal(self, key: str) -> str:
        return self.literal(key)

    def own_indent(self, data: bytes) -> str | None:
        """One level of the text's indentation, if it has any."""
        return None

    def format_edits(self, data: bytes, indent: str) -> Sequence[TextEdit]:
        """Edits of white space alone that lay out a text which parses."""
        return ()

    def read(self, data: bytes) -> Value:
        """As much of the file's value as can be made out, by the quicker route."""
        value = self.read_quickly(data)
        if value is not UNSURE:
            return value
        root = self.parse(data).root
        return root.value if root else None
