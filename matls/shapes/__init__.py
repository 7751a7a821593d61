"""A format's fields as data: one declaration serves checks, completion, hover and the docs."""

from matls.shapes.base import (
    Anything,
    Check,
    Dynamic,
    Shape,
    Swatch,
    ValueCandidate,
    ValueContext,
    WholeItem,
)
from matls.shapes.containers import ListOf, MapOf
from matls.shapes.policy import ValuePolicy
from matls.shapes.records import Field, Record, Variants
from matls.shapes.scalars import Bool, Name, Number, OneOf, Ref, Text

__all__ = [
    "Anything",
    "Bool",
    "Check",
    "Dynamic",
    "Field",
    "ListOf",
    "MapOf",
    "Name",
    "Number",
    "OneOf",
    "Record",
    "Ref",
    "Shape",
    "Swatch",
    "Text",
    "ValueCandidate",
    "ValueContext",
    "ValuePolicy",
    "Variants",
    "WholeItem",
]
