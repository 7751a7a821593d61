"""Reads JSON as the project's validator does, and picks values out of an unchecked manifest."""

from __future__ import annotations

import os

from matls.core.findings import WARNING
from matls.formats.dyingstar import locations
from matls.syntax.json import Dialect, Json
from matls.syntax.values import Value, member
from matls.workspace import Workspace
from matls.workspace.disk import Unreadable

Manifest = dict[str, Value]

JSON = Json(
    Dialect(
        duplicate_keys=WARNING, takes_nan=True, keeps_lone_surrogates=True, first_fault_only=True
    )
)


def manifest_in(workspace: Workspace, folder: str) -> Manifest | None:
    """Call it through `memo`."""
    try:
        value = JSON.read_strictly(workspace.read(os.path.join(folder, locations.MANIFEST)))
    except Unreadable:
        return None
    return value if type(value) is dict else None


def roles(manifest: Manifest) -> dict[str, Value] | None:
    """`maps`, which counts as empty if it is absent. None if it is not an object."""
    maps = manifest.get("maps", {})
    return maps if type(maps) is dict else None


def map_names(manifest: Manifest) -> dict[str, str]:
    """File names by role."""
    return {role: name for role, name in (roles(manifest) or {}).items() if type(name) is str}


def tags_of(manifest: Value) -> list[str]:
    tags = member(manifest, "tags")
    return [tag for tag in tags if type(tag) is str] if type(tags) is list else []


def is_hosted(manifest: Manifest) -> bool:
    return bool(member(manifest.get("delivery"), "type") == "hosted")


def family_of(id: Value) -> str | None:
    """The `metal` of `mat_metal_plate`."""
    if type(id) is not str or not id.startswith(locations.ID_PREFIX):
        return None
    family, joint, _ = id.removeprefix(locations.ID_PREFIX).partition("_")
    return family if family and joint else None


def exported_name(id: str, role: str) -> str:
    """What the Blender add-on calls a map's file."""
    return f"tex_{id.removeprefix(locations.ID_PREFIX)}_{role}.png"
