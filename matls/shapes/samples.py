"""Plausible values, for the items and fields that completion and fixes write."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import count
from typing import TYPE_CHECKING

from matls.shapes.base import Shape, ValueContext
from matls.syntax.values import Value

if TYPE_CHECKING:
    from matls.shapes.records import Field

_COLOURS = ((0.75, 0.5, 0.25, 1.0), (0.25, 0.25, 0.25, 1.0))


def sample_of(shape: Shape, context: ValueContext | None = None, nth: int = 0) -> Value:
    """With a `context`, names are those that exist there. `nth` is its place in a list."""
    namespace = shape.namespace
    if context and namespace and shape.defines:
        return unused_name(namespace.noun, namespace.names(context.file) or ())
    if context and (first := next(iter(shape.candidates(context)), None)):
        return first.value
    if context and namespace:
        return next(iter(namespace.names(context.file) or ()), "")
    if shape.swatch:
        with suppress(ValueError):
            return json.loads(shape.swatch.write(_COLOURS[nth % 2]))
    return shape.sample(context)


def members_of(fields: Iterable[Field], context: ValueContext | None) -> dict[str, Value]:
    """The fields that are required or have an example, each with a value."""
    return {
        field.name: field_sample(field, context and context.child(field.name))
        for field in fields
        if field.required or field.example is not None
    }


def field_sample(field: Field, context: ValueContext | None = None) -> Value:
    return sample_of(field.shape, context) if field.example is None else field.example


def unused_name(stem: str, taken: Collection[str]) -> str:
    names = (f"{stem}{number}" if number > 1 else stem for number in count(1))
    return next(each for each in names if each not in taken)
