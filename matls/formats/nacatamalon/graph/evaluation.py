"""One node: the type and constant value that it gives, or why it gives none."""

from __future__ import annotations

import re
from collections.abc import Mapping

from matls.core.findings import Finding, Place, Rule, change_to
from matls.core.text import quoted
from matls.formats.nacatamalon import knobs
from matls.formats.nacatamalon.graph import rules
from matls.formats.nacatamalon.graph.arithmetic import Numbers, side_by_side
from matls.formats.nacatamalon.graph.model import Node
from matls.formats.nacatamalon.graph.nodes import NodeType, Signal
from matls.formats.nacatamalon.graph.sizes import type_name
from matls.syntax.values import Value

# From here on JavaScript writes a number with an exponent, and the engine then appends ".0".
_MISWRITTEN = 1e21
# What every JavaScript object has, so that the engine's table of knobs seems to hold them already.
_INHERITED = {
    *("constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "toLocaleString"),
    *("toString", "valueOf", "__proto__", "__defineGetter__", "__defineSetter__"),
    *("__lookupGetter__", "__lookupSetter__"),
}
_NO_RESULT = {
    "div": "divides a constant by zero",
    "mod": "divides a constant by zero",
    "sqrt": "takes the root of a negative constant",
    "normalize": "takes the direction of a zero vector",
}


class Fault(Exception):
    """`is_late`: the engine's reader takes the node, and only the compiler refuses it."""

    def __init__(self, finding: Finding, *, is_late: bool = False) -> None:
        self.finding = finding
        self.is_late = is_late


def label(node: Node) -> str:
    return f"{node.type} {quoted(node.id)}"


def _fault(rule: Rule, place: Place, message: str, *, is_late: bool = False) -> Fault:
    return Fault(Finding(rule, place, message), is_late=is_late)


def check_params(node: Node, values: Mapping[str, Value], family: str) -> None:
    """The faults that do not depend on the inputs."""
    if node.type == "uniform":
        name = values["name"]
        is_refused = name in _INHERITED or name in knobs.ENGINE_MEMBERS[family]
        reason = knobs.name_fault(family, name)
        if is_refused or reason:
            reason = reason or "it is special in JavaScript, and the engine's reader fails on it"
            raise Fault(knobs.bad_name(name, node.at_param("name"), reason), is_late=not is_refused)
    elif node.type == "mapSample" and not re.fullmatch(knobs.MAP_NAME, values["name"]):
        finding = Finding(rules.BAD_PARAM, node.at_param("name"), knobs.MAP_NAME_RULE)
        if tidy := knobs.tidy_map_name(values["name"]):
            finding.fixes = [change_to(tidy)]
        raise Fault(finding)
    elif node.type == "swizzle" and not re.fullmatch("[xyzw]{1,4}|[rgba]{1,4}", values["mask"]):
        message = "a mask is 1 to 4 letters, all from xyzw or all from rgba"
        raise _fault(rules.BAD_PARAM, node.at_param("mask"), message)
    name = "value" if node.type.startswith("const.") else "scale"
    if name in values and max(map(abs, _numbers(values[name]))) >= _MISWRITTEN:
        message = "the engine cannot write a constant of 1e21 or more as WGSL"
        raise _fault(rules.BAD_CONSTANT, node.at_param(name), message, is_late=True)


def _numbers(value: Value) -> Numbers:
    return value if isinstance(value, tuple) else (float(value),)


def result_of(
    node: Node, known: NodeType, values: Mapping[str, Value], inputs: Mapping[str, Signal]
) -> Signal:
    """Raises Mismatch or Fault."""
    if known.rule is None:
        numbers = _numbers(values["value"])
        return Signal(len(numbers), None if node.type == "uniform" else numbers)
    picks = ["xyzwrgba".index(letter) % 4 for letter in values.get("mask", "")]
    if picks and max(picks) >= (size := inputs["value"].size):
        letter = values["mask"][picks.index(max(picks))]
        message = f"{label(node)} picks {quoted(letter)}, which a {type_name(size)} does not have"
        raise _fault(rules.NODE_TYPE_MISMATCH, node.at_param("mask"), message)
    size = known.rule({port: each.size for port, each in inputs.items()})
    constant = _folded(node, known, inputs)
    if picks:
        return Signal(len(picks), constant and tuple(constant[pick] for pick in picks))
    return Signal(size, constant)


def _folded(node: Node, known: NodeType, inputs: Mapping[str, Signal]) -> Numbers | None:
    def refused(what: str) -> Fault:
        message = f"{label(node)} {what}, which WGSL refuses to compile"
        return _fault(rules.BAD_CONSTANT, node.at("type"), message, is_late=True)

    if node.type == "clamp" and any(low > high for low, high in _pairs(inputs, "lo", "hi")):
        raise refused('has "lo" above "hi"')
    if node.type == "smoothstep" and any(a == b for a, b in _pairs(inputs, "edge0", "edge1")):
        raise refused("has two equal edges")
    operands = [each.constant for each in inputs.values()]
    if known.fold is None or None in operands:
        return None
    try:
        numbers = known.fold(*operands)
    except (ArithmeticError, ValueError):
        raise refused(_NO_RESULT.get(node.type, "has no result for these constants")) from None
    if max(map(abs, numbers)) > knobs.LARGEST_F32:
        raise refused("makes a constant too large for an f32")
    return numbers


def _pairs(inputs: Mapping[str, Signal], one: str, other: str) -> list[Numbers]:
    first, second = inputs[one].constant, inputs[other].constant
    return side_by_side(first, second) if first and second else []
