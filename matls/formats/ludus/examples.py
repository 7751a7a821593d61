"""Short ways to write the tiny projects that illustrate Ludus's rules."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from matls.core.findings import Example, Sample

TRIANGLE = '"positions": [[0, 0, 0], [1, 0, 0], [0, 1, 0]], "polygons": [[0, 1, 2]]'
CLAY = '"model": "diffuse", "base_color": [0.6, 0.3, 0.2]'


def bundle(what: str, damage: Callable[[bytes], bytes] = bytes, **parts: Any) -> Example:
    """`parts` are as `writer.pieces` takes them."""

    def make() -> bytes:
        from matls.formats.ludus.bundle.writer import pieces

        return damage(b"".join(pieces(**parts)))

    return {"room.luscn": Sample(what, make)}


def cooked(textures: int = 0, **fields: Any) -> Example:
    """A bundle of one material with these fields."""
    what = " and ".join(f"{name} {value!r}" for name, value in fields.items())
    return bundle(f"a material with {what}", materials=[fields], textures=[{}] * textures)


def scene(
    material: str = CLAY,
    *,
    name: str = "Clay",
    second: str = "",
    worn: str = "",
    geometry: str = TRIANGLE,
    opening: str = '"format": "ludus.scene", "version": 1',
) -> Example:
    more = f",\n  {{{second}}}" if second else ""
    text = (
        f'{{{opening}, "name": "Room",\n'
        f' "materials": [{{"name": "{name}", {material}}}{more}],\n'
        f' "objects": [{{"name": "Wall", "material": "{worn or name}",\n  {geometry}}}]}}\n'
    )
    return {"room.luscene.json": text}


def program(*parameters: str, weight: str = "tint") -> Example:
    listing = ",".join(f"\n   {{{each}}}" for each in parameters)
    return scene(
        '"model": "program", "base_color": [0.6, 0.3, 0.2],\n'
        f'  "program": {{"version": 1, "parameters": [{listing}],\n'
        f'   "lobes": [{{"operation": "diffuse", "weight": "{weight}"}}]}}'
    )
