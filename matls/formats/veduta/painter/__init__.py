"""Paints a `.vtex` exactly as the engine does. Importing this package does not load numpy.

The order and the precision of every operation are the engine's. An equivalent formula is off by
one level here and there, so none may be simplified.
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from matls.core.findings import Route
from matls.formats.veduta.painter.layout import Rect, frame_rects, gpu_bytes, level_sizes, size_of
from matls.formats.veduta.painter.recipe import CannotPaint, ReadImage, Recipe, recipe_of
from matls.syntax.values import Value

if TYPE_CHECKING:
    from matls.images.rgba import Pixels

__all__ = [
    "CannotPaint",
    "ReadImage",
    "Recipe",
    "Rect",
    "frame_rects",
    "gpu_bytes",
    "level_sizes",
    "paint",
    "paint_recipe",
    "recipe_of",
    "size_of",
]

# Painting needs no linear algebra, whose threads would only spin when numpy loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def paint(texture: Value, read_image: ReadImage, *, only_layer: Route | None = None) -> Pixels:
    """The engine's level 0 of a checked texture: straight RGBA bytes, [height, width, 4].

    `read_image` takes a layer's `path` as written, and may raise `Unreadable` or `OSError`.
    `only_layer`, such as ("layers", 2) or ("frames", 1, "layers", 0), leaves all others out; the
    size stays the same. Raises CannotPaint.
    """
    return paint_recipe(recipe_of(texture, only_layer), read_image)


def paint_recipe(recipe: Recipe, read_image: ReadImage) -> Pixels:
    """`paint`, from the hashable form that `Workspace.slow` needs. Raises CannotPaint."""
    from matls.formats.veduta.painter.sheet import Painter

    try:
        return Painter(read_image).paint(recipe)
    except MemoryError:
        raise CannotPaint("There is not enough memory to paint the texture.") from None
