"""Finds the fields that a declaration names in the shape of its schema."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from types import UnionType
from typing import NamedTuple

from matls.core.settings import ANY_ITEM, ANY_KEY, Declaration, FieldPath
from matls.core.spelling import did_you_mean, nearest
from matls.core.text import listed, quoted
from matls.schema.reader import Either, Object, Row
from matls.shapes import ListOf, MapOf, Record, Shape, Variants


class Misfit(NamedTuple):
    """Without `is_certain`, the schema allows the field and merely does not list it."""

    field: FieldPath
    message: str
    is_certain: bool = True


def forms_of(shapes: Iterable[Shape]) -> list[Shape]:
    """Every shape that these may resolve to."""
    forms, pending = {}, list(shapes)
    while pending:
        if (shape := pending.pop()) not in forms:
            forms[shape] = not isinstance(shape, Either | Variants)
            pending += shape.forms() if isinstance(shape, Either) else ()
            pending += shape.records.values() if isinstance(shape, Variants) else ()
    return [shape for shape, is_final in forms.items() if is_final]


def children_of(shape: Shape, step: object) -> list[Shape]:
    if isinstance(step, str | int):
        return [child] if (child := shape.child(step)) else []
    if step is ANY_ITEM:
        first = shape.first if isinstance(shape, Row) else ()
        return [*first, shape.item] if isinstance(shape, ListOf) else []
    if isinstance(shape, MapOf):
        return [shape.item]
    others = shape.others.values() if isinstance(shape, Object) else ()
    return [*(field.shape for field in shape.every_field.values()), *others]


def misfits(root: Shape, declaration: Declaration) -> Iterator[Misfit]:
    for field, _ in declaration.references:
        yield from _misfit(root, field, str, "a reference is a string")
    for field in declaration.colours:
        yield from _misfit(root, field, str | list, "a colour is a string or a list of numbers")


def _misfit(root: Shape, field: FieldPath, sort: type | UnionType, wanted: str) -> Iterator[Misfit]:
    shapes = forms_of([root])
    for step in field.steps:
        if any(_says_nothing(each, step) for each in shapes):
            return
        inner = forms_of(child for each in shapes for child in children_of(each, step))
        if not inner:
            is_open = isinstance(step, str) and any(each.partial for each in shapes)
            message = f"{quoted(field.text)} names no field of the schema{_hint(shapes, step)}"
            yield Misfit(field, message, not is_open)
            return
        shapes = inner
    if shapes and not any(each.blank is None or isinstance(each.blank, sort) for each in shapes):
        more = ".*" if shapes[0].blank == {} else "[]" if shapes[0].blank == [] else None
        hint = did_you_mean(more and field.text + more)
        yield Misfit(field, f"{quoted(field.text)} is {shapes[0].describe()}, but {wanted}{hint}")


def _says_nothing(shape: Shape, step: object) -> bool:
    is_free = isinstance(shape, Record) and shape.partial and not shape.declared
    return shape.blank is None or (is_free and (step is ANY_KEY or isinstance(step, str)))


def _hint(shapes: list[Shape], step: object) -> str:
    known = list(dict.fromkeys(name for each in shapes for name in each.every_field))
    if isinstance(step, str) and known:
        others = f"; the fields there are {listed(map(quoted, known), 'and')}"
        return did_you_mean(nearest(step, known)) or others
    if shapes and isinstance(shapes[0], ListOf):
        return '; there is a list on the way, whose items are "[]"'
    return f"; on the way there is {shapes[0].describe()}" if shapes else ""
