"""Paints the frames of a recipe, band by band."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial

import numpy as np

from matls.formats.veduta.painter import fills, image, noise, shapes, stripes
from matls.formats.veduta.painter.canvas import Brush, Canvas, Stroke
from matls.formats.veduta.painter.recipe import Layer, ReadImage, Recipe
from matls.images.rgba import Pixels

_BAND_PIXELS = 1 << 15
# Up to this size of frame, the layers that frames share are painted once, and kept.
_MOST_KEPT_PIXELS = 1 << 20
_IMAGES_KEPT = 8
_BRUSHES: dict[str, Callable[[Layer, Recipe], Brush]] = {
    "solid": fills.solid,
    "checker": fills.checker,
    "gradient": fills.gradient,
    "noise": noise.noise,
    "stripes": stripes.stripes,
    "rect": shapes.rect,
    "circle": shapes.circle,
}


def bands(width: int, height: int) -> Iterator[tuple[int, int]]:
    """The top row of each, and the row after its last."""
    step = max(_BAND_PIXELS // width, 1)
    return ((top, min(top + step, height)) for top in range(0, height, step))


def lay_all(canvas: Canvas, layers: Sequence[Layer], strokes: Iterable[Stroke | None]) -> Canvas:
    for layer, stroke in zip(layers, strokes, strict=True):
        canvas.lay(stroke, layer.opacity, layer.blend)
    return canvas


class Painter:
    """It remembers the images that it has decoded, so it serves one piece of work."""

    def __init__(self, read_image: ReadImage) -> None:
        self._load = lru_cache(_IMAGES_KEPT)(partial(image.load, read_image))

    def brushes(self, layers: Sequence[Layer], recipe: Recipe) -> list[Brush]:
        return [
            image.image(layer, recipe, self._load(layer.path))
            if layer.type == "image"
            else _BRUSHES[layer.type](layer, recipe)
            for layer in layers
        ]

    def paint(self, recipe: Recipe) -> Pixels:
        width, height = recipe.width, recipe.height
        pixels = np.empty((height, width * len(recipe.frames), 4), np.uint8)
        shared = self.brushes(recipe.layers, recipe)
        keeps = len(recipe.frames) > 1 and width * height <= _MOST_KEPT_PIXELS

        def ground(top: int, bottom: int) -> Canvas:
            strokes = (brush(top, bottom) for brush in shared)
            return lay_all(Canvas(width, bottom - top), recipe.layers, strokes)

        kept = {band: ground(*band) for band in bands(width, height)} if keeps else {}
        for number, layers in enumerate(recipe.frames):
            own = self.brushes(layers, recipe)
            for top, bottom in bands(width, height):
                canvas = kept[top, bottom].copy() if keeps else ground(top, bottom)
                lay_all(canvas, layers, (brush(top, bottom) for brush in own))
                canvas.write(pixels[top:bottom, number * width : (number + 1) * width])
        return pixels
