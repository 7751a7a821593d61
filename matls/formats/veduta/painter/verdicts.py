"""What is asked of a painted texture, and the answers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple


class Questions(NamedTuple):
    """Which of the costly tests to run."""

    seams: bool
    idle_layers: bool
    mipmaps: bool


class Verdicts(NamedTuple):
    """A culprit is the route of the layer that is most to blame, or empty if none stands out.

    `seams` has an axis (0 for top and bottom, 1 for left and right) and a culprit for each.
    `fading` has the share of the contrast that mipmaps keep, if that is too little, and a culprit.
    """

    is_opaque: bool
    is_flat: bool
    is_one_colour: bool
    idle_layers: Sequence[int]
    seams: Sequence[tuple[int, Sequence[str | int]]]
    fading: tuple[float, Sequence[str | int]] | None
