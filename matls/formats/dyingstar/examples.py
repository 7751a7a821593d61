"""Short ways to write the tiny projects that illustrate DyingStar's rules."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Sequence

from matls.core.findings import Example, Rule, Sample, Severity
from matls.formats.dyingstar import locations
from matls.formats.dyingstar.reading import exported_name
from matls.images import png

Files = dict[str, str | Sample | None]

ID = "mat_metal_plate"
FOLDER = f"{locations.LIBRARY}/{ID}"
TAGS_PATH = f"{locations.RULEBOOK}/{locations.VOCABULARY}"
SCHEMA_PATH = f"{locations.RULEBOOK}/{locations.SCHEMA}"
MEMBERS = {
    "id": ID,
    "display_name": "Metal plate",
    "tags": ["metal"],
    "physical_size_m": [0.016, 0.016],
    "albedo_color": [0.6, 0.6, 0.7],
    "license": "CC0-1.0",
    "author": "Example",
    "ai_generated": False,
    "delivery": {"type": "hosted", "version": 1},
    "maps": {},
}
_COLOUR_TYPES = {1: png.GREY, 3: png.RGB, 4: png.RGBA}


def rule(code: str, severity: Severity, explanation: str, *, bad: Example, good: Example) -> Rule:
    return Rule(code, severity, explanation, bad=bad, good=good, format="dyingstar")


def picture(
    description: str, pixel: Callable[[int, int], Sequence[int]], side: int = 16, depth: int = 8
) -> Sample:
    def make() -> bytes:
        rows = b"".join(
            b"\0" + b"".join(each.to_bytes(depth // 8) for x in range(side) for each in pixel(x, y))
            for y in range(side)
        )
        colour_type = _COLOUR_TYPES[len(pixel(0, 0))]
        return png.encode(png.Header(side, side, depth, colour_type, False), rows)

    return Sample(f"{description}, {side} x {side} px", make)


def colour(side: int = 16) -> Sample:
    return picture("an RGB image", lambda x, y: (x * 7, y * 7, 90), side)


def normal(description: str, green: Callable[[int, int], float]) -> Sample:
    return picture(description, lambda x, y: (128, 128 + int(90 * green(x, y)), 255))


GREY = picture("an 8-bit greyscale image", lambda x, y: [x * y])
CUT_OUT = picture("an RGBA image with holes", lambda x, y: (x, y, 90, 255 * (x % 2)))
WAVES = picture("16-bit heights", lambda x, y: [int(30000 * (1 + math.sin(y)))], depth=16)
OPENGL_NORMAL = normal("their normal map, with green up", lambda x, y: math.cos(y))


def material(folder: str = FOLDER, /, **changes: object) -> Files:
    """A manifest and its preview. A member that is changed to None is left out."""
    members = (MEMBERS | changes).items()
    lines = [f'  "{key}": {json.dumps(value)}' for key, value in members if value is not None]
    return {
        f"{folder}/{locations.MANIFEST}": "{\n" + ",\n".join(lines) + "\n}\n",
        f"{folder}/{locations.PREVIEW}": Sample("a preview", bytes),
    }


def named(id: str, **changes: object) -> Files:
    return material(f"{locations.LIBRARY}/{id}", id=id, **changes)


def mapped(changes: dict[str, object] | None = None, /, **images: Sample | str) -> Files:
    """A material with an image for each role."""
    names = {role: exported_name(ID, role) for role in images}
    files = {f"{FOLDER}/{names[role]}": image for role, image in images.items()}
    return material(maps=names, **(changes or {})) | files


def resource(*properties: str) -> Files:
    """The `.tres` of `material()`, with more properties or other values."""
    lines = [
        '[gd_resource type="StandardMaterial3D" format=3]\n\n[resource]',
        f'resource_name = "{ID}"',
        "albedo_color = Color(0.6, 0.6, 0.7, 1)",
        "uv1_scale = Vector3(62.5, 62.5, 1)",
        *properties,
    ]
    return {f"{FOLDER}/{ID}.tres": "\n".join(lines) + "\n"}
