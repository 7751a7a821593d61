"""What decides a texture's pixels, with its defaults filled in and its numbers rounded."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from matls.core.findings import Route, route_text
from matls.core.looks import CannotDraw
from matls.formats.veduta.limits import LARGEST_SIDE, MOST_FRAMES, MOST_LAYERS
from matls.syntax.values import Faulty, Value, float32

# The bytes of a PNG file, from an image layer's `path`.
ReadImage = Callable[[str], bytes]

_FAULTY = "The texture cannot be painted until its errors are mended."
_REQUIRED = {
    "solid": ("color",),
    "noise": ("color",),
    "stripes": ("width", "colors"),
    "rect": ("xy", "size", "color"),
    "circle": ("center", "radius", "color"),
    "gradient": ("from", "to"),
    "checker": ("cells", "colors"),
    "image": ("path",),
}
_NUMBERS = ("opacity", "angle_deg", "scale", "width", "radius", "corner", "outline")
_POINTS = ("xy", "size", "center")


class CannotPaint(CannotDraw):
    """Its text is a sentence for the user.

    The texture has errors, an image is unusable, the layer asked for is absent, or memory ran out.
    """


class Layer(NamedTuple):
    """The fields of every type of layer. `colours` are RGBA, from whichever keys hold them."""

    type: str
    colours: tuple[bytes, ...]
    opacity: float = 1
    blend: str = "normal"
    angle_deg: float = 0
    seed: int = 0
    scale: float = 8
    octaves: int = 1
    width: float = 0
    cells: int = 0
    xy: tuple[float, float] = (0, 0)
    size: tuple[float, float] = (0, 0)
    center: tuple[float, float] = (0, 0)
    radius: float = 0
    corner: float = 0
    outline: float = 0
    path: str = ""
    fit: str = "contain"
    rect: tuple[int, ...] | None = None


class Recipe(NamedTuple):
    """The size is one frame's. A texture without `frames` has one, with no layers of its own."""

    width: int
    height: int
    tiling: bool
    layers: tuple[Layer, ...]
    frames: tuple[tuple[Layer, ...], ...]

    @property
    def image_paths(self) -> list[str]:
        stacks = self.layers, *self.frames
        return sorted({layer.path for layers in stacks for layer in layers if layer.path})

    def routes(self, frame: int | None = None) -> list[Route]:
        """Those of the shared layers, and then of one frame's own."""
        routes: list[Route] = [("layers", index) for index in range(len(self.layers))]
        if frame is not None:
            routes += [("frames", frame, "layers", n) for n in range(len(self.frames[frame]))]
        return routes

    def keeping(self, is_kept: Callable[[Route], bool]) -> Recipe:
        def kept(layers: tuple[Layer, ...], *holder: str | int) -> tuple[Layer, ...]:
            return tuple(each for n, each in enumerate(layers) if is_kept((*holder, "layers", n)))

        frames = tuple(kept(layers, "frames", n) for n, layers in enumerate(self.frames))
        return self._replace(layers=kept(self.layers), frames=frames)


def recipe_of(texture: Value, only_layer: Route | None = None) -> Recipe:
    """From a checked root value. Raises CannotPaint."""
    width, height, count = dimensions(texture)
    frames = tuple(map(_layers, texture.get("frames") or [{}]))
    recipe = Recipe(width, height, texture.get("tiling") is True, _layers(texture), frames)
    if len(recipe.layers) + max(map(len, frames)) > MOST_LAYERS:
        raise CannotPaint(_FAULTY)
    if only_layer is None:
        return recipe
    if not any(only_layer in recipe.routes(frame) for frame in range(count)):
        raise CannotPaint(f"The texture has no layer at {route_text(only_layer)}.")
    return recipe.keeping(lambda route: route == only_layer)


def dimensions(texture: Value) -> tuple[int, int, int]:
    """The canvas's width and height, and how many lie side by side. Raises CannotPaint."""
    size = sound(texture, "size")
    count = len(sound(texture, "frames") or [None])
    if size is None or count > MOST_FRAMES or count * size[0] > LARGEST_SIDE:
        raise CannotPaint(_FAULTY)
    return size[0], size[1], count


def sound(holder: Value, key: str) -> Value:
    """A member, or None. Raises CannotPaint if the check refused it, or one of its elements."""
    if type(holder) is not dict:
        raise CannotPaint(_FAULTY)
    value = holder.get(key)
    if Faulty in map(type, value if type(value) is list else [value]):
        raise CannotPaint(_FAULTY)
    return value


def _layers(holder: Value) -> tuple[Layer, ...]:
    return tuple(map(_layer, sound(holder, "layers") or ()))


def _layer(written: Value) -> Layer:
    fields = {key: value for key in written if (value := sound(written, key)) is not None}
    if "type" not in fields or any(key not in fields for key in _REQUIRED[fields["type"]]):
        raise CannotPaint(_FAULTY)
    colours = fields.pop("colors", None) or [
        fields.pop(key) for key in ("color", "from", "to") if key in fields
    ]
    for key, value in fields.items():
        if key in _NUMBERS:
            fields[key] = float32(value)
        elif type(value) is list:
            fields[key] = tuple(map(float32, value) if key in _POINTS else value)
    rgba = tuple(bytes.fromhex(colour[1:].ljust(8, "f")) for colour in colours)
    return Layer(colours=rgba, **fields)
