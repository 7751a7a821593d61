"""The shapes that a material is drawn on, as the pixels that each covers."""

from __future__ import annotations

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

# An array of float32. numpy's own types lose track of that in mixed arithmetic.
Floats = Any


class Face(NamedTuple):
    """For each pixel: its index in the square, how much of it is covered, and the surface there.

    +y is up. The texture's u runs along `tangent`.
    """

    pixels: NDArray[np.intp]
    coverage: Floats
    u: Floats
    v: Floats
    normal: Floats
    tangent: Floats


class Solid(NamedTuple):
    faces: list[Face]
    to_eye: Floats


def _grid(side: int, reach: float) -> tuple[Floats, Floats]:
    """Each pixel's x and y, from `-reach` to `reach`."""
    steps = ((np.arange(side, dtype=np.float32) + 0.5) / side * 2 - 1) * reach
    return np.tile(steps, side), np.repeat(-steps, side)


def _vectors(*components: object) -> Floats:
    return np.stack(np.broadcast_arrays(*map(np.float32, components)), axis=-1)  # type: ignore[arg-type]


@cache
def square(side: int) -> Solid:
    x, y = _grid(side, 0.5)
    ones = np.ones_like(x)
    face = Face(
        np.arange(len(x)), ones, x + 0.5, 0.5 - y, _vectors(0, 0, ones), _vectors(ones, 0, 0)
    )
    return Solid([face], _vectors(0, 0, 1))


@cache
def ball(side: int) -> Solid:
    """One metre across, with one texture to the metre, as Veduta's own sphere."""
    reach = 1.14
    x, y = _grid(side, reach)
    distance = np.hypot(x, y)
    coverage = np.clip((1 - distance) * side / (2 * reach) + 0.5, 0, 1)
    pixels = np.flatnonzero(coverage)
    scale = 1 / np.maximum(distance[pixels] * 1.001, 1)
    x, y = x[pixels] * scale, y[pixels] * scale
    z = np.sqrt(np.maximum(1 - x * x - y * y, 0))
    turn = np.arctan2(x, z)
    u, v = (turn + np.pi) / 2, np.arccos(y) / 2
    tangent = _vectors(np.cos(turn), 0, -np.sin(turn))
    return Solid(
        [Face(pixels, coverage[pixels], u, v, _vectors(x, y, z), tangent)], _vectors(0, 0, 1)
    )


@cache
def cube(side: int) -> Solid:
    """Seen from the upper right, with the whole texture on each face."""
    reach, yaw, pitch = 0.92, np.radians(32), np.radians(24)
    right = _vectors(np.cos(yaw), 0, -np.sin(yaw))
    to_eye = _vectors(np.sin(yaw) * np.cos(pitch), np.sin(pitch), np.cos(yaw) * np.cos(pitch))
    onto_screen = np.stack([right, np.cross(to_eye, right)])
    screen = np.stack(_grid(side, reach))
    faces = []
    for facing, along in (((0, 0, 1), (1, 0, 0)), ((1, 0, 0), (0, 0, -1)), ((0, 1, 0), (1, 0, 0))):
        normal, tangent = _vectors(*facing), _vectors(*along)
        onto_face = np.linalg.inv(onto_screen @ np.stack([tangent, np.cross(tangent, normal)], 1))
        place = onto_face @ (screen - (onto_screen @ normal / 2)[:, None])
        per_pixel = np.linalg.norm(onto_face, axis=1)[:, None] * 2 * reach / side
        coverage = np.clip((0.5 - abs(place)) / per_pixel + 0.5, 0, 1).prod(axis=0)
        pixels = np.flatnonzero(coverage)
        u, v = np.clip(place[:, pixels] + 0.5, 0, 0.9999)
        normals, tangents = (np.tile(each, (len(pixels), 1)) for each in (normal, tangent))
        faces.append(Face(pixels, coverage[pixels], u, v, normals, tangents))
    return Solid(faces, to_eye)
