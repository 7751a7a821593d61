"""The colours in a file, for swatches and the picker."""

from __future__ import annotations

from typing import NamedTuple

from matls.core.answers import Rgba
from matls.core.text import Span
from matls.formats.base import Kind
from matls.formats.base.keyed import KeyedKind
from matls.shapes import Swatch, walk
from matls.workspace.file import File


class Colour(NamedTuple):
    span: Span
    rgba: Rgba
    swatch: Swatch


def colours_in(file: File, kind: Kind) -> list[Colour]:
    if not isinstance(kind, KeyedKind):
        return []
    document, root = kind.parse(file)
    return [
        Colour(node.span, rgba, shape.swatch)
        for shape, context in walk.visit(kind.shape_of(file), root, kind.policy.folds_keys)
        if shape.swatch
        and (rgba := shape.swatch.read(context.value))
        and (node := document.find(context.route))
    ]
