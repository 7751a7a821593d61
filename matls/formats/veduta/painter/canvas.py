"""Composites layers in float32, on a band of rows small enough for the processor's cache."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from matls.images.rgba import Pixels

Array = NDArray[Any]

_ALL = slice(None)


class Stroke(NamedTuple):
    """What a layer gives a part of a band. An axis along which nothing varies may have length 1.

    `colour` is by channel, row and column. `alpha` is by row and column, or a scalar.
    """

    colour: Array
    alpha: Array
    rows: slice = _ALL
    columns: slice = _ALL


# A layer's stroke on the rows from `top` up to `bottom`; None if it does not reach them.
Brush = Callable[[int, int], Stroke | None]

_BLENDS: dict[str, Callable[[Array, Array], Array]] = {
    "normal": lambda below, colour: colour,
    "multiply": lambda below, colour: below * colour,
    "screen": lambda below, colour: 1 - (1 - below) * (1 - colour),
    "add": lambda below, colour: np.minimum(below + colour, 1),
}


class Canvas:
    """Straight colour and alpha, with a plane for each channel."""

    def __init__(self, width: int, height: int) -> None:
        self._planes = np.zeros((4, height, width), np.float32)
        self._is_empty = True
        self._is_opaque = False

    def copy(self) -> Canvas:
        twin = Canvas(0, 0)
        vars(twin).update(vars(self), _planes=self._planes.copy())
        return twin

    def lay(self, stroke: Stroke | None, opacity: float, blend: str) -> None:
        if stroke is None:
            return
        colour = stroke.colour
        alpha = stroke.alpha if opacity == 1 else stroke.alpha * np.float32(opacity)
        part = self._planes[:, stroke.rows, stroke.columns]
        below = part[:3]
        if self._is_opaque:
            below += _towards(below, _BLENDS[blend](below, colour), alpha)
            return
        if self._is_empty:
            below[...] = colour if alpha.all() else np.where(alpha == 0, 0, colour)
            part[3] = alpha
        else:
            _lay_on_translucent(part, colour, _BLENDS[blend](below, colour), alpha)
        self._is_empty = False
        self._is_opaque = bool(self._planes[3].min() == 1)

    def write(self, pixels: Pixels) -> None:
        """Rounds to bytes, in place: the canvas is spent afterwards."""
        planes = self._planes[:3] if self._is_opaque else self._planes
        planes.clip(0, 1, out=planes)
        planes *= 255
        planes += 0.5
        # Packing whole words is much faster than writing every fourth byte.
        levels = planes.astype(np.int32).view(np.uint32)
        words = levels[0]
        for channel in range(1, len(levels)):
            levels[channel] <<= 8 * channel
            words |= levels[channel]
        np.bitwise_or(words, 0xFF000000 * self._is_opaque, out=pixels.view("<u4")[..., 0])


def _towards(below: Array, blended: Array, alpha: Array) -> Array:
    step: Array = blended - below
    step *= alpha
    return step


def _lay_on_translucent(part: Array, colour: Array, blended: Array, alpha: Array) -> None:
    below, cover = part[:3], part[3]
    rest = 1 - alpha
    total = alpha + cover * rest
    mixed = alpha * (1 - cover) * colour
    mixed += alpha * cover * blended
    mixed += rest * cover * below
    with np.errstate(invalid="ignore"):  # Where both are clear, which is not kept.
        mixed /= total
    is_full = cover == 1
    if is_full.any():
        np.copyto(mixed, below + _towards(below, blended, alpha), where=is_full)
        total[is_full] = 1
    np.copyto(mixed, colour, where=cover == 0)
    np.copyto(below, mixed, where=alpha != 0)
    np.minimum(total, 1, out=cover)
