"""What the materials in Ludus's scenes and bundles look like, roughly."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence

from matls.core.answers import Picture, Rgba
from matls.core.looks import Asset, Channel, Flat, Look, NoPicture, Rgb, Surface, to_srgb
from matls.core.text import Span
from matls.formats.base import Kind
from matls.formats.base.keyed import KeyedKind
from matls.formats.ludus.bundle.kind import read_bundle
from matls.formats.ludus.bundle.records import Record
from matls.formats.ludus.scene.material_fields import MODEL
from matls.syntax.values import Value, is_number, member, objects_in
from matls.workspace.file import File

_CONDUCTOR, _MIX = 2, 6
_DENSEST = 10_000


def assets_in(file: File, kind: Kind) -> Sequence[Asset]:
    return list(_of_scene(file, kind) if isinstance(kind, KeyedKind) else _of_bundle(file))


def _share(value: Value, default: float) -> float:
    return float(min(max(value, 0), 1)) if is_number(value) and value == value else default


def _light(vector: Value, default: float) -> Rgb:
    """Brighter than white, it keeps its hue."""
    if not isinstance(vector, list | tuple) or len(vector) != 3 or not all(map(is_number, vector)):
        return default, default, default
    clamped = [min(max(each, 0), 1e30) for each in vector]
    red, green, blue = (_share(each / max(1, *clamped), default) for each in clamped)
    return red, green, blue


def _tint(vector: Value) -> Rgba:
    red, green, blue = map(to_srgb, _light(vector, 1))
    return red, green, blue, 1


def _with_metal(colour: Value, eta: Value, k: Value, weight: float) -> list[float]:
    """Mixed with what a conductor reflects head-on, by Fresnel's equation."""
    mixed = list(_light(colour, 1))
    if all(isinstance(e, list | tuple) and len(e) == 3 for e in (eta, k)):
        for index, (n, absorbed) in enumerate(zip(eta, k, strict=True)):
            if all(is_number(each) and 0 <= each <= _DENSEST for each in (n, absorbed)):
                metal = ((n - 1) ** 2 + absorbed**2) / ((n + 1) ** 2 + absorbed**2)
                mixed[index] += (metal - mixed[index]) * weight
    return mixed


def _of_scene(file: File, kind: KeyedKind) -> Iterator[Asset]:
    root = kind.syntax.read(file.read())
    worn = [each.get("material") for _, each in objects_in(member(root, "objects"))]
    for index, material in objects_in(member(root, "materials")):
        name = material.get("name")
        values = json.dumps({**material, "name": None}, sort_keys=True, default=str)
        yield Asset(
            "material",
            name if type(name) is str else f"material {index}",
            _scene_look(material),
            values,
            route=("materials", index),
            used_by=[file.path] * (name in worn),
        )


def _scene_look(material: dict[str, Value]) -> Look:
    if material.get("model") == "medium_interface":
        return NoPicture("The boundary of a volume has no surface to show.")
    if not MODEL.has(material.get("model")):
        return NoPicture("The material has no model that the engine knows.")
    roughness, metallic = _share(material.get("roughness"), 1), _share(material.get("metallic"), 0)
    colour = material.get("base_color")
    if material.get("model") == "mix":
        metal = material.get("conductor")
        roughness = _share(member(metal, "alpha"), 1) ** 0.5
        metallic = _share(material.get("weight"), 0)
        colour = _with_metal(colour, member(metal, "eta"), member(metal, "k"), metallic)
    return Surface(
        "physical",
        _tint(colour),
        roughness=Channel(roughness),
        metallic=Channel(metallic),
        emission=_light(member(material.get("emission"), "radiance"), 0),
    )


def _of_bundle(file: File) -> Iterator[Asset]:
    bundle = read_bundle(file)
    pictures = {
        index: Picture(file.path, Span(start, start + v["ByteCount"]), (v["Width"], v["Height"]))
        for index, (record, start) in enumerate(bundle.textures)
        for v in [record.values]
    }
    worn = {each.values["Material"] for each in bundle.objects}
    for index, material in enumerate(bundle.materials):
        name, look = material.name or f"material {index}", _bundle_look(material, pictures)
        same = repr({k: v for k, v in material.values.items() if not k.startswith("Name")})
        users = [file.path] * (index in worn)
        yield Asset("material", name, look, same, route=("materials", index), used_by=users)
    maps = ("Texture", "SurfaceTexture", "EmissionTexture")
    shown = {each.values.get(key) for each in bundle.materials for key in maps}
    for index, picture in pictures.items():
        size, users = bundle.textures[index][0].values["ByteCount"], [file.path] * (index in shown)
        route = ("textures", index)
        yield Asset("texture", f"texture {index}", Flat(picture), None, size, (), route, users)


def _bundle_look(material: Record, pictures: dict[int, Picture]) -> Surface:
    values = material.values
    albedo, data, glow = (
        pictures.get(values.get(key, -1))
        for key in ("Texture", "SurfaceTexture", "EmissionTexture")
    )
    colour = values.get("Reflectance")
    roughness, metallic = _share(values["Roughness"], 1), _share(values["Metallic"], 0)
    if (model := values.get("Model")) in (_CONDUCTOR, _MIX):
        roughness, metallic = _share(values["AlphaU"], 1) ** 0.5, metallic if model == _MIX else 1
        colour = _with_metal(colour, values["Eta"], values["K"], metallic)
    return Surface(
        "physical",
        _tint(colour),
        albedo and Flat(albedo, tiles=bool(values.get("AddressMode"))),
        alpha="cutout" if values.get("AlphaMode") == 1 else "opaque",
        cutoff=_share(values.get("AlphaCutoff"), 0.5),
        normal=data if values.get("NormalScale") else None,
        roughness=Channel(roughness, data, 2),
        metallic=Channel(metallic, data, 3),
        emission=_light(values["Emission"], 0),
        emission_map=glow,
    )
