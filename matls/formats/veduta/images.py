"""The rules for the PNG files that a texture's image layers paint."""

from __future__ import annotations

import os
from collections.abc import Iterator

from matls.core.findings import (
    ERROR,
    Example,
    Finding,
    Route,
    Rule,
    Sample,
    change_to,
    value_at,
)
from matls.core.text import quoted
from matls.formats.base.checks import checks
from matls.formats.veduta.examples import vtex
from matls.formats.veduta.limits import LARGEST_IMAGE_SIDE
from matls.formats.veduta.namespaces import IMAGES
from matls.formats.veduta.project import known_project, project_of
from matls.formats.veduta.sheets import checked_layers
from matls.images import png
from matls.images.headers import header_of
from matls.shapes.rules import OUT_OF_RANGE
from matls.syntax.values import UNKNOWN, Value
from matls.workspace import Pending, disk
from matls.workspace.file import File
from matls.workspace.names import missing_name
from matls.workspace.paths import parts_below

_MOST_LINKS = 8
_IMAGE_LAYER = vtex(layers='{"type": "image", "path": "textures/wood.png"}')
_WITH_IMAGE: Example = {**_IMAGE_LAYER, "assets/textures/wood.png": Sample("a PNG", png.sample)}

MISSING_IMAGE = Rule(
    "missing-image",
    ERROR,
    """An image layer's file is not there. Its `path` starts at the assets folder, not at the
    texture. The engine also refuses a link that is absolute or leaves the assets folder.""",
    bad=_IMAGE_LAYER,
    good=_WITH_IMAGE,
    format="veduta",
)
BAD_IMAGE = Rule(
    "bad-image",
    ERROR,
    """An image layer's file is not a sound PNG of at most 8192 pixels a side. The engine's decoder
    is stricter than most viewers: it refuses any wrong checksum, and a file cut short.""",
    bad={
        **_IMAGE_LAYER,
        "assets/textures/wood.png": "version https://git-lfs.github.com/spec/v1\n",
    },
    good=_WITH_IMAGE,
    format="veduta",
)


@checks(MISSING_IMAGE, BAD_IMAGE)
def _image_layers(texture: Value, file: File) -> Iterator[Finding]:
    if ("frames" in texture or _has_image(texture.get("layers"))) and project_of(file):
        for route, layer in checked_layers(texture):
            if type(layer.get("path")) is str and (finding := _image_layer(route, layer, file)):
                yield finding


def _has_image(layers: Value) -> bool:
    for layer in layers if type(layers) is list else ():
        if type(layer) is dict and "path" in layer:
            return True
    return False


def _image_layer(route: Route, layer: Value, file: File) -> Finding | None:
    name, place = layer["path"], value_at(*route, "path")
    target, assets = IMAGES.find(file, name), known_project(file).assets
    if target is None:
        beside = parts_below(assets, os.path.join(file.folder, *name.split("/")))
        if beside and IMAGES.find(file, meant := "/".join(beside)):
            message = f"{IMAGES.not_found(file, name)}; did you mean {quoted(meant)}?"
            fix = change_to(meant)
            return Finding(MISSING_IMAGE, place, message, fixes=[fix])
        return missing_name(MISSING_IMAGE, place, IMAGES, file, name)
    if _escapes(assets, name.split("/")):
        message = (
            f"{quoted(name)} is reached by a link that is absolute or leaves the assets folder"
        )
        return Finding(MISSING_IMAGE, place, message)
    header = file.workspace.memo(header_of, target.path)
    fault: str | Pending | None = header if isinstance(header, str) else None
    if isinstance(header, png.Header):
        if max(header.width, header.height) > LARGEST_IMAGE_SIDE:
            size = f"{header.width} x {header.height} px"
            fault = f"it is {size}; at most {LARGEST_IMAGE_SIDE} a side"
        else:
            fault = file.workspace.slow(_damage, target.path, reads=[target.path], timeout=0.002)
        if not isinstance(fault, str):
            return _crop(route, layer.get("rect"), header)
    return Finding(BAD_IMAGE, place, f"cannot use {quoted(name)}: {fault}")


def _crop(route: Route, rect: Value, header: png.Header) -> Finding | None:
    if type(rect) is not list or UNKNOWN in rect:
        return None
    x, y, width, height = rect if len(rect) == 4 else (0, 0, 0, 0)
    if 0 <= x < x + width <= header.width and 0 <= y < y + height <= header.height:
        return None
    message = f"must be [x, y, width, height] inside the image, {header.width} x {header.height} px"
    return Finding(OUT_OF_RANGE, value_at(*route, "rect"), message)


def _damage(path: str) -> str | None:
    from matls.images.strict_png import require_sound

    try:
        with disk.open_file(path) as image:
            require_sound(image)
    except (disk.Unreadable, png.Damaged) as fault:
        return str(fault)
    return None


def _escapes(top: str, parts: list[str]) -> bool:
    """Follows links one step at a time, as the engine's sandbox of the assets folder does."""
    reached: list[str] = []
    links = 0
    while parts:
        part, *parts = parts
        path = os.path.join(top, *reached, part)
        if part == "..":
            if not reached:
                return True
            reached.pop()
        elif os.path.islink(path):
            destination, links = os.readlink(path), links + 1
            if os.path.isabs(destination) or links > _MOST_LINKS:
                return True
            parts = destination.split(os.sep) + parts
        elif part not in ("", "."):
            reached.append(part)
    return False


CHECKS = (_image_layers,)
