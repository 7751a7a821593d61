"""Veduta: `.vmat` materials, `.vtex` textures, `veduta.json`, and the sources that name them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from matls.findings import ERROR
from matls.formats.base import Format, Kind, Lookalike, Shelf
from matls.formats.veduta import layout, project
from matls.formats.veduta.project import MANIFEST, SOURCE_TYPES, Placement, SourceType
from matls.workspace import Workspace
from matls.workspace.disk import Unreadable
from matls.workspace.file import File
from matls.workspace.names import Namespace
from matls.workspace.paths import is_within, parts_below

_BY_SUFFIX = {each.suffix: each for each in SOURCE_TYPES}
_SOURCE_2 = rb'(?:\xef\xbb\xbf)?(?:\s|//.*)*+(?:<!--|"?\w+"?(?:\s|//.*)*+\{)'
_HEAD = 4096


class Veduta(Format):
    title = "Veduta"

    def recognise(self, file: File) -> Kind | Lookalike | None:
        placement = file.workspace.memo(project.placement_of, file.folder)
        file.project = placement.project
        source = placement.holds
        if source and placement.is_in_project and file.name.endswith(source.suffix):
            return layout.claim(file, source)
        if file.name == MANIFEST:
            from matls.formats.veduta.manifest import PROJECT

            return PROJECT
        if file.name.endswith(".json"):
            return _old_source(file, placement)
        source = _BY_SUFFIX.get("." + file.name.rpartition(".")[2].lower())
        if source is None:
            return project.MATERIAL.kind if file.forced else None
        return _stray_source(file, source, placement)

    def shelf(self, workspace: Workspace, folder: str) -> Shelf | None:
        placement = workspace.memo(project.placement_of, folder)
        source = placement.holds
        if not (source and placement.is_in_project and placement.project):
            return None
        if workspace.memo(source.repeated, placement.project):
            return None
        return Shelf(source.kind, placement.project, source.is_sound_name)

    def kinds(self) -> Sequence[Kind]:
        from matls.formats.veduta.manifest import PROJECT

        return [*(each.kind for each in SOURCE_TYPES), PROJECT]

    def enters(self, workspace: Workspace, folder: str) -> bool:
        placement = workspace.memo(project.placement_of, folder)
        if not (placement.project and placement.is_in_project):
            return False
        return placement.is_searched or is_within(placement.project.assets, folder)

    def affected_by(self, file: File) -> Iterable[str]:
        if file.name.lower().endswith(".png"):
            return self.users_of(file)
        return _faulty_manifest(file) if file.workspace.is_folder(file.path) else ()

    def rivals_of(self, file: File) -> Iterable[str]:
        owner, _, source, *_ = file.workspace.memo(project.placement_of, file.folder)
        if not (owner and source and file.workspace.entry(source.repeated, owner, file.name)):
            return ()
        folders = source.folders(file.workspace, owner)
        return [os.path.join(folder, file.name) for folder, names in folders if file.name in names]

    def names_of(self, file: File) -> Iterable[tuple[Namespace, str]]:
        from matls.formats.veduta import namespaces

        placement = file.workspace.memo(project.placement_of, file.folder)
        file.project = placement.project
        if placement.project is None:
            return []
        source = placement.holds
        if source in namespaces.ASSETS and source and file.name.endswith(source.suffix):
            return [(namespaces.ASSETS[source], file.name.removesuffix(source.suffix))]
        parts = parts_below(placement.project.assets, file.path)
        if parts and file.name.lower().endswith(".png"):
            return [(namespaces.IMAGES, "/".join(parts))]
        return []


def _faulty_manifest(folder: File) -> list[str]:
    """Naming all the assets asks if the engine would build them, which a faulty manifest stops."""
    owner = folder.workspace.memo(project.placement_of, folder.path).project
    if owner is None or owner.root is None or owner.assets != folder.path:
        return []
    from matls.formats.veduta.manifest import PROJECT

    manifest = folder.other(os.path.join(owner.root, MANIFEST))
    with suppress(Unreadable):
        if not any(each.severity == ERROR for each in PROJECT.check(manifest)):
            return []
    return [manifest.path]


def _head(file: File) -> bytes:
    try:
        return file.workspace.head(file.path, _HEAD)
    except Unreadable:
        return b""  # The check will say why.


def _old_source(file: File, placement: Placement) -> Kind | None:
    source = next(
        (s for s in SOURCE_TYPES if s.old_suffix and file.name.endswith(s.old_suffix)), None
    )
    if source is None:
        return None
    is_ours = placement.is_searched if placement.is_in_project else b'"veduta"' in _head(file)
    return layout.old_suffix(file, source) if is_ours else None


def _is_behind_link(file: File) -> bool:
    is_below = is_within(os.path.realpath(file.folder), os.path.realpath(file.project.assets))
    return is_below and not is_within(file.folder, file.project.assets)


def _stray_source(file: File, source: SourceType, placement: Placement) -> Kind | Lookalike:
    """A source outside a project, or where its project does not look."""
    if not file.forced:
        head = _head(file)
        if re.match(_SOURCE_2, head):
            return Lookalike("a Valve Source 2 file")
        is_content = source in (project.MATERIAL, project.TEXTURE)
        if not (is_content or placement.is_in_project or b'"veduta"' in head):
            return Lookalike('it has no "veduta" header, and no veduta.json is above it')
        if placement.is_in_project and _is_behind_link(file):
            return Lookalike("it is checked through the link that the assets folder is")
        if placement.is_in_project:
            return layout.not_loaded(file, source, placement)
    if placement.holds is source and file.name.endswith(source.suffix):
        return layout.claim(file, source)
    file.project = placement.project or project.loose_project(file.folder, (source.folder,))
    return layout.named(file, source)


FORMAT = Veduta()
