"""Value noise. Rows of the lattice are interpolated across once, and pixels then between them."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from matls.formats.veduta.painter.canvas import Array, Brush, Stroke
from matls.formats.veduta.painter.recipe import Layer, Recipe
from matls.formats.veduta.painter.sampling import first_colour, lerp

_GOLDEN = 0x9E3779B97F4A7C15
_MIXING = [
    (np.uint64(30), np.uint64(0xBF58476D1CE4E5B9)),
    (np.uint64(27), np.uint64(0x94D049BB133111EB)),
]


def noise(layer: Layer, recipe: Recipe) -> Brush:
    width, height = recipe.width, recipe.height
    cells_across, cells_down = layer.scale, height * layer.scale / width
    if recipe.tiling:
        cells_across = max(1, math.floor(layer.scale + 0.5))
        cells_down = max(1, math.floor(height * cells_across / width + 0.5))
    numbers = range(layer.octaves)
    across = _axes(width, cells_across, layer.octaves, recipe.tiling)
    is_square = (width, cells_across) == (height, cells_down)
    down = across if is_square else _axes(height, cells_down, layer.octaves, recipe.tiling)
    seeds = _mixed(np.array([(layer.seed ^ _GOLDEN * (n + 1)) % 2**64 for n in numbers], np.uint64))
    octaves = [_Octave(seeds[n], 0.5**n, across[n], down[n]) for n in numbers]
    norm = 1 / sum(0.5**n for n in numbers)
    colour, alpha = first_colour(layer)

    def brush(top: int, bottom: int) -> Stroke:
        total = octaves[0].values(top, bottom)
        for octave in octaves[1:]:
            total += octave.values(top, bottom)
        total *= norm
        strength = total.astype(np.float32)
        return Stroke(colour, strength if alpha == 1 else strength * alpha)

    return brush


class _Axis(NamedTuple):
    """Each pixel lies `shares` of the way from `points[before]` to the next of the points."""

    points: Array
    before: Array
    shares: Array


def _axes(side: int, cells: float, octaves: int, wraps: bool) -> list[_Axis]:
    counts = [cells * 2.0**number for number in range(octaves)]
    places = np.multiply.outer(counts, np.arange(1.0, 2 * side, 2)) / (2 * side)
    floors = places.astype(np.int64)
    fractions = places - floors
    eased = fractions * fractions * (3 - 2 * fractions)
    axes = []
    for count, before, shares in zip(counts, floors, eased, strict=True):
        if count <= 2 * side:
            points = np.arange(before[-1] + 2, dtype=np.uint64)
        else:
            # Most points lie between the pixels, and there may be billions.
            points = np.add.outer(before, (0, 1)).ravel().astype(np.uint64)
            before = np.arange(0, 2 * side, 2)
        axes.append(_Axis(points % int(count) if wraps else points, before, shares))
    return axes


class _Octave:
    def __init__(self, seed: Array, weight: float, across: _Axis, down: _Axis) -> None:
        self._columns = _mixed(across.points ^ seed)
        # A power of two rounds nothing, so the lattice can be weighted in place of the pixels.
        self._unit = weight / 2**53
        self._across, self._down = across, down
        self._kept: tuple[int, Array, Array] | None = None

    def values(self, top: int, bottom: int) -> Array:
        before, shares = self._down.before[top:bottom], self._down.shares[top:bottom, None]
        first, last = int(before[0]), int(before[-1])
        values: Array
        if first == last:
            # In a large texture, many bands lie between the same two rows of the lattice.
            if self._kept is None or self._kept[0] != first:
                self._kept = first, *self._rows(first, last)
            _, starts, steps = self._kept
            values = steps * shares
            values += starts
        else:
            starts, steps = self._rows(first, last)
            before = before - first
            values = steps.take(before, axis=0)
            values *= shares
            values += starts.take(before, axis=0)
        return values

    def _rows(self, first: int, last: int) -> tuple[Array, Array]:
        """Those rows of the lattice at each pixel's column, and the step to the row below."""
        hashes = _mixed(self._columns ^ self._down.points[first : last + 2, None])
        lattice = (hashes >> 11) * self._unit
        _, before, shares = self._across
        rows = lerp(lattice.take(before, axis=1), lattice[:, 1:].take(before, axis=1), shares)
        return rows[:-1], rows[1:] - rows[:-1]


def _mixed(numbers: Array) -> Array:
    """SplitMix64's finaliser, in place."""
    for shift, factor in _MIXING:
        numbers ^= numbers >> shift
        numbers *= factor
    numbers ^= numbers >> 31
    return numbers
