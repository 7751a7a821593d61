"""Rectangles and circles, both as boxes with round corners.

A box covers one unbroken span of each row of samples. Only the ends of those spans are looked for,
so the work grows with a shape's height and not with its area.
"""

from __future__ import annotations

import math
from bisect import bisect_right
from functools import partial
from operator import add
from typing import NamedTuple

import numpy as np

from matls.formats.veduta.painter.canvas import Array, Brush, Stroke
from matls.formats.veduta.painter.recipe import Layer, Recipe
from matls.formats.veduta.painter.sampling import first_colour


class _Box(NamedTuple):
    x: float
    y: float
    half_width: float
    half_height: float
    radius: float


def rect(layer: Layer, recipe: Recipe) -> Brush:
    (left, top), across, down = layer.xy, layer.size[0] / 2, layer.size[1] / 2
    box = _Box(left + across, top + down, across, down, min(layer.corner, across, down))
    return _brush(box, layer, recipe)


def circle(layer: Layer, recipe: Recipe) -> Brush:
    return _brush(_Box(*layer.center, layer.radius, layer.radius, layer.radius), layer, recipe)


def _brush(box: _Box, layer: Layer, recipe: Recipe) -> Brush:
    left, right = _extent(box.x, box.half_width, recipe.width)
    first, last = _extent(box.y, box.half_height, recipe.height)
    if left >= right or first >= last:
        return lambda top, bottom: None
    width = right - left
    xs = np.arange(left + 0.125, right, 0.25) - box.x
    ys = np.arange(first + 0.125, last, 0.25) - box.y
    start, end = _spans(box, xs, ys, is_open=False)
    ends = [start, end]
    if 0 < (inset := layer.outline) < min(box.half_width, box.half_height):
        sides = box.half_width - inset, box.half_height - inset
        hole = _Box(box.x, box.y, *sides, max(box.radius - inset, 0))
        hole_start, hole_end = _spans(hole, xs, ys, is_open=True)
        ends = [start, np.maximum(hole_start, start), np.minimum(hole_end, end), end]
    bounds, counts = _runs(np.array(ends), width)
    colour, alpha = first_colour(layer)
    alphas = alpha * counts.astype(np.float32) / 16

    def brush(top: int, bottom: int) -> Stroke | None:
        upper, lower = max(top, first), min(bottom, last)
        if upper >= lower:
            return None
        low, high = (upper - first) * width, (lower - first) * width
        begin, stop = bounds.searchsorted((low + 1, high))
        edges = bounds[begin - 1 : stop + 1].copy()
        edges[0], edges[-1] = low, high
        cover = alphas[begin - 1 : stop].repeat(edges[1:] - edges[:-1]).reshape(-1, width)
        return Stroke(colour, cover, slice(upper - top, lower - top), slice(left, right))

    return brush


def _extent(centre: float, half: float, side: int) -> tuple[int, int]:
    # Far from the origin, rounding moves an edge by whole pixels.
    reach = half + (abs(centre) + half) * 2**-48
    return max(math.floor(centre - reach), 0), min(math.ceil(centre + reach), side)


def _spans(box: _Box, xs: Array, ys: Array, *, is_open: bool) -> tuple[Array, Array]:
    """For each row, the first sample in the box and the first after it.

    `xs` and `ys` are measured from the centre. An open box leaves out the samples on its edge.
    """

    def squares(offsets: Array, half: float) -> Array:
        excess = np.abs(offsets) - (half - box.radius)
        if is_open and not box.radius:
            return np.where(excess < 0, 0.0, 1.0)
        squared: Array = np.square(np.maximum(excess, 0))
        return squared

    across, down = squares(xs, box.half_width), squares(ys, box.half_height)
    limit = _greatest_square(math.nextafter(box.radius, 0) if is_open else box.radius)
    middle = xs.searchsorted(0)
    leftwards, rightwards = across[:middle][::-1], across[middle:]
    return middle - _within(leftwards, down, limit), middle + _within(rightwards, down, limit)


def _greatest_square(radius: float) -> float:
    """The greatest number whose root, once rounded, is at most `radius`."""
    square = radius * radius
    while math.sqrt(above := math.nextafter(square, math.inf)) <= radius:
        square = above
    return square


def _within(across: Array, down: Array, limit: float) -> Array:
    """For each of `down`, how many of the rising `across` give a sum of at most `limit`."""
    counts = across.searchsorted(limit - down, "right")
    if limit:
        # That difference is rounded otherwise than the sum, which is what decides.
        padded = np.concatenate(([-np.inf], across, [np.inf]))
        is_wrong = (padded[counts] + down > limit) | (padded[1:][counts] + down <= limit)
        for row in is_wrong.nonzero()[0]:
            counts[row] = bisect_right(across, limit, key=partial(add, down[row]))
    return counts


def _runs(ends: Array, width: int) -> tuple[Array, Array]:
    """Runs of pixels in reading order: their bounds, and how many samples each pixel has covered.

    `ends` has the starts and the ends of spans in turn, each for every row of samples.
    """
    pixels = (ends >> 2) + (np.arange(ends.shape[1]) >> 2) * width
    # An end changes the count by a part of its 4 samples in its own pixel, and the rest after it.
    late = ends & 3
    changes = np.array([4 - late, late])
    changes[:, 1::2] *= -1
    places = np.array([pixels, pixels + 1]).ravel()
    order = places.argsort(kind="stable")
    bounds = np.concatenate(([0], places[order], [ends.shape[1] // 4 * width + 2]))
    counts = np.concatenate(([0], changes.ravel()[order].cumsum()))
    lasting = (bounds[1:] != bounds[:-1]).nonzero()[0]
    return np.concatenate((bounds[lasting], bounds[-1:])), counts[lasting]
