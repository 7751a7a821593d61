"""A texture's rules across fields: layer counts, sheets, clips and edges, in the engine's order."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from matls.core.findings import ERROR, Finding, Fix, Remove, Route, Rule, Set, value_at
from matls.formats.base.checks import checks
from matls.formats.veduta.clips import CLIPS
from matls.formats.veduta.examples import vtex
from matls.formats.veduta.limits import LARGEST_SIDE, MOST_FRAMES, MOST_LAYERS
from matls.formats.veduta.namespaces import is_pair
from matls.formats.veduta.spelling import BAD_NAME, name_fault
from matls.shapes.policy import shown
from matls.shapes.rules import FIELD_NOT_ALLOWED, MISSING_FIELD, OUT_OF_RANGE, WRONG_LENGTH
from matls.syntax.values import UNKNOWN, Value, float32, is_number
from matls.workspace.file import File
from matls.workspace.names import missing_name

_SHEET = '"grid": [2, 1], "clips": {"walk": {"frames": [0, 1], "fps": 8}}'
_SHEET_KEYS = frozenset(("grid", "frames", "clips", "play", "autotile", "edge"))

FRAME_SIZE = Rule(
    "frame-size",
    ERROR,
    """The texture's size does not suit its frames. A `grid` must divide it; `frames` side by side
    must fit in 4096 pixels; `edge` needs even sides; and `autotile` needs 6 x 3 tiles of an even
    size. Where `size` is itself in error, the engine goes on with 1 x 1.""",
    bad=vtex('"grid": [3, 1]'),
    good=vtex('"grid": [4, 1]'),
    format="veduta",
)
UNKNOWN_CLIP = Rule(
    "unknown-clip",
    ERROR,
    "`play` or `next` names a clip that the texture does not have.",
    bad=vtex(_SHEET + ', "play": "wlak"'),
    good=vtex(_SHEET + ', "play": "walk"'),
    format="veduta",
)


@checks(MISSING_FIELD, WRONG_LENGTH)
def _layer_count(texture: Value, file: File) -> Iterator[Finding]:
    layers = texture.get("layers")
    if not layers and texture.get("frames") is None:
        yield Finding(MISSING_FIELD, value_at("layers"), "a texture needs at least one layer")
    elif type(layers) is list and len(layers) > MOST_LAYERS:
        yield Finding(
            WRONG_LENGTH, value_at("layers"), f"{len(layers)} layers; at most {MOST_LAYERS}"
        )


def _size(texture: Value) -> tuple[int, int] | None:
    """What the engine goes on with; None after a type error, where it stops."""
    size = texture.get("size")
    if is_pair(size):
        return size[0], size[1]
    return None if _is_unknown(size) else (1, 1)


def _is_unknown(value: Value) -> bool:
    return value is UNKNOWN or (type(value) is list and UNKNOWN in value)


def _frames_fault(texture: Value) -> Finding | None:
    frames = texture["frames"]
    if texture.get("grid") is not None:
        message = 'not allowed beside "grid": a sheet is either cut or painted frame by frame'
        return Finding(
            FIELD_NOT_ALLOWED, value_at("frames"), message, hides=[("grid",), ("frames",)]
        )
    hides = [("frames",), ("clips",), ("edge",)]
    if not 1 <= len(frames) <= MOST_FRAMES:
        message = f"{len(frames)} frames; want 1 to {MOST_FRAMES}"
        return Finding(WRONG_LENGTH, value_at("frames"), message, hides=hides)
    width = (_size(texture) or (1, 1))[0]
    if len(frames) * width > LARGEST_SIDE:
        message = (
            f"{len(frames)} frames of {width} px side by side are wider than {LARGEST_SIDE} px"
        )
        return Finding(FRAME_SIZE, value_at("frames"), message, hides=hides)
    return None


def checked_layers(texture: Value) -> Iterator[tuple[Route, Value]]:
    """Every layer that the engine looks at."""
    holders: list[tuple[Route, Value]] = [((), texture)]
    if type(texture.get("frames")) is list and _frames_fault(texture) is None:
        holders += [(("frames", index), frame) for index, frame in enumerate(texture["frames"])]
    for route, holder in holders:
        layers = holder.get("layers") if type(holder) is dict else None
        for index, layer in enumerate(layers) if type(layers) is list else ():
            if type(layer) is dict:
                yield (*route, "layers", index), layer


@checks(FRAME_SIZE, UNKNOWN_CLIP, FIELD_NOT_ALLOWED)
def _sheet_and_terrain(texture: Value, file: File) -> Iterable[Finding]:
    return () if _SHEET_KEYS.isdisjoint(texture) else _sheet(texture, file)


def _sheet(texture: Value, file: File) -> Iterator[Finding]:
    size, grid, frames = _size(texture), texture.get("grid"), texture.get("frames")
    if size is None or _is_unknown(grid) or frames is UNKNOWN:
        return
    count: int | None = None
    if frames is not None:
        if fault := _frames_fault(texture):
            yield fault
            if grid is None:
                return
        else:
            count = len(frames)
            yield from _frame_layers(texture)
    elif is_pair(grid):
        if size[0] % grid[0] or size[1] % grid[1]:
            message = "{} x {} px does not divide into {} x {} frames".format(*size, *grid)
            yield Finding(FRAME_SIZE, value_at("grid"), message)
        else:
            count, size = grid[0] * grid[1], (size[0] // grid[0], size[1] // grid[1])
    if grid is not None and texture.get("tiling") is True:
        fix = Fix('Remove "tiling"', Remove())
        message = 'a texture with a "grid" cannot tile'
        yield Finding(FIELD_NOT_ALLOWED, value_at("tiling"), message, fixes=[fix])
    yield from _clips(texture, count, file)
    yield from _terrain(texture, *size)


def _frame_layers(texture: Value) -> Iterator[Finding]:
    shared = len(texture["layers"]) if type(texture.get("layers")) is list else 0
    for index, frame in enumerate(texture["frames"]):
        layers = frame.get("layers") if type(frame) is dict else UNKNOWN
        place = value_at("frames", index, "layers")
        if not layers:
            yield Finding(MISSING_FIELD, place, "a frame needs at least one layer")
        elif type(layers) is list and shared + len(layers) > MOST_LAYERS:
            message = f"{shared + len(layers)} layers with the texture's own; at most {MOST_LAYERS}"
            yield Finding(WRONG_LENGTH, place, message)


def _clips(texture: Value, count: int | None, file: File) -> Iterator[Finding]:
    clips = texture.get("clips") or {}
    if clips is UNKNOWN:
        return
    if clips and count is None:
        message = 'clips need a sheet: a valid "grid" or "frames"'
        yield Finding(FIELD_NOT_ALLOWED, value_at("clips"), message)
    for name, clip in clips.items():
        if fault := name_fault(name):
            yield Finding(BAD_NAME, value_at("clips", name), f"clip {fault}")
        if clip is None:
            yield Finding(MISSING_FIELD, value_at("clips", name), 'a clip needs "frames" and "fps"')
        elif clip is not UNKNOWN:
            yield from _clip(("clips", name), clip, count or 1, file)
    play = texture.get("play")
    if type(play) is str and clips.get(play) is None:
        yield missing_name(UNKNOWN_CLIP, value_at("play"), CLIPS, file, play)


def _clip(route: Route, clip: Value, count: int, file: File) -> Iterator[Finding]:
    frames, following = clip.get("frames"), clip.get("next")
    for index, frame in enumerate(frames) if type(frames) is list else ():
        if is_number(frame) and not 0 <= frame < count:
            message = f"{frame:d} out of range [0, {count - 1}]: frames are counted from 0"
            yield Finding(OUT_OF_RANGE, value_at(*route, "frames", index), message)
    if type(following) is not str or clip.get("loop") is UNKNOWN:
        return
    if clip.get("loop") is not False:
        fix = Fix("Set loop to false", Set(False, sibling="loop"))
        message = 'only allowed with "loop": false, since a looping clip never ends'
        yield Finding(FIELD_NOT_ALLOWED, value_at(*route, "next"), message, fixes=[fix])
    elif file.value["clips"].get(following) is None:
        yield missing_name(UNKNOWN_CLIP, value_at(*route, "next"), CLIPS, file, following)


def _terrain(texture: Value, width: int, height: int) -> Iterator[Finding]:
    edge = texture.get("edge")
    frame = f"the frame is {width} x {height} px"
    if texture.get("autotile") is True:
        if edge is not None:
            message = 'not allowed beside "edge": borders are either drawn or generated'
            yield Finding(FIELD_NOT_ALLOWED, value_at("autotile"), message)
        elif width != 2 * height or width % 12:
            message = f"{frame}; want 6 x 3 tiles of an even size, such as 96 x 48"
            yield Finding(FRAME_SIZE, value_at("autotile"), message)
    if type(edge) is not dict:
        return
    if width % 2 or height % 2:
        yield Finding(FRAME_SIZE, value_at("edge"), f"{frame}; an edge needs both sides even")
    widest = min(width, height) / 2
    if is_number(edge.get("width")) and float32(edge["width"]) > widest:
        message = f"{shown(edge['width'])} out of range (0, {widest:g}]: {frame}"
        yield Finding(OUT_OF_RANGE, value_at("edge", "width"), message)


CHECKS = (
    _layer_count,
    _sheet_and_terrain,
)
