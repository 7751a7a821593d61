"""A game's shaders and the materials in its scenes, for the report and the previews."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence

from matls.core.answers import Picture, Rgba
from matls.core.looks import WHITE, Asset, Flat, Look, NoPicture, Surface
from matls.core.text import quoted
from matls.formats.base import Kind
from matls.formats.nacatamalon.game.model import Material, document_of
from matls.formats.nacatamalon.scene import DocumentKind, surfaces
from matls.formats.nacatamalon.scene.programs import declaration_of, texts_of
from matls.syntax.values import Value, is_number, member, text_of
from matls.workspace.file import File


def assets_in(file: File, kind: Kind) -> Sequence[Asset]:
    if isinstance(kind, DocumentKind):
        file.value = kind.syntax.read(file.read())
        return list(_materials(file))
    reason = "A text shader runs in VS Code's preview."
    reason = "Graphs are not drawn yet." if file.name.endswith(".shader") else reason
    return [Asset("shader", file.name, NoPicture(reason))]


def _materials(file: File) -> Iterator[Asset]:
    for material in document_of(file).materials:
        name = text_of(material.value.get("name")) or material.effect
        values = [
            material.family,
            {**material.value, "name": None},
            material.holder.get("uniforms"),
        ]
        yield Asset(
            "material",
            name or text_of(material.holder.get("type")) or "layer",
            _look(file, material),
            json.dumps(values, sort_keys=True, default=str),
            # The knobs may be set beside the material, on what wears it.
            route=material.route[:-1],
            used_by=[file.path],
        )


def _look(file: File, material: Material) -> Look:
    if material.effect or texts_of(material):
        shader = f"the shader {quoted(material.effect)}" if material.effect else "its own code"
        return NoPicture(f"It is drawn by {shader}.")
    is_mesh = material.family == "mesh3d"
    if is_mesh and surfaces.is_from_model(file, material.holder):
        return NoPicture("Its surface comes from a model file.")
    source = material.value if is_mesh else material.holder
    key = text_of(source.get("texture"))
    found = declaration_of(file, "texture", key) if key else None
    if key and not (found and found.file):
        return NoPicture(f"The texture {quoted(key)} is no image file of the game's.")
    albedo = Flat(Picture(found.file), tiles=is_mesh) if found and found.file else None
    return Surface(
        "physical", _tint(source.get("tint")), albedo, is_unlit=not is_mesh, alpha="blend"
    )


def _tint(colour: Value) -> Rgba:
    channels = (member(colour, key) for key in "rgba")
    red, green, blue, alpha = (min(max(e, 0), 1) if is_number(e) else 1 for e in channels)
    return (red, green, blue, alpha) if colour else WHITE
