"""The shapes of TML nodes."""

from __future__ import annotations

from collections.abc import Iterator

from matls.core.findings import Finding, Step
from matls.formats.ldk.policy import TmlNode, missing
from matls.shapes import Check, ListOf, Record, Shape, ValuePolicy
from matls.shapes.containers import absorb
from matls.syntax.values import Value
from matls.workspace.file import File


def children(parent: Value, key: Step | None = None) -> Iterator[tuple[Step, TmlNode]]:
    """The child nodes, named or not, of a node, or of its member `key` if that is a node."""
    node = parent if key is None else parent.get(key)
    for step, child in node.items() if type(node) is dict else ():
        if type(child) is dict:
            yield step, child


class Members(Record):
    """A node with known members. This check requires them all, and ignores any others."""

    def describe(self) -> str:
        return "a node, with its keys on the lines below"

    def compile(self, policy: ValuePolicy) -> Check:
        def check(node: Value, file: File) -> list[Finding] | None:
            found: list[Finding] = []
            for name, field in self.declared.items():
                is_node = type(node.get(name)) is dict
                if name not in node or (is_node and field.shape.blank != {}):
                    found.append(missing(field, node, self.declared, file))
                elif faults := policy.check_of(field.shape)(node[name], file):
                    found = absorb(found, faults, node, name)
            return found

        return check


class Children(ListOf):
    """A node whose child nodes are all of one shape."""

    def __init__(self, item: Shape) -> None:
        super().__init__(item)
        self.blank = {}

    def describe(self) -> str:
        return 'a node, with an item that starts with "-" for each child'

    def child(self, step: Step) -> Shape | None:
        return self.item

    def compile(self, policy: ValuePolicy) -> Check:
        check_item = policy.check_of(self.item)

        def check(node: Value, file: File) -> list[Finding] | None:
            if type(node) is not dict:
                return [policy.wrong_type(node, self, file)]
            return [
                finding.below(step)
                for step, child in children(node)
                for finding in check_item(child, file) or ()
            ]

        return check
