"""Veduta: `.vmat` materials, `.vtex` textures, `veduta.json`, and the sources that name them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from matls.core.findings import ERROR, Route, Rule
from matls.formats.base import Format, Kind, Lookalike, UniformFolder
from matls.formats.veduta import file_rules, project
from matls.formats.veduta.project import MANIFEST, SOURCE_TYPES, Placement, SourceType
from matls.workspace import Workspace
from matls.workspace.disk import Unreadable
from matls.workspace.file import File
from matls.workspace.names import Namespace
from matls.workspace.paths import are_nested, is_within, parts_below

if TYPE_CHECKING:
    from matls.core.looks import Asset


class Veduta(Format):
    title = "Veduta"

    def recognise(self, file: File) -> Kind | Lookalike | None:
        placement = file.workspace.memo(project.placement_of, file.folder)
        source = placement.holds
        if source and placement.is_in_project and file.name.endswith(source.suffix):
            return file_rules.kind_in_place(file, source)
        if file.name == MANIFEST:
            from matls.formats.veduta.manifest import PROJECT

            return PROJECT
        if file.name.endswith(".json"):
            return _old_source(file, placement)
        source = project.type_of(file.name)
        if source is None:
            return project.MATERIAL.kind if file.forced else None
        return _stray_source(file, source, placement)

    def uniform_folder(self, workspace: Workspace, folder: str) -> UniformFolder | None:
        placement = workspace.memo(project.placement_of, folder)
        source = placement.holds
        if not (source and placement.is_in_project and placement.project):
            return None
        if workspace.memo(source.repeated, placement.project):
            return None
        return UniformFolder(source.kind, source.is_sound_name)

    def rules(self) -> Sequence[Rule]:
        from matls.formats.veduta.rule_list import RULES

        return RULES

    def assets(self, file: File, kind: Kind, alone: Route | None = None) -> Sequence[Asset]:
        from matls.formats.veduta.looks import assets_in

        return assets_in(file, kind, alone)

    def gpu_bytes(self, width: int, height: int) -> int:
        """An image is painted into its textures, and counts there."""
        return 0

    def kinds(self) -> Sequence[Kind]:
        from matls.formats.veduta.manifest import PROJECT

        return [*(each.kind for each in SOURCE_TYPES), PROJECT]

    def loads_hidden(self, file: File) -> bool:
        placement = file.workspace.memo(project.placement_of, file.folder)
        source = placement.holds
        is_source = file.name.endswith(".json") or (source and file.name.endswith(source.suffix))
        return placement.is_in_project and placement.is_searched and bool(is_source)

    def project_with_assets_in(self, workspace: Workspace, folder: str) -> str | None:
        owner = workspace.memo(project.placement_of, folder).project
        return owner.root if owner and are_nested(owner.assets, folder) else None

    def enters(self, workspace: Workspace, folder: str) -> bool:
        placement = workspace.memo(project.placement_of, folder)
        if not (placement.project and placement.is_in_project):
            return False
        return placement.is_searched or is_within(placement.project.assets, folder)

    def affected_by(self, file: File) -> Iterable[str]:
        if file.name.lower().endswith(".png"):
            return self.users_of(file)
        return _faulty_manifest(file) if file.workspace.is_folder(file.path) else ()

    def governs(self, file: File) -> bool:
        return file.name == MANIFEST

    def rivals_of(self, file: File) -> Iterable[str]:
        owner, _, source, *_ = file.workspace.memo(project.placement_of, file.folder)
        return source.holders(file.workspace, owner, file.name) if owner and source else ()

    def names_of(self, file: File) -> Iterable[tuple[Namespace, str]]:
        from matls.formats.veduta import namespaces

        placement = file.workspace.memo(project.placement_of, file.folder)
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


def _old_source(file: File, placement: Placement) -> Kind | None:
    source = next(
        (s for s in SOURCE_TYPES if s.old_suffix and file.name.endswith(s.old_suffix)), None
    )
    if source is None:
        return None
    from matls.formats.veduta.ownership import has_signature

    is_ours = (
        placement.is_searched
        if placement.is_in_project
        else has_signature(file.workspace, file.path)
    )
    return file_rules.old_suffix(file, source) if is_ours else None


def _is_behind_link(file: File) -> bool:
    assets = project.known_project(file).assets
    is_below = is_within(os.path.realpath(file.folder), os.path.realpath(assets))
    return is_below and not is_within(file.folder, assets)


def _stray_source(file: File, source: SourceType, placement: Placement) -> Kind | Lookalike:
    """A source outside a project, or where its project does not look."""
    if not file.forced:
        from matls.formats.veduta.ownership import foreign

        if lookalike := foreign(file, source, is_in_project=placement.is_in_project):
            return lookalike
        if placement.is_in_project and _is_behind_link(file):
            return Lookalike("it is checked through the link that the assets folder is")
        if placement.is_in_project:
            return file_rules.not_loaded(file, source, placement)
    if placement.holds is source and file.name.endswith(source.suffix):
        return file_rules.kind_in_place(file, source)
    return file_rules.named(file, source)


FORMAT = Veduta()
