"""What an engine says that its files look like. One renderer draws all of it.

A look is hashable and holds all that drawing needs, so it can be drawn on any thread, and cached.
"""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, Protocol

from matls.core.answers import Picture, Rgba
from matls.core.findings import Route

Rgb = tuple[float, float, float]
# From the top left, in pixels: x, y, width and height.
Rect = tuple[int, int, int, int]
WHITE: Rgba = (1, 1, 1, 1)


class CannotDraw(Exception):
    """Its text is a sentence for the user."""


class Painting(Protocol):
    """Pixels that are computed from the files at `paths`."""

    @property
    def paths(self) -> Sequence[str]: ...

    def __hash__(self) -> int: ...

    def paint(self) -> Any:
        """RGBA bytes in an array, by row and column. Raises CannotDraw."""


Bitmap = Picture | Painting


class Clip(NamedTuple):
    name: str
    frames: tuple[int, ...]
    fps: float
    loops: bool


class Flat(NamedTuple):
    """A texture or an image. A sheet has `frames`, and its first clip plays by default."""

    bitmap: Bitmap
    crop: Rect | None = None
    tiles: bool = False
    frames: tuple[Rect, ...] = ()
    clips: tuple[Clip, ...] = ()


class Channel(NamedTuple):
    """A factor, times one channel of an image if there is one."""

    factor: float
    bitmap: Bitmap | None = None
    number: int = 0


class Surface(NamedTuple):
    """A material. `tint` is sRGB, and `emission` is linear light.

    "lambert" is Veduta's own shading. "physical" only approximates an engine's.
    """

    shading: Literal["lambert", "physical"]
    tint: Rgba = WHITE
    albedo: Flat | None = None
    is_unlit: bool = False
    is_blocky: bool = False
    alpha: Literal["opaque", "cutout", "blend"] = "opaque"
    cutoff: float = 0.5
    repeats: tuple[float, float] = (1, 1)
    normal: Bitmap | None = None
    roughness: Channel = Channel(1)
    metallic: Channel = Channel(0)
    emission: Rgb = (0, 0, 0)
    emission_map: Bitmap | None = None


class NoPicture(NamedTuple):
    reason: str


Look = Flat | Surface | NoPicture


class Asset(NamedTuple):
    """A thing that can be shown: a whole file, or what is at `route` in one.

    Materials with equal `values` are twins, as are textures with equal pixels. `used_by` is for
    one whose users its namespace does not know. `gpu_bytes` leaves out the textures that it names.
    """

    kind: Literal["material", "texture", "image", "atlas", "shader"]
    name: str
    look: Look
    values: object = None
    gpu_bytes: int = 0
    tags: Sequence[str] = ()
    route: Route = ()
    used_by: Sequence[str] | None = None
    # What people call it, if that is not its name.
    title: str = ""


def is_approximate(look: Look | Picture) -> bool:
    return isinstance(look, Surface) and look.shading != "lambert"


def slots_of(surface: Surface) -> list[Bitmap | None]:
    """Its images in a fixed order, with None for each that it lacks."""
    maps = surface.normal, surface.roughness.bitmap, surface.metallic.bitmap, surface.emission_map
    return [surface.albedo.bitmap if surface.albedo else None, *maps]


def bitmaps_in(look: Look) -> list[Bitmap]:
    if not isinstance(look, Surface):
        return [look.bitmap] if isinstance(look, Flat) else []
    return [each for each in slots_of(look) if each]


def paths_of(bitmap: Bitmap) -> Sequence[str]:
    return [bitmap.path] if isinstance(bitmap, Picture) else bitmap.paths


def to_srgb(channel: float) -> float:
    return channel * 12.92 if channel <= 0.0031308 else 1.055 * channel ** (1 / 2.4) - 0.055
