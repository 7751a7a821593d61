"""Follows a program's values as the engine's compiler does, to find its references and limits."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from matls.core.findings import (
    ERROR,
    WARNING,
    Finding,
    Fix,
    Insert,
    Related,
    Remove,
    Route,
    Rule,
    change_to,
    key_at,
    route_text,
    value_at,
)
from matls.core.spelling import did_you_mean
from matls.core.text import listed, quoted
from matls.formats.ludus.arithmetic import narrowed
from matls.formats.ludus.examples import program as example
from matls.formats.ludus.scene.names import Parameters, repeated_names
from matls.formats.ludus.scene.program_fields import SOURCE_KEYS
from matls.formats.ludus.scene.state import all_have, state_of
from matls.formats.ludus.scene.values import is_vector
from matls.shapes.rules import FIELD_NOT_ALLOWED, MISSING_FIELD
from matls.syntax.values import UNKNOWN, Value, is_number, objects_in
from matls.workspace.file import File

_MOST_VALUES = 32
_MOST_CONSTANTS = 8
_REGISTERS = 8
_TINT = '"name": "tint", "input": "base_color"'
_SHADE = '"name": "shade", "multiply": ["tint", 0.5]'


def _sum_of(count: int) -> list[str]:
    steps = (f'"name": "s{n}", "add": ["s{n - 1}", 0.0{n}]' for n in range(1, count + 1))
    return ['"name": "s0", "input": "base_color"', *steps]


MISSING_PARAMETER = Rule(
    "missing-parameter",
    ERROR,
    """An operand names no earlier parameter of its program. A parameter can read only those above
    it, and the material's own values need an `input` parameter.""",
    bad=example(_SHADE, _TINT, weight="shade"),
    good=example(_TINT, _SHADE, weight="shade"),
    format="ludus",
)
PROGRAM_TOO_LARGE = Rule(
    "program-too-large",
    ERROR,
    """The program does not fit the engine's compiled form. That holds 32 values, counting each
    parameter and each different constant written in place. Of the values that the lobes depend on,
    at most 8 may be different constants, and at most 8 may be waiting to be read at one time.""",
    bad=example(*_sum_of(9), weight="s9"),
    good=example(*_sum_of(8), weight="s8"),
    format="ludus",
)
UNUSED_PARAMETER = Rule(
    "unused-parameter",
    WARNING,
    "No lobe depends on the parameter, so the engine drops it.",
    bad=example(_TINT, _SHADE),
    good=example(_TINT, _SHADE, weight="shade"),
    format="ludus",
)

Constant = tuple[float, ...]


class _Term:
    """One of the program's values: a parameter, or a constant written in place."""

    def __init__(
        self, route: Route, constant: Constant | None = None, operands: Sequence[_Term] = ()
    ) -> None:
        self.route = route
        self.constant = constant
        self.operands = operands


def program_findings(file: File, material: int) -> Iterator[Finding]:
    compiler = _Compiler(file, material)
    yield from compiler.findings
    if compiler.is_whole:
        yield from compiler.weigh()


class _Compiler:
    """`is_whole` is False once a fault makes any value a guess. The limits then wait."""

    def __init__(self, file: File, material: int) -> None:
        self._file = file
        self._route: Route = ("materials", material, "program")
        self._scope = Parameters(material)
        self._indexes = state_of(file).names(self._scope.route)
        self._terms: list[_Term] = []
        self._parameters: dict[int, _Term] = {}
        self._inline: dict[Constant, _Term] = {}
        self._lobes_read: set[_Term] = set()
        self.findings = list(repeated_names(file, self._scope.route, "parameter"))

        program = state_of(file).at(*self._route)
        parameters, lobes = program.get("parameters", []), program.get("lobes")
        self._knows_names = all_have(parameters, "name")
        self.is_whole = self._knows_names and not self.findings and all_have(lobes, "operation")
        for index, parameter in objects_in(parameters):
            self._parameters[index] = self._parameter(index, parameter)
            self._terms.append(self._parameters[index])
        for index, lobe in objects_in(lobes):
            is_rough = lobe.get("operation") != "diffuse"
            for key in ("weight", "roughness") if is_rough else ("weight",):
                self._lobes_read.add(
                    self._operand(lobe.get(key), (*self._route, "lobes", index, key))
                )

    def _parameter(self, index: int, parameter: dict[str, Value]) -> _Term:
        route = (*self._scope.route, index)
        key = self._source(route, parameter)
        value = parameter[key] if key else None
        if key == "constant":
            return _Term(route, self._constant(value))
        if key in ("one_minus", "clamp"):
            return _Term(route, operands=[self._operand(value, (*route, key))])
        if key and isinstance(value, list):
            operands = [self._operand(each, (*route, key, at)) for at, each in enumerate(value)]
            return _Term(route, operands=operands)
        self.is_whole &= key == "input"
        return _Term(route)

    def _source(self, route: Route, parameter: dict[str, Value]) -> str | None:
        """The one key that gives the parameter its value."""
        keys = [key for key in parameter if key in SOURCE_KEYS]
        given = [key for key in keys if parameter[key] is not UNKNOWN]
        if not keys:
            message = f"the parameter has no value; want one of {listed(SOURCE_KEYS)}"
            self.findings.append(Finding(MISSING_FIELD, value_at(*route), message))
        elif len(given) > 1:
            self.findings.append(
                Finding(
                    FIELD_NOT_ALLOWED,
                    key_at(*route, given[1]),
                    f"a parameter has one value, and this has {listed(map(quoted, given), 'and')}",
                    path=route_text(route),
                    fixes=[Fix(f"Remove {quoted(given[1])}", Remove())],
                )
            )
        return keys[0] if len(keys) == 1 else None

    def _constant(self, value: Value) -> Constant:
        if is_number(value) or is_vector(value):
            return tuple(map(narrowed, value if type(value) is list else [value] * 3))
        self.is_whole = False
        return ()

    def _operand(self, value: Value, route: Route) -> _Term:
        if type(value) is not str:
            constant = self._constant(value)
            if constant not in self._inline:
                self._inline[constant] = _Term(route, constant)
                self._terms.append(self._inline[constant])
            return self._inline[constant]
        index = self._indexes.get(value)
        if index in self._parameters:
            return self._parameters[index]
        self.is_whole = False
        if index is not None:
            self.findings.append(self._read_too_soon(value, route, index))
        elif self._knows_names:
            self.findings.append(self._missing(value, route))
        return _Term(route)

    def _read_too_soon(self, name: str, route: Route, index: int) -> Finding:
        definition = (*self._scope.route, index)
        if route[: len(definition)] == definition:
            return Finding(MISSING_PARAMETER, value_at(*route), "a parameter cannot read itself")
        message = f"{quoted(name)} comes later; move it above the parameter that reads it"
        related = [Related("defined here", value_at(*definition, "name"))]
        reader = route[: len(definition)]
        fix = Fix(f"Move {quoted(name)} up", Insert(reader, source=definition))
        fixes = [fix] if reader[:-1] == definition[:-1] else []
        return Finding(MISSING_PARAMETER, value_at(*route), message, related=related, fixes=fixes)

    def _missing(self, name: str, route: Route) -> Finding:
        guess = self._file.nearest(name, self._indexes)
        guess = guess if guess and self._indexes[guess] in self._parameters else None
        hint = did_you_mean(guess)
        fixes = [change_to(guess)] if guess else []
        if name in ("base_color", "roughness", "metallic"):
            adding = Insert((*self._scope.route, 0), {"name": name, "input": name})
            fixes.insert(0, Fix(f"Add the parameter {quoted(name)}", adding))
            hint = f'; to read the material\'s, add {{"name": "{name}", "input": "{name}"}}'
        message = self._scope.not_found(self._file, name) + hint
        return Finding(MISSING_PARAMETER, value_at(*route), message, fixes=fixes)

    def weigh(self) -> Iterator[Finding]:
        used = set(self._lobes_read)
        for term in reversed(self._terms):
            used.update(term.operands if term in used else ())
        read = {operand for term in self._terms for operand in term.operands}
        for term in self._parameters.values():
            if term not in used:
                message = "no lobe depends on this parameter, so the engine drops it"
                fixes = [] if term in read else [Fix("Remove the parameter", Remove())]
                yield Finding(UNUSED_PARAMETER, value_at(*term.route), message, fixes=fixes)
        if excess := self._excess([term for term in self._terms if term in used]):
            yield Finding(PROGRAM_TOO_LARGE, value_at(*excess[0]), excess[1])

    def _excess(self, used: list[_Term]) -> tuple[Route, str] | None:
        """The first limit that is passed."""
        if len(self._terms) > _MOST_VALUES:
            return self._terms[_MOST_VALUES].route, (
                f"the program has {len(self._terms)} values, and this is the first past the limit"
                f" of {_MOST_VALUES}; each parameter and each different constant in place counts"
            )
        constants = {term.constant for term in used if term.constant}
        if len(constants) > _MOST_CONSTANTS:
            return self._route, (
                f"the program uses {len(constants)} different constants;"
                f" want at most {_MOST_CONSTANTS}"
            )
        last_reader = {operand: term for term in used for operand in term.operands}
        held: set[_Term] = set()
        for term in used:
            held -= {each for each in term.operands if last_reader[each] is term} - self._lobes_read
            held.add(term)
            if len(held) > _REGISTERS:
                return self._route, (
                    f"at {route_text(term.route[3:])}, more than {_REGISTERS} values are waiting to"
                    " be read; define each just before its reader, or let lobes share some"
                )
        return None
