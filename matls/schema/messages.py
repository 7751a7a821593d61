"""Says what a schema refuses in an artist's words: one finding for each keyword that fails."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from matls.core.findings import (
    Finding,
    Fix,
    Place,
    Remove,
    Route,
    Rule,
    Set,
    key_at,
    route_text,
    value_at,
)
from matls.core.text import counted, listed, quoted, shortened
from matls.schema.patterns import pattern_in_words
from matls.schema.reader import Constants, SchemaReader
from matls.schema.validation import Violation
from matls.shapes import Anything, ListOf, Number, OneOf, Shape, ValuePolicy, rules
from matls.shapes.policy import shown
from matls.shapes.samples import sample_of
from matls.syntax.json import literal
from matls.syntax.values import UNKNOWN, Value, member
from matls.workspace.file import File

_TYPES = {
    "object": "an object, in { }",
    "array": "a list, in [ ]",
    "string": "a string, in double quotes",
    "number": "a number",
    "integer": "a whole number",
    "boolean": "true or false",
}
_BOUNDS = {
    "minimum": "at least",
    "exclusiveMinimum": "above",
    "maximum": "at most",
    "exclusiveMaximum": "below",
    "multipleOf": "a multiple of",
}
_COUNTED = {"Length": "character", "Items": "item", "Properties": "key"}
_MOST_JOINED = 4
_MOST_LISTED = 20
_MOST_OFFERED = 6


class _Policy(ValuePolicy):
    def unknown_value_message(self, value: Value, shape: OneOf) -> str:
        if len(shape.choices) <= _MOST_LISTED:
            return super().unknown_value_message(value, shape)
        return f"unknown value {shown(value)}; want one of the {len(shape.choices):,} in the schema"


_POLICY = _Policy()


class SchemaRules(NamedTuple):
    """A format's own rules, with its own examples, for the keywords that no shared rule fits."""

    pattern: Rule
    repeated_item: Rule
    condition: Rule


class Wording:
    """`samples` are values to show for keys that the root lacks."""

    def __init__(
        self, reader: SchemaReader, own: SchemaRules, file: File, samples: Mapping[str, Value]
    ) -> None:
        self._reader = reader
        self._rules = own
        self._file = file
        self._samples = samples

    def findings(self, violations: Sequence[Violation]) -> Iterator[Finding]:
        # Keys count as unevaluated once the part of the schema that declares them has failed.
        has_cause = any(each.keyword != "unevaluatedProperties" for each in violations)
        for each in violations:
            if each.keyword in ("additionalProperties", "unevaluatedProperties"):
                yield from self._unknown(each, has_cause)
            elif finding := self._finding(each):
                yield finding

    def _finding(self, violation: Violation) -> Finding | None:
        keyword, route, value, schema, wanted, steps, inner = violation
        if keyword in ("required", "dependentRequired", "dependencies"):
            return self._missing(violation)
        if keyword in ("oneOf", "anyOf"):
            return self._no_form(violation)
        if keyword == "uniqueItems":
            return _repeated(self._rules.repeated_item, value, route)
        if keyword == "propertyNames":
            finding = next(self.findings(inner[0]))
            finding.where, finding.fixes = key_at(*route, *steps), ()
            finding.path = route_text(route)
            return finding
        if not keyword:
            message = "the project's schema does not allow this"
            place, path = key_at(*route), route_text(route[:-1])
            fixes = [Fix("Remove it", Remove())]
            return Finding(rules.FIELD_NOT_ALLOWED, place, message, fixes=fixes, path=path)
        return self._of_value(keyword, wanted, value, schema).below(*route)

    def _of_value(self, keyword: str, wanted: Value, value: Value, schema: Value) -> Finding:
        shape = self._reader.shape(schema)
        if keyword == "type":
            return self._wrong_type(value, wanted, shape)
        if keyword in ("enum", "const"):
            return self._not_a_choice(value, [wanted] if keyword == "const" else wanted, schema)
        if keyword in _BOUNDS:
            bounds = f"{_BOUNDS[keyword]} {shown(wanted)}"
            if keyword != "multipleOf" and isinstance(shape, Number):
                bounds = shape.bounds() or bounds
            message = f"{shown(value)} is out of range; want {bounds}"
            is_reachable = keyword in ("minimum", "maximum")
            fixes = [Fix(f"Change to {shown(wanted)}", Set(wanted), on_request=True)] * is_reachable
            return Finding(rules.OUT_OF_RANGE, value_at(), message, fixes=fixes)
        if keyword[:3] in ("min", "max") and keyword[3:] in _COUNTED:
            return _wrong_length(keyword, wanted, value, schema)
        if keyword == "pattern":
            words = pattern_in_words(wanted) or "the form that the project's schema gives"
            hint = "" if pattern_in_words(wanted) else _remark(schema)
            message = f"{shown(value)} is not allowed; want {words}{hint}"
            return Finding(self._rules.pattern, value_at(), message)
        message = self._condition(keyword, wanted, value) + _remark(schema)
        return Finding(self._rules.condition, value_at(), message)

    def _wrong_type(self, value: Value, wanted: Value, shape: Shape) -> Finding:
        if type(wanted) is not str or isinstance(shape, OneOf | Constants) or shape.blank is None:
            names = [wanted] if type(wanted) is str else wanted
            shape = Anything(listed([_TYPES.get(str(each), str(each)) for each in names] or "?"))
        finding = _POLICY.wrong_type(value, shape, self._file)
        if isinstance(shape, ListOf) and type(value) is type(shape.item.blank) is str:
            finding.fixes = [Fix("Put it in a list", Set([value]))]
        return finding

    def _not_a_choice(self, value: Value, choices: Value, schema: Value) -> Finding:
        choices = tuple(choices)
        if set(map(type, choices)) == {str}:
            return _POLICY.unknown_value(value, _one_of(choices), self._file)
        wanted = listed(shortened(literal(each)) for each in choices) if choices else "none"
        message = f"found {shown(value)}; want {wanted}{_remark(schema)}"
        # Only another spelling of the same answer is mended: `true` must not turn into `false`.
        meant = [each for each in choices if each == value or shown(each) == str(value).lower()]
        fixes = [Fix(f"Change to {shown(each)}", Set(each)) for each in meant[:1]]
        return Finding(rules.UNKNOWN_VALUE, value_at(), message, fixes=fixes)

    def _condition(self, keyword: str, wanted: Value, value: Value) -> str:
        keys = member(wanted, "required")
        if keyword == "not" and type(keys) is list and keys and len(wanted) == 1:
            together = " together" if len(keys) > 1 else ""
            return (
                f"the project's schema does not allow {listed(map(shown, keys), 'and')}{together}"
            )
        if keyword == "not":
            return f"the project's schema does not allow {shown(value)} here"
        if keyword == "contains":
            return f"the list must hold {self._reader.shape(wanted).describe()}"
        if keyword in ("minContains", "maxContains"):
            bound = "at least" if keyword == "minContains" else "at most"
            return f"the project's schema wants {bound} {shown(wanted)} items of one sort here"
        if keyword in ("additionalItems", "unevaluatedItems"):
            return "the list has more items than the project's schema allows"
        return f"this fails the {quoted(keyword)} condition of the project's schema"

    def _missing(self, violation: Violation) -> Finding:
        route, key, wanted = violation.route, violation.steps[0], violation.wanted
        message, fixes = f"{shown(key)} is missing", []
        for cause, keys in wanted.items() if type(wanted) is dict else ():
            if cause in violation.value and type(keys) is list and key in keys:
                message += f", and must come with {quoted(cause)}"
                break
        if not route and key in self._samples:
            sample = self._samples[key]
            message += f"; add the line {quoted(key)}: {literal(sample)}"
            fixes.append(Fix(f"Add {quoted(key)}", Set(sample)))
        elif shape := self._reader.shape(violation.schema).child(key):
            message += f"; it takes {shape.describe()}"
            fixes += [
                Fix(f"Add {quoted(key)}", Set(each))
                for each in self._reader.samples(violation.schema, key)[:1]
            ] or _guesses(key, shape)
        place, path = value_at(*route, key), route_text(route)
        finding = Finding(rules.MISSING_FIELD, place, message, fixes=fixes, path=path)
        finding.keys = (key,)
        return finding

    def _unknown(self, violation: Violation, has_cause: bool) -> Iterator[Finding]:
        known = member(violation.schema, "properties") or {}
        if violation.keyword == "unevaluatedProperties":
            known = self._reader.shape(violation.schema).every_field
        absent = [key for key in known if key not in violation.value]
        for key in violation.steps:
            if key not in known:
                guess = self._file.nearest(key, absent)
                finding = _POLICY.unknown_field(key, guess, known or ["none"])
                assert finding is not None
                yield finding.below(*violation.route)
            elif not has_cause:
                message = "the project's schema does not allow this key beside the others here"
                yield Finding(rules.FIELD_NOT_ALLOWED, key_at(*violation.route, key), message)

    def _no_form(self, violation: Violation) -> Finding | None:
        """The faults of the form that was meant, as one finding on the first of them."""
        _, route, value, schema, _, _, branches = violation
        if not branches:
            message = "this fits more than one of the forms in the project's schema; want just one"
            return Finding(self._rules.condition, value_at(*route), message + _remark(schema))
        meant = min(branches, key=lambda found: (bool(_types(found, route)), len(found)))
        shape = self._reader.shape(schema)
        if isinstance(shape, OneOf) and not shape.has(value):
            return _POLICY.unknown_value(value, shape, self._file).below(*route)
        if tag := self._reader.tag_of(schema.get(violation.keyword, ())):
            key, names = tag
            if member(value, key) not in names:
                return self._no_tag(value, route, key, names)
            meant = branches[names.index(member(value, key))]
        elif _types(meant, route):
            types = list(dict.fromkeys(name for each in branches for name in _types(each, route)))
            return self._wrong_type(value, types, shape).below(*route)
        findings = list(self.findings(meant))
        return _joined(findings, route) if findings else None

    def _no_tag(self, value: Value, route: Route, key: str, names: list[str]) -> Finding:
        choices = OneOf(dict.fromkeys(names, ""))
        if type(value) is dict and key in value:
            finding = _POLICY.unknown_value(value[key], choices, self._file)
            return _joined([finding.below(*route, key)], route)
        if type(value) is dict:
            message = f"{quoted(key)} is missing; it takes {choices.describe()}"
            finding = Finding(rules.MISSING_FIELD, value_at(*route), message)
        else:
            message = f"found {shown(value)}; want an object whose {key} is {choices.describe()}"
            finding = Finding(rules.WRONG_TYPE, value_at(*route), message)
        if len(route) == 1 and (sample := self._samples.get(str(route[0]))):
            finding.message += f", such as {literal(sample)}"
        return finding


@lru_cache(maxsize=16)
def _one_of(choices: tuple[str, ...]) -> OneOf:
    """Kept, so that a long vocabulary is sorted once for all its typos."""
    return OneOf(dict.fromkeys(choices, ""))


def _guesses(key: str, shape: Shape) -> list[Fix]:
    """Ways to add a key for which the schema proposes no value. Only a person may pick one."""
    if isinstance(shape, OneOf):
        return [
            Fix(f"Add {quoted(key)}: {shown(each)}", Set(each), on_request=True)
            for each in list(shape.choices)[:_MOST_OFFERED]
        ]
    sample = sample_of(shape)
    # Required text is seldom allowed to be empty.
    value = key.replace("_", " ").capitalize() if sample == "" else sample
    return [] if value is None else [Fix(f"Add {quoted(key)}", Set(value), on_request=True)]


def _remark(schema: Value) -> str:
    """What the schema's author says of the place."""
    description = member(schema, "description")
    return f" ({shortened(description.rstrip('.'))})" if type(description) is str else ""


def _types(violations: Sequence[Violation], route: Route) -> list[str]:
    """Those that the value at `route` should have had."""
    wanted = (each.wanted for each in violations if each.keyword == "type" and each.route == route)
    return [name for each in wanted for name in ([each] if type(each) is str else each)]


def _joined(findings: list[Finding], route: Route) -> Finding:
    first, parts = findings[0], []
    for each in findings[:_MOST_JOINED]:
        assert isinstance(each.where, Place)
        inner = each.where.route[len(route) : -1 if each.rule is rules.MISSING_FIELD else None]
        parts.append(f"{route_text(inner)}: {each.message}" if inner else each.message)
    places = (each.where for each in findings if isinstance(each.where, Place))
    first.keys = tuple(step for place in places for step in place.route[len(route) :])
    first.message, first.path = ". Also, ".join(parts), route_text(route)
    if len(findings) > 1:
        first.fixes = ()  # None of them alone would clear the finding.
    return first


def _wrong_length(keyword: str, wanted: Value, value: Value, schema: Value) -> Finding:
    unit = keyword[3:]
    bound = "at least" if keyword.startswith("min") else "at most"
    if schema.get(f"min{unit}") == schema.get(f"max{unit}"):
        bound = "exactly"
    found = f"has {counted(len(value), _COUNTED[unit])}" if value else "is empty"
    message = f"{found}; want {bound} {shown(wanted)} {_COUNTED[unit]}{'s' * (wanted != 1)}"
    if keyword == "minProperties" and (known := member(schema, "properties")):
        message += f" of {listed(map(quoted, known), 'and')}"
    return Finding(rules.WRONG_LENGTH, value_at(), message)


def _repeated(rule: Rule, items: list[Value], route: Route) -> Finding | None:
    seen, path = set(), route_text(route)
    for index, item in enumerate(items):
        text = repr(item)
        if text in seen:
            if item is UNKNOWN:
                return None
            fix = Fix("Remove the repeat", Remove(), safe=type(item) is str)
            message = f"{shown(item)} is listed twice; keep one"
            return Finding(rule, value_at(*route, index), message, fixes=[fix], path=path)
        seen.add(text)
    return Finding(rule, value_at(*route), "two of the items are equal; keep one")
