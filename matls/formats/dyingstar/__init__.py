"""DyingStar: `material.json`, its images, its schema and tags, and what Godot makes of them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from matls.core.findings import Route, Rule
from matls.formats.base import Format, Kind, Lookalike
from matls.formats.dyingstar import locations
from matls.formats.dyingstar.options import DENSITY_TARGET, DENSITY_TOLERANCE
from matls.syntax.encoding import legible
from matls.syntax.json import is_barely_begun
from matls.workspace import Workspace
from matls.workspace.disk import Unreadable
from matls.workspace.file import File
from matls.workspace.names import Namespace
from matls.workspace.paths import are_nested, is_within

if TYPE_CHECKING:
    from matls.core.looks import Asset

_RULE_FILES = (locations.SCHEMA, locations.VOCABULARY)
_MANIFEST_SIGNS = rb'"(?:physical_size_m|ai_generated)"\s*+:'
_MATERIAL_ID = rb'"id"\s*+:\s*+"mat_'
_VOCABULARY_SIGNS = rb'(?s)\A(?=.*?"categories"\s*+:)(?=.*?"family"\s*+:)'
_HEAD = 1 << 20


class DyingStar(Format):
    title = "DyingStar"
    options = (DENSITY_TARGET, DENSITY_TOLERANCE)

    def recognise(self, file: File) -> Kind | Lookalike | None:
        name = file.name.lower()
        if name.endswith((".tres", ".import")):
            return _generated(file)
        if name.endswith(".glb"):
            return _model(file)
        if file.name in _RULE_FILES:
            return _rule_file(file)
        if name == locations.MANIFEST or (file.forced and name.endswith(".json")):
            return _manifest(file)
        return None

    def rules(self) -> Sequence[Rule]:
        from matls.formats.dyingstar.rule_list import RULES

        return RULES

    def assets(self, file: File, kind: Kind, alone: Route | None = None) -> Sequence[Asset]:
        from matls.formats.dyingstar.looks import assets_in

        return assets_in(file, kind)

    def gpu_bytes(self, width: int, height: int) -> int:
        """An estimate: compressed to a byte a pixel, with mipmaps."""
        return width * height * 4 // 3

    def kinds(self) -> Sequence[Kind]:
        from matls.formats.dyingstar.generated import IMPORT, RESOURCE
        from matls.formats.dyingstar.manifest import MANIFEST
        from matls.formats.dyingstar.models import MODEL
        from matls.formats.dyingstar.rule_files import SCHEMA, VOCABULARY

        return [MANIFEST, VOCABULARY, SCHEMA, RESOURCE, IMPORT, MODEL]

    def enters(self, workspace: Workspace, folder: str) -> bool:
        return locations.library_holding(folder) is not None

    def project_with_assets_in(self, workspace: Workspace, folder: str) -> str | None:
        project = locations.project_around(workspace, folder)
        return project.root if project.has_library and are_nested(project.library, folder) else None

    def affected_by(self, file: File) -> Iterable[str]:
        workspace = file.workspace
        if workspace.is_folder(file.path):
            return _needed_by_folder(workspace, file.path)
        if file.name in _RULE_FILES and _rule_file(file):
            return locations.manifests(workspace, locations.project_of(file))
        manifest = file.other(os.path.join(file.folder, locations.MANIFEST))
        if file.name == locations.MANIFEST or _is_picture_of(manifest, file.name):
            return [manifest.path] * (file.path != manifest.path)
        return ()

    def names_of(self, file: File) -> Iterable[tuple[Namespace, str]]:
        is_map = file.name.lower().endswith(".png")
        if is_map and _is_manifest(file.other(os.path.join(file.folder, locations.MANIFEST))):
            from matls.formats.dyingstar.namespaces import MAP_FILES

            return [(MAP_FILES, file.name)]
        if file.name == locations.MANIFEST and locations.library_holding(file.folder):
            from matls.formats.dyingstar.namespaces import MATERIALS

            return [(MATERIALS, os.path.basename(file.folder))]
        return ()


def _text(file: File) -> bytes:
    try:
        return legible(file.workspace.head(file.path, _HEAD))
    except Unreadable:
        return b""


def _has_manifest_text(file: File) -> bool:
    text = _text(file)
    if re.search(_MANIFEST_SIGNS, text):
        from matls.formats.dyingstar.reading import JSON

        root = JSON.read_quickly(text)
        return not isinstance(root, dict) or "physical_size_m" in root or "ai_generated" in root
    has_id = re.search(_MATERIAL_ID, text)
    return bool(has_id) and locations.project_around(file.workspace, file.folder).has_library


def _is_manifest(file: File) -> bool:
    if locations.library_holding(file.folder):
        return file.workspace.is_file(file.path)
    return _has_manifest_text(file)


def _manifest(file: File) -> Kind | Lookalike:
    is_placed = locations.library_holding(file.folder) is not None
    is_ours = is_placed or file.forced or _has_manifest_text(file)
    reason = "it has none of the keys of a DyingStar manifest"
    if not (is_ours or (file.named and is_barely_begun(_text(file)))):
        return Lookalike(reason)
    from matls.formats.dyingstar.manifest import MANIFEST, misplaced

    if not is_ours:
        return Lookalike(reason, may_become=MANIFEST)
    if (
        file.forced
        or not locations.project_of(file).has_library
        or (is_placed and file.name == locations.MANIFEST)
    ):
        return MANIFEST
    return misplaced(file)


def _rule_file(file: File) -> Kind | None:
    project = locations.rulebook_at(file.workspace, file.folder)
    is_schema = file.name == locations.SCHEMA
    signs = _MANIFEST_SIGNS if is_schema else _VOCABULARY_SIGNS
    if project is None:
        return None
    if not (project.has_library or file.forced or file.needed or re.search(signs, _text(file))):
        return None
    from matls.formats.dyingstar.rule_files import SCHEMA, VOCABULARY

    return SCHEMA if is_schema else VOCABULARY


def _generated(file: File) -> Kind | None:
    project = locations.library_holding(file.folder)
    is_resource = file.name == os.path.basename(file.folder) + ".tres"
    if project is None or not (is_resource or file.name.endswith(".png.import")):
        return None
    if not file.workspace.is_file(os.path.join(file.folder, locations.MANIFEST)):
        return None
    from matls.formats.dyingstar.generated import IMPORT, RESOURCE

    return RESOURCE if is_resource else IMPORT


def _model(file: File) -> Kind | Lookalike | None:
    root = file.workspace.folder_above(file.folder, locations.LIBRARY)
    if root is None:
        return None
    ignored = file.workspace.folder_above(file.folder, ".gdignore")
    if ignored and is_within(ignored, root):
        return None
    from matls.formats.dyingstar import models

    return models.recognise(file)


def _is_picture_of(manifest: File, name: str) -> bool:
    """Whether a manifest's findings depend on the file `name` beside it."""
    if not (name.lower().endswith((".png", ".jpg")) and _is_manifest(manifest)):
        return False
    from matls.formats.dyingstar.reading import manifest_in, map_names

    value = manifest.workspace.memo(manifest_in, manifest.folder)
    names = map_names(value or {}).values()
    return name.startswith("tex_") or name.lower() in map(str.lower, [locations.PREVIEW, *names])


def _needed_by_folder(workspace: Workspace, folder: str) -> Iterator[str]:
    """What a walk of `folder` does not meet, though the project's validator would read it."""
    project = locations.project_around(workspace, folder)
    if locations.library_holding(folder):
        if not workspace.is_file(path := os.path.join(folder, locations.MANIFEST)):
            yield path
    elif project.has_library and is_within(project.library, folder):
        for name in workspace.listing(project.library).linked_folders:
            if workspace.is_file(path := os.path.join(project.library, name, locations.MANIFEST)):
                yield path


FORMAT = DyingStar()
