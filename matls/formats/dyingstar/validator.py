"""The verdicts of Python's `jsonschema`, which the project's own validator uses.

Its patterns are Python's, `NaN` is within every range, and a flaw in the schema matters only to a
value that reaches it.
"""

from __future__ import annotations

import operator
import re
import signal
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import chain
from typing import Any

import jsonschema_rs as library

from matls.core.findings import Route
from matls.core.text import quoted
from matls.formats.dyingstar import key_patterns
from matls.schema.document import Flaw, Schema, inner_schemas
from matls.schema.validation import NOT_A_NUMBER, SchemaFails, Validator, Violation, matcher, plain
from matls.syntax.values import Value

_TRAP = "matls-flaw"
_BREAKS = {
    "minimum": operator.lt,
    "maximum": operator.gt,
    "exclusiveMinimum": operator.le,
    "exclusiveMaximum": operator.ge,
}
# The keywords that judge each type of value. All others only describe.
_JUDGES = {
    "any": "$ref $dynamicRef type enum allOf anyOf oneOf not if then else",
    "object": "properties patternProperties additionalProperties unevaluatedProperties required"
    " propertyNames minProperties maxProperties dependentRequired dependentSchemas",
    "array": "items prefixItems unevaluatedItems contains minItems maxItems",
    "string": "pattern minLength maxLength",
    "number": "multipleOf " + " ".join(_BREAKS),
}
_READ_DIFFERENTLY = r"\\[^dws.]|\(\?[^:]|\{(?!\d+,?\d*\})|[*+?}]\+|\[\^?\]|\[[^]]*(?:\[|&&|--|~~)"
_TYPE_NAMES = {dict: "object", list: "array", str: "string", int: "number", float: "number"}
# `not` and `anyOf` would swallow an error, so a trap tells the thread that it ran on.
_reached = threading.local()


class PatternFails(SchemaFails):
    """A sound pattern got no answer on the value at `route`."""


class _Pattern:
    """Python's matching can run away, so the library's is used wherever the two must agree."""

    def __init__(self, schema: Value, pattern: str, route: Value) -> None:
        self._pattern = _compiled(pattern).pattern
        self._bounded = None if re.search(_READ_DIFFERENTLY, pattern) else matcher(pattern)

    def validate(self, value: Value) -> None:
        if type(value) is str:
            is_plain = value.isascii() and value.isprintable()
            if not (self._bounded(value) if self._bounded and is_plain else self._search(value)):
                raise ValueError

    def _search(self, value: str) -> bool:
        from matls.formats.dyingstar.python_patterns import search

        # Each further string might take as long to give up on.
        if _reached.unanswered:
            return True
        answer = search(self._pattern, value)
        if isinstance(answer, bool):
            return answer
        why = f"the schema's pattern {quoted(self._pattern)} {answer.reason} on this"
        _reached.unanswered = value, f"{why}; make the pattern simpler"
        return False


class _Bound:
    def __init__(self, schema: Value, bound: Value, route: Value) -> None:
        self._breaks, self._bound = _BREAKS[route[-1]], bound

    def validate(self, value: Value) -> None:
        is_number = not (value is None or isinstance(value, str | bool | list | dict))
        if is_number and value != NOT_A_NUMBER and self._breaks(value, self._bound):
            raise ValueError


class _Trap:
    def __init__(self, schema: Value, flaws: dict[str, str], route: Value) -> None:
        self._flaws = flaws

    def validate(self, value: Value) -> None:
        if flaw := self._flaws.get("any") or self._flaws.get(_TYPE_NAMES.get(type(value), "")):
            _reached.flaw = flaw


class _PythonValidator(Validator):
    def __init__(self, schema: Schema) -> None:
        super().__init__(schema)
        if self.flaws and type(schema.value) is dict:
            mended = plain(schema.value)
            with suppress(ValueError, LookupError, library.ReferencingError):
                # The innermost first, while the way to each is still there.
                for flaw in sorted(self.flaws, key=lambda each: -len(each.route)):
                    _set_trap(mended, flaw.route, flaw)
                self._compiled = self._compile(mended)

    def _compile(self, value: Value, **options: Any) -> library.Validator:
        keywords = {"pattern": _Pattern, _TRAP: _Trap} | dict.fromkeys(_BREAKS, _Bound)
        key_patterns.respell(value)
        return super()._compile(value, keywords=keywords)

    def _schema_at(self, location: str) -> Value:
        return super()._schema_at(key_patterns.original_address(location))

    def _why_no_pattern(self, pattern: str) -> str | None:
        try:
            _compiled(pattern)
        except ValueError as error:
            return f"is not a regular expression: {error}"
        return None

    def violations(self, value: Value) -> list[Violation]:
        if self._compiled is None:
            raise SchemaFails(self.flaws[0].message)
        _reached.flaw = _reached.unanswered = None
        with _interrupt_put_off():
            found = self._all_violations(self._compiled, value)
        if _reached.flaw:
            raise SchemaFails(_reached.flaw)
        if _reached.unanswered:
            text, why = _reached.unanswered
            # Under `not` or `anyOf`, no violation says where the text is.
            refused = (e.route for e in found if e.keyword == "pattern" and plain(e.value) == text)
            raise PatternFails(why, next(chain(refused, _routes_to(text, value)), ()))
        return found


@contextmanager
def _interrupt_put_off() -> Iterator[None]:
    """The library takes any exception in a keyword of ours for a refusal, even Ctrl-C's."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    came: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, frame: came.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if came:
            signal.raise_signal(signal.SIGINT)


def _routes_to(text: str, value: Value) -> Iterator[Route]:
    """To the values, and the members by their key."""
    if type(value) in (dict, list):
        for step, inner in value.items() if type(value) is dict else enumerate(value):
            routes = [()] if step == text else _routes_to(text, inner)
            yield from ((step, *route) for route in routes)
    elif plain(value) == text:
        yield ()


def _compiled(pattern: str) -> re.Pattern[str]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return re.compile(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        raise ValueError(error) from None


def _set_trap(schema: dict[str, Value], route: Value, flaw: Flaw) -> None:
    """Replaces the faulty keyword, which the library would not compile."""
    for steps, inner in inner_schemas(schema):
        if route[: len(steps)] == steps and not (flaw.on_key and route == steps):
            if type(inner) is dict and route != steps:
                return _set_trap(inner, route[len(steps) :], flaw)
            if len(steps) == 2:
                schema[route[0]][route[1]] = {_TRAP: {"any": flaw.message}}
                return None
    keyword = route[0]
    value = schema.pop(keyword, None)
    if keyword in _BREAKS and type(value) is bool:
        schema[keyword] = int(value)  # As draft 4 wrote it. Python compares with it all the same.
    elif keyword in ("required", "type") and _only_repeats(value):
        schema[keyword] = list(dict.fromkeys(value))
    else:
        judged = (name for name, keywords in _JUDGES.items() if keyword in keywords.split())
        schema.setdefault(_TRAP, {}).update(dict.fromkeys(judged, flaw.message))
    return None


def _only_repeats(names: Value) -> bool:
    is_of_names = type(names) is list and all(type(each) is str for each in names)
    return is_of_names and len(set(names)) < len(names)


@lru_cache(maxsize=8)
def validator_of(schema: Schema) -> Validator:
    return _PythonValidator(schema)
