"""Applies a schema with the `jsonschema` library. This module is heavy."""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from jsonschema import Draft202012Validator, FormatChecker, ValidationError, validators
from referencing import Registry
from referencing.jsonschema import DRAFT202012

from matls.core.findings import Route
from matls.core.text import quoted
from matls.schema.document import Schema
from matls.shapes.policy import shown
from matls.syntax.values import Value

_LONG_LIST = 100
# Far more than are shown; each takes kilobytes.
_MOST_ERRORS = 10_000
_DATA_KEYWORDS = ("const", "default", "enum", "examples")
_STANDARD = ("https://json-schema.org/", "http://json-schema.org/")
_unique_items = Draft202012Validator.VALIDATORS["uniqueItems"]


class SchemaFails(Exception):
    """The schema cannot be applied to this value. Its text says why."""


def _unique_in_linear_time(validator: Any, wanted: Value, value: Value, schema: Value) -> Any:
    """The library compares every pair of items that it cannot sort."""
    if type(value) is list and len(value) > _LONG_LIST:
        whole = json.loads(json.dumps(value), parse_float=_whole_if_possible)
        value = [json.dumps(each, sort_keys=True) for each in whole]
        value = [] if len(set(value)) == len(value) else [0, 0]
    return _unique_items(validator, wanted, value, schema)


def _whole_if_possible(text: str) -> float:
    return int(float(text)) if float(text).is_integer() else float(text)


_Validator = validators.extend(Draft202012Validator, {"uniqueItems": _unique_in_linear_time})  # type: ignore[no-untyped-call]


@lru_cache(maxsize=8)
def _validator(schema: Schema) -> Any:
    # Without a registry of its own, the library would download what a `$ref` names.
    return _Validator(schema.value, registry=Registry())


def errors(schema: Schema, value: Value) -> list[ValidationError]:
    """Raises SchemaFails."""
    try:
        return list(islice(_validator(schema).iter_errors(value), _MOST_ERRORS))
    except BaseException as error:
        raise SchemaFails(_cause(error)) from None


def _cause(error: BaseException) -> str:
    """A faulty schema makes the library raise all sorts. What is none of its doing goes on."""
    # Its Rust part panics, which is no Exception, if that is where the stack runs out.
    if type(error).__name__ in ("RecursionError", "PanicException"):
        return "its references go round in a circle, or values are nested too deeply"
    if not isinstance(error, Exception):
        raise error
    return f"applying it fails with {type(error).__name__}"


def failure(schema: Schema, value: Value) -> str | None:
    """Why the schema cannot be applied to `value`."""
    try:
        errors(schema, value)
    except SchemaFails as error:
        return str(error)
    return None


@lru_cache(maxsize=8)
def flaws(schema: Schema) -> list[tuple[Route, str]]:
    """The places at which a schema breaks the standard, or refers to nothing."""
    standard = Draft202012Validator(
        Draft202012Validator.META_SCHEMA, format_checker=FormatChecker(["regex"])
    )
    try:
        found = {tuple(each.path): _flaw(each) for each in standard.iter_errors(schema.value)}
    except BaseException as error:
        return [((), _cause(error))]
    return [*found.items(), *_dead_references(schema.value)]


def _flaw(error: ValidationError) -> str:
    if error.validator == "format":
        return f"{shown(error.instance)} is not a regular expression: {error.cause}"
    return f"JSON Schema 2020-12 does not allow {shown(error.instance)} here"


def _dead_references(root: Value) -> Iterator[tuple[Route, str]]:
    pending: list[tuple[Route, Value, Any]] = [((), root, None)]
    while pending:
        route, value, resolver = pending.pop()
        if isinstance(value, dict):
            try:
                resource = DRAFT202012.create_resource(value)
                if resolver is None:
                    resolver = Registry().resolver_with_root(resource)
                elif isinstance(value.get("$id"), str):
                    resolver = resolver.in_subresource(resource)
            except Exception:
                continue  # Its `$id` is faulty, which the standard's own schema reports.
            for keyword in ("$ref", "$dynamicRef"):
                if isinstance(value.get(keyword), str) and (why := _dead(resolver, value[keyword])):
                    yield (*route, keyword), why
        if isinstance(value, dict | list):
            children: Any = value.items() if isinstance(value, dict) else enumerate(value)
            pending += [
                ((*route, step), child, resolver)
                for step, child in children
                if step not in _DATA_KEYWORDS
            ]


def _dead(resolver: Any, reference: str) -> str | None:
    try:
        if not reference.startswith(_STANDARD):
            resolver.lookup(reference)
    except Exception:
        if reference.startswith("#"):
            return f"{quoted(reference)} leads to nothing in this file"
        return f'{quoted(reference)} is in another file, which is never fetched; put it in "$defs"'
    return None
