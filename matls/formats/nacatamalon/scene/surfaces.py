"""Meshes from model files, which supply their own surface."""

from __future__ import annotations

from matls.core.findings import Finding, Place
from matls.formats.nacatamalon.game import index
from matls.formats.nacatamalon.game.folders import project_of
from matls.formats.nacatamalon.game.model import document_of
from matls.syntax.values import Value, member, text_of
from matls.workspace.file import File

# The keys of a material that the engine then passes by.
FROM_MODEL = frozenset(
    [
        "maps",
        "smooth",
        "occlusion",
        "texture",
        "tint",
        "emissive",
        "emissiveTexture",
        "specular",
        "shininess",
        "alpha",
    ]
)


def without_surfaces(file: File, found: list[Finding]) -> list[Finding]:
    """Leaves out what the shape says of the keys that a model file overrules."""
    meshes = {each.route: each for each in document_of(file).materials if each.family == "mesh3d"}

    def is_overruled(finding: Finding) -> bool:
        route = finding.where.route if isinstance(finding.where, Place) else ()
        depth = route.index("material") + 1 if "material" in route[:-1] else 0
        mesh = meshes.get(route[:depth])
        return bool(mesh and route[depth] in FROM_MODEL and is_from_model(file, mesh.holder))

    return [each for each in found if not is_overruled(each)]


def is_from_model(file: File, mesh: Value) -> bool:
    """True as well while that is not known yet."""
    key = text_of(member(mesh, "geometry"))
    own = document_of(file).geometries.get(key)
    if own is not None or not key:
        return bool(own)
    return file.workspace.memo(index.is_anywhere, project_of(file), (index.MODEL, key)) is not False
