"""A shader made ready for an editor to run by WebGPU, whichever engine it is for."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from matls.core.text import Span

# What the editor binds. It sets "overrun" to 0, and the code to 1 if it had to cut a loop short.
Resource = Literal[
    "values", "overrun", "picture", "map", "white", "depth", "clamping", "repeating", "comparing"
]
# The most turns that all loops together may take for one pixel or vertex.
MOST_TURNS = 50_000


class Control(NamedTuple):
    """Floats at `offset` in the values. `spans` says where each is written, if the file has it."""

    name: str
    offset: int
    values: Sequence[float]
    spans: Sequence[Span] = ()
    is_colour: bool = False


class Program(NamedTuple):
    """WGSL with the entry points `vs` and `fs`, whose group 0 binds `resources` in order.

    `vs` takes a position and a texture coordinate: of a unit ball, or else of a square that fills
    the view. The values take `size` bytes, and `offsets` places `time` and `resolution` in them.
    """

    code: str
    stage: Literal["sprite", "frame", "ball"]
    resources: Sequence[Resource]
    size: int
    offsets: Mapping[str, int]
    controls: Sequence[Control]
