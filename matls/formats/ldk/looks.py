"""What LDK's materials and atlases look like, roughly."""

from __future__ import annotations

from collections.abc import Sequence

from matls.core.answers import Picture
from matls.core.looks import WHITE, Asset, CannotDraw, Channel, Flat, NoPicture, Surface
from matls.core.text import quoted
from matls.formats.base import Kind
from matls.formats.ldk import regions
from matls.formats.ldk.assets import picture_of
from matls.formats.ldk.atlas import ATLAS
from matls.formats.ldk.atlas_fields import read_atlas
from matls.formats.ldk.fields import (
    ALPHA_MODE,
    COLOR,
    CUTOFF,
    LIT,
    TEXTURE_SLOTS,
    TEXTURED,
    TYPE,
    TYPES,
)
from matls.formats.ldk.material import MATERIAL, ROOT
from matls.formats.ldk.numbers import read_colour
from matls.formats.ldk.policy import TmlNode
from matls.syntax.values import Value, is_number, member
from matls.workspace.file import File

_LARGEST_FACTOR = 1000


def assets_in(file: File, kind: Kind) -> Sequence[Asset]:
    name = file.name.partition(".")[0]
    if kind is ATLAS:
        try:
            sheet = _image(file, read_atlas(file).image)
        except CannotDraw as reason:
            return [Asset("atlas", name, NoPicture(str(reason)))]
        return [Asset("atlas", name, Flat(sheet) if sheet else NoPicture("It has no image."))]
    if kind is not MATERIAL:
        return ()
    node = member(MATERIAL.syntax.read(file.read()), ROOT)
    try:
        if type(node) is not dict or not TYPES.has(node.get(TYPE)):
            raise CannotDraw(f"The material has no {TYPE} that the engine knows.")
        values = sorted((str(key), _plain(each)) for key, each in node.items())
        return [Asset("material", name, _surface(file, node), values)]
    except CannotDraw as reason:
        return [Asset("material", name, NoPicture(str(reason)))]


def _plain(value: Value) -> str:
    """The same for `0xff`, `255` and `255.0`."""
    return repr(float(value) if is_number(value) else value)


def _number(node: TmlNode, default: float, *keys: str) -> float:
    """From the first of the keys that it has."""
    found = (node[key] for key in keys if is_number(node.get(key)))
    return float(max(-_LARGEST_FACTOR, min(next(found, default), _LARGEST_FACTOR)))


def _image(file: File, name: object) -> Picture | None:
    picture = picture_of(file, name)
    if name and picture is None:
        raise CannotDraw(f"The image {quoted(str(name))} was not found.")
    return picture


def _albedo(file: File, node: TmlNode) -> Flat | None:
    slot = TEXTURE_SLOTS[0]
    if atlas := regions.load(file, node.get(slot.atlas)):
        number = regions.id_from(str(node.get(slot.region)))
        region = atlas.regions.get(number or 0)
        if number and region is None:
            raise CannotDraw(f"The atlas has no region {number}.")
        sheet = _image(file, atlas.image)
        return sheet and Flat(sheet, region.crop if region else None)
    picture = _image(file, node.get(slot.image))
    wraps = _number(node, 1, "material_texture_0_wrap_u", "material_texture_wrap_u") != 1
    return picture and Flat(picture, tiles=wraps)


def _surface(file: File, node: TmlNode) -> Surface:
    is_lit, mode = node[TYPE] in LIT, node.get(ALPHA_MODE)
    albedo = _albedo(file, node) if node[TYPE] in TEXTURED else None
    tint, glow = (
        read_colour(node.get(COLOR)) or WHITE,
        max(_number(node, 0, "material_emission"), 0),
    )
    shininess = max(_number(node, 0, "material_shininess"), 0) or 32
    is_shiny = _number(node, 0, "material_specular") > 0
    return Surface(
        "physical",
        tint,
        albedo,
        is_unlit=not is_lit,
        is_blocky=not _number(node, 0, "material_texture_0_filter", "material_texture_filter"),
        alpha="cutout" if mode == 1 else "blend" if mode == 2 else "opaque",
        cutoff=_number(node, 0.5, CUTOFF),
        repeats=(
            _number(node, 1, "material_texture_0_uv_scale_x", "material_uv_scale_u"),
            _number(node, 1, "material_texture_0_uv_scale_y", "material_uv_scale_v"),
        ),
        normal=_image(file, node.get(TEXTURE_SLOTS[1].image)) if is_lit else None,
        # The roughness whose highlight is as wide as that Phong exponent's.
        roughness=Channel((2 / (shininess + 2)) ** 0.25 if is_shiny else 1),
        emission=(glow * tint[0] ** 2.2, glow * tint[1] ** 2.2, glow * tint[2] ** 2.2),
        emission_map=albedo.bitmap if albedo and glow and not albedo.crop else None,
    )
