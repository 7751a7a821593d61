"""Walks a shape and a value side by side, for everything but checking."""

from __future__ import annotations

from collections.abc import Iterator

from matls.core.findings import Route, Step
from matls.shapes.base import Shape, ValueContext
from matls.shapes.folding import folded
from matls.shapes.records import Field


def field_for(shape: Shape, key: str, folds_keys: bool) -> Field | None:
    return shape.field(key) or (shape.field(folded(key)) if folds_keys else None)


def _child(shape: Shape, step: Step, folds_keys: bool) -> Shape | None:
    child = shape.child(step)
    if child is None and folds_keys and isinstance(step, str):
        return shape.child(folded(step))
    return child


def follow(
    shape: Shape, context: ValueContext, route: Route, folds_keys: bool
) -> tuple[Shape, ValueContext] | None:
    """The shape and site at the end of `route`; None if no field is declared there."""
    shape = shape.resolve(context)
    for step in route:
        child = _child(shape, step, folds_keys)
        if child is None:
            return None
        context = context.child(step)
        shape = child.resolve(context)
    return shape, context


def visit(
    shape: Shape, context: ValueContext, folds_keys: bool
) -> Iterator[tuple[Shape, ValueContext]]:
    """Every value that has a shape, parents first, but for the contents of bulk data."""
    pending = [(shape, context)]
    while pending:
        shape, context = pending.pop()
        shape = shape.resolve(context)
        yield shape, context
        value = context.value
        if isinstance(value, dict | list) and not shape.is_bulk:
            steps = value.items() if isinstance(value, dict) else enumerate(value)
            for step, item in reversed(list(steps)):
                child = _child(shape, step, folds_keys)
                if child is not None:
                    pending.append((child, ValueContext(context.file, item, context, step)))


def names_in(
    shape: Shape, context: ValueContext, folds_keys: bool
) -> Iterator[tuple[Shape, ValueContext, bool]]:
    """Each name's shape and site, and whether the name is the site's key and not its value."""
    for each, where in visit(shape, context, folds_keys):
        if each.namespace and isinstance(where.value, str) and where.value:
            yield each, where, False
        elif each.key_shape and isinstance(where.value, dict):
            key_shape = each.key_shape.resolve(where)
            if key_shape.namespace:
                yield from ((key_shape, where.child(key), True) for key in where.value)
