"""Stripes. Only the pixels that an edge crosses are sampled 16 times."""

from __future__ import annotations

import numpy as np

from matls.formats.veduta.painter.canvas import Array, Brush, Stroke
from matls.formats.veduta.painter.recipe import Layer, Recipe
from matls.formats.veduta.painter.sampling import SAMPLES, colours_of, direction, mean

# At any lesser width, the number of a stripe may not fit in an integer.
_NARROWEST_COUNTED = 1e-12


def stripes(layer: Layer, recipe: Recipe) -> Brush:
    cosine, sine = direction(layer.angle_deg)
    # By sample and pixel. At a right angle, one row or one column stands for all.
    across = np.add.outer(SAMPLES, np.arange(recipe.width if cosine else 1)) * cosine
    down = np.add.outer(SAMPLES, np.arange(recipe.height if sine else 1)) * sine
    colours = np.ascontiguousarray(colours_of(layer).T)
    premultiplied = colours.astype(np.float64)
    premultiplied[:3] *= premultiplied[3]
    count = len(layer.colours)
    # A colour that is listed twice goes by its first place, since no edge lies between equals.
    places = np.array([layer.colours.index(each) for each in layer.colours])

    def stripe_at(distance: Array) -> Array:
        distance /= layer.width
        return np.floor(distance, out=distance)

    def colour_of(stripe: Array) -> Array:
        if layer.width < _NARROWEST_COUNTED:
            stripe = stripe % count
        whole = stripe.astype(np.int64)
        whole -= whole // count * count  # Numpy divides by a constant much faster than `%` does.
        return places.take(whole)

    def sampled(xs: Array, ys: Array) -> Array:
        first = colour_of(stripe_at(xs[0] + ys[0]))
        sums, is_even = np.zeros((4, len(first))), np.ones(len(first), bool)
        for y in ys:
            for chosen in colour_of(stripe_at(xs + y)):
                sums += premultiplied.take(chosen, axis=1)
                is_even &= chosen == first
        return np.where(is_even, colours.take(first, axis=1), mean(sums, 16))

    def stroke_of(rows: Array) -> Stroke:
        least = stripe_at(rows.min(axis=0)[:, None] + across.min(axis=0))
        most = stripe_at(rows.max(axis=0)[:, None] + across.max(axis=0))
        planes = colours.take(colour_of(least), axis=1)
        y, x = np.nonzero(least != most)
        if len(x):
            planes[:, y, x] = sampled(across.take(x, axis=1), rows.take(y, axis=1))
        return Stroke(planes[:3], planes[3])

    if sine:
        return lambda top, bottom: stroke_of(down[:, top:bottom])
    upright = stroke_of(down)
    return lambda top, bottom: upright
