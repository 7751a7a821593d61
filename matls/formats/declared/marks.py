"""Lays a declaration's references and colours over the shape of its schema."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from functools import cached_property

from matls.core.answers import Note
from matls.core.findings import Step
from matls.core.settings import ANY_ITEM, ANY_KEY, Declaration, Declarations
from matls.formats.declared.colours import swatch_for
from matls.formats.declared.fields import children_of, forms_of
from matls.formats.declared.references import RELATIVE, Addresses, Files
from matls.schema.reader import String
from matls.shapes import Anything, Field, OneOf, Shape, ValueCandidate, ValueContext
from matls.workspace.uses import Scanner

# The steps that are left to a field, and its template; None for a colour.
Trail = tuple[tuple[object, ...], str | None]

_ADDRESS, _COLOUR = "uri-reference", "color-hex"
FORMATS = (_ADDRESS, _COLOUR)
# One letter would be a drive.
_is_elsewhere = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+:|//|#").match
_has_host = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+://|data:").match
_ANYTHING = Anything()


class Marks:
    """A schema's parts are shared, and may hold themselves, so they are marked as they are met."""

    def __init__(self, declaration: Declaration, every: Declarations, scanner: Scanner) -> None:
        self._every = every
        self._scanner = scanner
        self._known: dict[tuple[Shape, tuple[Trail, ...]], Marked] = {}
        self.trails: tuple[Trail, ...] = (
            *((field.steps, None) for field in declaration.colours),
            *((field.steps, template) for field, template in declaration.references),
        )
        # One for each template, to look up the words of a file that does not parse.
        templates = {RELATIVE, *(template for _, template in declaration.references)}
        self.namespaces = [Files(each, every, scanner) for each in templates]

    def over(self, shape: Shape, trails: tuple[Trail, ...]) -> Marked:
        if (shape, trails) not in self._known:
            self._known[shape, trails] = Marked(self, shape, trails)
        return self._known[shape, trails]

    def files(self, sort: type[Files], template: str, shape: Shape) -> Files:
        fits: Callable[[str], bool] = shape.has if isinstance(shape, OneOf) else bool
        fits = shape.fits if isinstance(shape, String) else fits
        return sort(template, self._every, self._scanner, fits)


class Marked(Shape):
    def __init__(self, marks: Marks, shape: Shape, trails: tuple[Trail, ...]) -> None:
        self._marks = marks
        self._shape = shape
        self._trails = trails
        self._children: dict[Step, Shape | None] = {}
        self.blank, self.partial = shape.blank, shape.partial
        ended = [template for steps, template in trails if not steps]
        format = shape.format if isinstance(shape, String) else None
        self._is_colour = None in ended or format == _COLOUR
        self._is_no_file = _is_elsewhere if format == _ADDRESS else _has_host
        templates = [each for each in ended if each]
        if templates or format == _ADDRESS:
            sort = Addresses if format == _ADDRESS else Files
            self.namespace = marks.files(sort, (templates or [RELATIVE])[-1], shape)

    @cached_property
    def is_bulk(self) -> bool:  # type: ignore[override]
        """A table of numbers is most of some files."""
        if any(steps for steps, _ in self._trails):
            return False
        seen: set[Shape] = set()
        level = [self._shape]
        while level := [each for each in forms_of(level) if each not in seen]:
            if any(isinstance(each, String) and each.format in FORMATS for each in level):
                return False
            seen.update(level)
            steps = (ANY_KEY, ANY_ITEM)
            level = [c for each in level for step in steps for c in children_of(each, step)]
        return True

    def resolve(self, context: ValueContext) -> Shape:
        value, shape = context.value, self._shape.resolve(context)
        if shape is not self._shape:
            return self._marks.over(shape, self._trails).resolve(context)
        if self.namespace and type(value) is str and self._is_no_file(value):
            return shape
        if self._is_colour and (swatch := swatch_for(value)):
            coloured = copy(self)
            coloured.swatch, coloured._is_colour = swatch, False
            return coloured
        return self

    def child(self, step: Step) -> Shape | None:
        if step in self._children:
            return self._children[step]
        wanted = (step, ANY_KEY if isinstance(step, str) else ANY_ITEM)
        trails = tuple(
            (steps[1:], to) for steps, to in self._trails if steps and steps[0] in wanted
        )
        inner = self._shape.child(step) or (_ANYTHING if trails else None)
        child = inner and self._marks.over(inner, trails)
        if len(self._children) < 1000:
            self._children[step] = child
        return child

    def describe(self) -> str:
        return self._shape.describe()

    @property
    def every_field(self) -> Mapping[str, Field]:
        return self._shape.every_field

    def field(self, key: str) -> Field | None:
        return self._shape.field(key)

    def fields(self, context: ValueContext) -> Iterable[Field]:
        return self._shape.fields(context)

    def candidates(self, context: ValueContext) -> Iterable[ValueCandidate]:
        is_free = self.namespace and not isinstance(self._shape, OneOf)
        return () if is_free else self._shape.candidates(context)

    def explain(self, context: ValueContext) -> Note | None:
        return None if self.namespace else self._shape.explain(context)
