"""What is measured from a picture, as Pillow sees it."""

from __future__ import annotations

from typing import Literal, NamedTuple

from matls.images import png


class Facts(NamedTuple):
    """A palette counts as three channels, but its one sample is the index.

    `flat` is the one value that the first three samples of every pixel have, if there is one.
    `flat_alpha` is the same for the last of two or four channels.
    """

    format: str
    width: int
    height: int
    channels: int
    bits: int
    has_palette: bool
    transparency: Literal["channel", "table", "none"]
    flat: float | None
    flat_alpha: float | None

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def has_green(self) -> bool:
        return self.channels >= 3 and not self.has_palette


class Fault(NamedTuple):
    """Why there are no facts. Unless `is_final`, the file itself may be sound."""

    reason: str
    is_final: bool = True


class Relief(NamedTuple):
    """A normal map, a height map, and how the one's green follows the other's downward slope.

    `correlation` is None where the maps cannot be compared, or either is even.
    """

    normal: Facts | Fault
    height: Facts | Fault
    correlation: float | None


def channels_and_bits(header: png.Header) -> tuple[int, int]:
    """What `measure` gives for a sound PNG, from its header alone."""
    if header.depth == 16 and header.colour_type in (png.GREY, png.GREY_ALPHA):
        return (1, 16) if header.colour_type == png.GREY else (4, 8)
    return 3 if header.colour_type == png.PALETTE else header.samples, 8
