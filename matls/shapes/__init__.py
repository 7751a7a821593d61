"""A format's fields as data: one declaration serves checks, completion, hover and the docs."""

from matls.shapes.base import Anything, Check, Dynamic, Offer, Shape, Site, Swatch
from matls.shapes.containers import ListOf, MapOf
from matls.shapes.records import Field, Record, Variants
from matls.shapes.scalars import Bool, Name, Number, OneOf, Ref, Text
from matls.shapes.style import Style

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
    "Offer",
    "OneOf",
    "Record",
    "Ref",
    "Shape",
    "Site",
    "Style",
    "Swatch",
    "Text",
    "Variants",
]
