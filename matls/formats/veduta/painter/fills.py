"""The layers that fill the canvas and are sampled once a pixel: solid, checker and gradient."""

from __future__ import annotations

import numpy as np

from matls.formats.veduta.painter.canvas import Array, Brush, Stroke
from matls.formats.veduta.painter.recipe import Layer, Recipe
from matls.formats.veduta.painter.sampling import colours_of, direction, first_colour


def solid(layer: Layer, recipe: Recipe) -> Brush:
    stroke = Stroke(*first_colour(layer))
    return lambda top, bottom: stroke


def checker(layer: Layer, recipe: Recipe) -> Brush:
    def parities(side: int) -> Array:
        return np.arange(1, 2 * side, 2) * layer.cells // (2 * side) % 2

    across, down = parities(recipe.width), parities(recipe.height)
    two_rows = colours_of(layer).T.take([across, 1 - across], axis=1)

    def brush(top: int, bottom: int) -> Stroke:
        planes = two_rows.take(down[top:bottom], axis=1)
        return Stroke(planes[:3], planes[3])

    return brush


def gradient(layer: Layer, recipe: Recipe) -> Brush:
    cosine, sine = direction(layer.angle_deg)
    # At a right angle, one row or one column stands for all.
    across = np.arange(0.5, recipe.width if cosine else 1) * cosine
    down = np.arange(0.5, recipe.height if sine else 1)[:, None] * sine
    corners = [across[x] + down[y, 0] for x in (0, -1) for y in (0, -1)]
    low, span = min(corners), max(corners) - min(corners)
    start, end = colours_of(layer)[:, :, None, None]
    start_alpha, end_alpha = start[3, 0, 0], end[3, 0, 0]

    def brush(top: int, bottom: int) -> Stroke:
        along = across + (down[top:bottom] if sine else down)
        # Rounding keeps order, so no pixel lies beyond the corners and none needs clamping.
        along -= low
        along /= span or 1
        share = along.astype(np.float32)
        rest = 1 - share
        if start_alpha == end_alpha:
            colour = start[:3] * rest
            colour += end[:3] * share
            return Stroke(colour, start_alpha)
        alpha = start_alpha * rest + end_alpha * share
        colour = start[:3] * start_alpha * rest
        colour += end[:3] * end_alpha * share
        colour /= np.where(alpha == 0, 1, alpha)
        return Stroke(np.minimum(colour, 1, out=colour), alpha)

    return brush
