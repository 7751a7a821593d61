"""A bundle's materials as a table, for `matlint --show`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping

from matls.formats.ludus.bundle import program
from matls.formats.ludus.bundle.fields import NONE, shown
from matls.formats.ludus.bundle.models import MODELS
from matls.formats.ludus.bundle.reader import Bundle
from matls.formats.ludus.bundle.records import Record
from matls.syntax.values import Value

_ALWAYS = ("#", "model", "metallic", "roughness")
_MAPS = {"Texture": "colour", "SurfaceTexture": "surface", "EmissionTexture": "emission"}


def materials_table(bundle: Bundle) -> list[list[str]]:
    """Headings first. A column that is empty for every material is left out."""
    wearers = Counter(each.values["Material"] for each in bundle.objects)
    rows = [
        {"#": str(index)}
        | _cells(material, bundle.programs.get(material))
        | {"objects": str(wearers[index]) if bundle.objects else ""}
        for index, material in enumerate(bundle.materials)
    ]
    headings = [name for name in rows[0] if any(row[name] for row in rows)] if rows else _ALWAYS
    return [list(headings), *([row[name] or "-" for name in headings] for row in rows)]


def _cells(material: Record, compiled: bytes | None) -> dict[str, str]:
    values = material.values
    number = values.get("Model", 0)
    model = MODELS[number] if number < len(MODELS) else None
    details = ", ".join(f"{name} {shown(values[name])}" for name in (model.reads if model else ()))
    return {
        "name": material.name,
        "model": model.name if model else f"unknown ({number})",
        "reflectance": shown(values["Reflectance"]) if "Reflectance" in values else "",
        "metallic": shown(values["Metallic"]),
        "roughness": shown(values["Roughness"]),
        "emission": ", ".join(_emission(values)),
        "textures": ", ".join(_textures(values)),
        "alpha": f"masked at {shown(values['AlphaCutoff'])}" if values.get("AlphaMode") else "",
        "details": program.summary(compiled) if compiled else details,
    }


def _emission(values: Mapping[str, Value]) -> Iterator[str]:
    flags = values.get("EmissionFlags", 0)
    if any(values["Emission"]):
        yield shown(values["Emission"])
    if flags & 1:
        yield "two-sided"
    if flags & 2:
        yield f"{shown(values['EmissionPower'])} lm"


def _textures(values: Mapping[str, Value]) -> list[str]:
    words = [
        f"{use} {values[name]}" for name, use in _MAPS.items() if values.get(name, NONE) != NONE
    ]
    if values.get("NormalScale"):
        words.append(f"normal scale {shown(values['NormalScale'])}")
    return [*words, "repeating"] if words and values.get("AddressMode") else words
