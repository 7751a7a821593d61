"""How LDK reads a value, and what all its kinds of file share."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Mapping, Sequence

from matls.core.findings import Finding, Fix, RenameKey, Route, Set, value_at
from matls.core.text import quoted, shortened
from matls.formats.base.checks import RuleCheck
from matls.formats.base.keyed import KeyedKind
from matls.shapes import Field, Number, OneOf, Shape, ValuePolicy, rules
from matls.shapes.policy import shown
from matls.syntax.tml import Tml
from matls.syntax.tml.scalars import literal
from matls.syntax.values import Value, float32, shortest_float32
from matls.workspace.file import File

TmlNode = dict[str | int, Value]


def is_entry(node: Mapping[Value, Value], key: str) -> bool:
    """Whether the engine finds the key. It never takes a child node for an entry."""
    return key in node and type(node[key]) is not dict


def change_to(value: Value, *, safe: bool = False) -> Fix:
    return Fix(f"Change to {shortened(literal(value))}", Set(value), safe=safe)


class LdkPolicy(ValuePolicy):
    def path_text(self, route: Route) -> str:
        """The key alone: a route through a scene's nodes would only bury it."""
        return shortened(route[-1]) if route and isinstance(route[-1], str) else ""

    def number(self, value: Value, shape: Number) -> float | None:
        if shape.integer or isinstance(value, int):
            return super().number(value, shape)
        rounded = float32(value)
        return rounded if math.isfinite(rounded) else None

    def wrong_type_message(self, value: Value, shape: Shape) -> str:
        if type(value) is float and isinstance(shape, Number) and not shape.integer:
            return f"{shown(value)} is too large for the 32-bit float that the engine keeps"
        if (
            type(value) is list
            and list(map(type, value)) == [int, int]
            and type(shape.blank) is int
        ):
            return f"found two numbers; want {shape.describe()}, and a fraction takes a point"
        found = f"the array {shortened(literal(value))}" if type(value) is list else shown(value)
        return f"found {found}; want {shape.describe()}"

    def wrong_type(self, value: Value, shape: Shape, file: File) -> Finding:
        finding = super().wrong_type(value, shape, file)
        if isinstance(shape, OneOf) and isinstance(value, str):
            named = [each for each, name in shape.labels.items() if name.lower() == value.lower()]
            finding.fixes = [change_to(each, safe=True) for each in named] or finding.fixes
        return finding

    def out_of_range_message(self, number: float, shape: Number) -> str:
        text = shortest_float32(number) if isinstance(number, float) else shown(number)
        return f"{text} is out of range; want {shape.bounds()}"

    def unknown_value_message(self, value: Value, shape: OneOf) -> str:
        return f"unknown value {shown(value)}; want {shape.describe()}"


POLICY = LdkPolicy()


def missing(
    field: Field, node: TmlNode, known: Collection[str], file: File, fixes: Iterable[Fix] = ()
) -> Finding:
    """For a required key that the engine does not find. `known` are the node's other keys."""
    name, wanted = field.name, field.shape.describe()
    if name in node:
        message = f"required, but nothing follows its colon; want {wanted}"
        return Finding(rules.MISSING_FIELD, value_at(), message, path=name)
    message = f"required, but missing; want {wanted}"
    strays = [key for key in node if isinstance(key, str) and key not in known]
    typo = file.nearest(name, strays)
    if typo is not None and file.nearest(typo, known) == name:
        message += f"; is {quoted(typo)} meant to be it?"
        fixes = [Fix(f"Change {quoted(typo)} to {quoted(name)}", RenameKey(name, typo))]
    return Finding(rules.MISSING_FIELD, value_at(name), message, fixes=list(fixes))


class LdkKind(KeyedKind):
    defines_names = False

    def __init__(
        self,
        noun: str,
        shape: Shape,
        starters: Mapping[str, str],
        *,
        nul_ends_text: bool,
        checks: Sequence[RuleCheck] = (),
    ) -> None:
        super().__init__(
            f"LDK {noun}", Tml(nul_ends_text=nul_ends_text), shape, POLICY, starters, checks=checks
        )
