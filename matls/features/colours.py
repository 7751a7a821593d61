"""The colours in a file, for swatches and the picker."""

from __future__ import annotations

from matls.core.answers import Colour
from matls.formats.base import Kind
from matls.formats.base.keyed import KeyedKind
from matls.shapes import walk
from matls.workspace.file import File


def colours_in(file: File, kind: Kind) -> list[Colour]:
    if not isinstance(kind, KeyedKind):
        return list(kind.colours(file))
    document, root = kind.parse(file)
    return [
        Colour(node.span, rgba, shape.swatch.write)
        for shape, context in walk.visit(kind.shape_of(file), root, kind.policy.folds_keys)
        if shape.swatch
        and (rgba := shape.swatch.read(context.value))
        and (node := document.find(context.route))
    ]
