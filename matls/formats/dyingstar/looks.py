"""What a DyingStar material looks like, roughly as Godot shows it."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence

from matls.core.answers import Picture
from matls.core.looks import Asset, CannotDraw, Channel, Flat, NoPicture, Surface
from matls.core.text import quoted
from matls.formats.base import Kind
from matls.formats.dyingstar import locations, reading
from matls.formats.dyingstar.manifest import MANIFEST
from matls.syntax.values import Value, is_number, member, text_of
from matls.workspace.file import File

_APPEARANCE = ("albedo_color", "roughness", "metallic", "alpha", "physical_size_m", "delivery")


def assets_in(file: File, kind: Kind) -> Sequence[Asset]:
    if kind is not MANIFEST:
        return ()
    value = reading.JSON.read(file.read())
    manifest = value if type(value) is dict else {}
    name, tags = os.path.basename(file.folder), reading.tags_of(manifest)
    title = text_of(manifest.get("display_name"))
    try:
        surface = _surface(file, manifest)
    except CannotDraw as reason:
        return [Asset("material", name, NoPicture(str(reason)), tags=tags, title=title)]
    values = json.dumps([manifest.get(key) for key in _APPEARANCE], sort_keys=True, default=str)
    return [Asset("material", name, surface, values, tags=tags, title=title)]


def _share(value: Value, default: float) -> float:
    return float(value) if is_number(value) and 0 <= value <= 1 else default


def _surface(file: File, manifest: reading.Manifest) -> Surface:
    if member(manifest.get("delivery"), "type") == "external":
        raise CannotDraw("Its images are hosted elsewhere.")
    names = reading.map_names(manifest)

    def image(role: str) -> Picture | None:
        if role not in names:
            return None
        path = locations.file_in(file.workspace, file.folder, names[role])
        if path is None:
            raise CannotDraw(f"The map {quoted(names[role])} is missing.")
        return Picture(path)

    def channel(role: str, packed_in: int, default: float) -> Channel:
        if "orm" in names:
            return Channel(1, image("orm"), packed_in)
        return (
            Channel(1, image(role))
            if role in names
            else Channel(_share(manifest.get(role), default))
        )

    colour, alpha = manifest.get("albedo_color", [1, 1, 1]), manifest.get("alpha")
    if type(colour) is not list or len(colour) != 3 or any(_share(e, -1) < 0 for e in colour):
        raise CannotDraw("Its albedo_color is not three numbers from 0 to 1.")
    red, green, blue = map(float, colour)
    albedo, glow, mode = image("albedo"), image("emissive"), member(alpha, "mode")
    return Surface(
        "physical",
        (red, green, blue, 1),
        albedo and Flat(albedo, tiles=True),
        alpha="cutout" if mode == "scissor" else "blend" if mode == "blend" else "opaque",
        cutoff=_share(member(alpha, "threshold"), 0.5),
        normal=image("normal"),
        roughness=channel("roughness", 1, 1),
        metallic=channel("metallic", 2, 0),
        emission=(1, 1, 1) if glow else (0, 0, 0),
        emission_map=glow,
    )
