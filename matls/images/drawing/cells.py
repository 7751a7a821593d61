"""Draws a look in a terminal: each cell is two pixels, one above the other."""

from __future__ import annotations

import numpy as np

from matls.core.looks import Flat, Look
from matls.images.drawing import bitmaps
from matls.images.drawing.cards import card, fitted, on_checks


def in_cells(look: Look, columns: int, rows: int) -> list[str]:
    """Lines with ANSI colours. Raises CannotDraw."""
    if isinstance(look, Flat):
        image = bitmaps.within(look.bitmap, look.crop, max(columns, 2 * rows))
        image = on_checks(fitted(image, columns, 2 * rows))
    else:
        image = card(look, max(1, min(columns // 2, 2 * rows)))
    pixels = [["{};{};{}".format(*each) for each in row] for row in np.asarray(image).tolist()]
    lines = []
    for upper, *lower in (pixels[top : top + 2] for top in range(0, len(pixels), 2)):
        below = [f";48;2;{each}" for each in lower[0]] if lower else [""] * len(upper)
        cells = (f"\x1b[38;2;{top}{bottom}m▀" for top, bottom in zip(upper, below, strict=True))
        lines.append("".join(cells) + "\x1b[0m")
    return lines
