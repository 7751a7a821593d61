"""The names that Veduta's sources refer to: textures, materials and images."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Hashable, Sequence

from matls.core.answers import Note, Picture
from matls.core.findings import Create
from matls.core.text import code_span, counted, listed, printable, quoted, shortened
from matls.formats.veduta import assets, project
from matls.formats.veduta.policy import JSON
from matls.formats.veduta.project import Project, SourceType, known_project, project_of, relative
from matls.formats.veduta.spelling import is_name, name_fault, path_fault
from matls.images import png
from matls.images.headers import header_of
from matls.syntax.values import Value
from matls.workspace import Workspace
from matls.workspace.exact import has_file
from matls.workspace.file import File
from matls.workspace.names import Namespace, Target, path_meant
from matls.workspace.paths import parts_below

_MOST_LISTED = 5
ENTITY_HOLDERS = (project.SCENE, project.PREFAB, project.WORLD)
_NEW_TEXTURE = """{{
  "veduta": "texture/1",
  "size": [{}, {}],
  "layers": [
    {}
  ]
}}
"""


def _shown(file: File, path: str) -> str:
    return relative(known_project(file), path)


def _some(file: File, paths: Sequence[str], show: Callable[[str], str] = printable) -> str:
    names = [show(_shown(file, path)) for path in paths[:_MOST_LISTED]]
    rest = len(paths) - len(names)
    return listed([*names, f"{rest:,} more"] if rest else names, "and")


class Indexed(Namespace):
    """Names that any of a project's files of some types may use."""

    def __init__(self, noun: str, *users: SourceType) -> None:
        self.noun = noun
        self._scanner = assets.Users(noun, *users)

    def scope(self, file: File) -> Hashable:
        return project_of(file)

    def users(self, file: File, name: str) -> Sequence[str] | None:
        owner = project_of(file)
        return file.workspace.users(self._scanner, owner, name) if owner else [file.path]

    def used_by(self, file: File, name: str) -> Sequence[str] | None:
        owner, sources = project_of(file), self.users(file, name)
        scripts = owner and file.workspace.users(assets.SCRIPTS, owner, name)
        return None if sources is None or scripts is None else [*sources, *scripts]

    def refusal(self, file: File, name: str, new_name: str) -> str | None:
        return name_fault(new_name)

    def moves_whole(self, file: File, folder: str) -> bool:
        return parts_below(folder, known_project(file).assets) is not None

    def rename_caveat(self, file: File, name: str) -> str | None:
        owner = project_of(file)
        scripts = owner and file.workspace.users(assets.SCRIPTS, owner, name)
        if not scripts:
            return None
        return f"Scripts are not edited, and {quoted(name)} still stands in {_some(file, scripts)}."


class _Assets(Indexed):
    def __init__(self, source: SourceType, *users: SourceType) -> None:
        super().__init__(source.noun, *users)
        self._source = source

    def names(self, file: File) -> Collection[str] | None:
        owner = project_of(file)
        return owner and file.workspace.memo(self._sorted_names, owner)

    def _sorted_names(self, workspace: Workspace, owner: Project) -> list[str]:
        return sorted(filter(is_name, workspace.memo(self._source.owners, owner)))

    def lacks(self, file: File, name: str) -> bool:
        owner = project_of(file)
        return owner is not None and file.workspace.entry(self._source.owners, owner, name) is None

    def find(self, file: File, name: str) -> Target | None:
        owner = project_of(file)
        path = owner and self._source.path_of(file.workspace, owner, name)
        return Target(path) if path else None

    def own_name(self, file: File) -> str | None:
        """The name by which other files reach this one, if they can."""
        name = file.name.removesuffix(self._source.suffix)
        return name if self.find(file, name) == Target(file.path) else None

    def twin(self, file: File, name: str, path: str) -> str | None:
        holders = self._source.holders(
            file.workspace, known_project(file), name + self._source.suffix
        )
        return next((each for each in holders if each != path), None)

    def not_found(self, file: File, name: str) -> str:
        home = printable(_shown(file, self._source.home(known_project(file))))
        wanted = shortened(name) + self._source.suffix
        return f"{super().not_found(file, name)}: no {wanted} under {home}"

    def describe(self, file: File, name: str, target: Target) -> Note:
        lines = [f"**{self.noun}** {code_span(_shown(file, target.path))}"]
        asset = assets.load_path(file, self._source, target.path)
        lines.append(self._summary(asset) if asset else "It cannot be read.")
        users = self.users(file, name)
        if users:
            lines.append(f"Used by {counted(len(users), 'file')}: {_some(file, users, code_span)}.")
        elif users is not None:
            lines.append("No source uses it.")
        return Note("\n\n".join(filter(None, lines)))

    def _summary(self, asset: dict[str, Value]) -> str:
        keys = [key for key in ("albedo", "texture", "alpha") if type(asset.get(key)) is str]
        return ", ".join(f"{key} {code_span(asset[key])}" for key in keys)

    def creation(self, file: File, name: str) -> Create | None:
        if name_fault(name):
            return None
        path = os.path.join(self._source.home(known_project(file)), name + self._source.suffix)
        return Create(path, self._new_text(file, name))

    def _new_text(self, file: File, name: str) -> str:
        return '{\n  "veduta": "material/1"\n}\n'

    def moved(self, file: File, target: Target, new_name: str) -> str | None:
        return os.path.join(os.path.dirname(target.path), new_name + self._source.suffix)


class _Textures(_Assets):
    def not_found(self, file: File, name: str) -> str:
        image = _image_called(file, name)
        if image is None:
            return super().not_found(file, name)
        return (
            f"texture {quoted(name)} not found: {printable(image)} exists but"
            f" {printable(name)}.vtex does not, and the engine shows an image only through a .vtex"
        )

    def _summary(self, asset: dict[str, Value]) -> str:
        facts = []
        if is_pair(asset.get("size")):
            facts.append("{} x {} px".format(*asset["size"]))
        if is_pair(asset.get("grid")):
            facts.append("a sheet of {} x {} frames".format(*asset["grid"]))
        if isinstance(asset.get("frames"), list):
            facts.append(counted(len(asset["frames"]), "frame"))
        if asset.get("tiling") is True:
            facts.append("tiling")
        if isinstance(asset.get("clips"), dict) and asset["clips"]:
            facts.append("clips " + listed(map(code_span, list(asset["clips"])[:20]), "and"))
        return ", ".join(facts)

    def _new_text(self, file: File, name: str) -> str:
        image = _image_called(file, name)
        size = image and _size_of(file, image)
        if image and size and max(size) <= 4096:
            return _NEW_TEXTURE.format(
                *size, f'{{ "type": "image", "path": {JSON.literal(image)} }}'
            )
        checker = '{ "type": "checker", "cells": 8, "colors": ["#ff00ff", "#202020"] }'
        return _NEW_TEXTURE.format(64, 64, checker)


class _Images(Indexed):
    """PNG files, by their path from the assets folder."""

    icon = "file"

    def used_by(self, file: File, name: str) -> Sequence[str] | None:
        """Without a manifest, any image near a folder of materials would count as an asset."""
        owner = project_of(file)
        if owner is None or owner.root is None:
            return self.users(file, name) or None
        icon = project.manifest_text(file.workspace, owner.root, "icon", "")
        if icon == relative(owner, os.path.join(owner.assets, *name.split("/"))):
            return [os.path.join(owner.root, project.MANIFEST)]
        return self.users(file, name)

    def names(self, file: File) -> Collection[str] | None:
        owner = project_of(file)
        return owner and file.workspace.memo(_image_paths, owner)

    def find(self, file: File, name: str) -> Target | None:
        owner = project_of(file)
        if owner is None or path_fault(name):
            return None
        path = os.path.join(owner.assets, *name.split("/"))
        is_there = has_file(file.workspace, owner.assets, name) and file.workspace.is_file(path)
        return Target(path) if is_there else None

    def not_found(self, file: File, name: str) -> str:
        top = printable(_shown(file, known_project(file).assets))
        return f"no image {quoted(name)} under {top}, which is where paths start"

    def describe(self, file: File, name: str, target: Target) -> Note:
        size = _size_of(file, name)
        facts = "{} x {} px".format(*size) if size else "It is not a sound PNG."
        return Note(
            f"**image** {code_span(_shown(file, target.path))}\n\n{facts}",
            Picture(target.path),
        )

    def refusal(self, file: File, name: str, new_name: str) -> str | None:
        fault = image_path_fault(new_name)
        return fault and f"path {quoted(new_name)} {fault}"

    def moved(self, file: File, target: Target, new_name: str) -> str | None:
        return os.path.join(known_project(file).assets, *new_name.split("/"))

    def meant(self, name: str, typed: str) -> str:
        return path_meant(name, typed)


def _size_of(file: File, name: str) -> tuple[int, int] | None:
    target = IMAGES.find(file, name)
    header = target and file.workspace.memo(header_of, target.path)
    return (header.width, header.height) if isinstance(header, png.Header) else None


def is_pair(value: Value) -> bool:
    """Whether a checked list of two whole numbers is sound."""
    return type(value) is list and len(value) == 2 and type(value[0]) is type(value[1]) is int


def image_path_fault(path: str) -> str | None:
    if ":" in path and "\\" not in path:
        return "must be relative, with no colon"
    return path_fault(path) or (None if path.lower().endswith(".png") else "must end in .png")


def _image_paths(workspace: Workspace, owner: Project) -> list[str]:
    # Without a manifest the "assets" may be a home folder, so only textures are searched.
    top = owner.assets if owner.root else project.TEXTURE.home(owner)
    return sorted(
        "/".join([*(parts_below(owner.assets, folder) or ()), name])
        for folder, listing in workspace.walk(top, project.is_visible)
        for name in listing.files
        if name[-4:].lower() == ".png"
    )


def _images_by_stem(workspace: Workspace, owner: Project) -> dict[str, str]:
    paths = workspace.memo(_image_paths, owner)
    return {path.rpartition("/")[2][:-4].lower(): path for path in reversed(paths)}


def _image_called(file: File, name: str) -> str | None:
    return file.workspace.entry(_images_by_stem, known_project(file), name)


TEXTURES = _Textures(project.TEXTURE, project.MATERIAL, project.MAP)
MATERIALS = _Assets(project.MATERIAL, project.MODEL, *ENTITY_HOLDERS, project.MAP, project.SCENARIO)
IMAGES = _Images("image", project.TEXTURE)
ASSETS = {project.TEXTURE: TEXTURES, project.MATERIAL: MATERIALS}
