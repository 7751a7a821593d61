"""Where a Veduta project keeps its sources, and which file owns each name."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from matls.formats.veduta.policy import JSON
from matls.formats.veduta.spelling import NAME, path_fault
from matls.shapes.folding import folded
from matls.syntax.values import Value
from matls.workspace import Workspace
from matls.workspace.disk import Unreadable
from matls.workspace.file import File
from matls.workspace.paths import parts_below

if TYPE_CHECKING:
    from matls.formats.veduta.source import SourceKind

MANIFEST = "veduta.json"


class Project(NamedTuple):
    """`root` holds the manifest; None for a folder of assets without one."""

    root: str | None
    assets: str


class SourceType:
    def __init__(self, noun: str, suffix: str, old_suffix: str | None, module: str) -> None:
        self.noun = noun
        self.suffix = suffix
        self.old_suffix = old_suffix
        self.folder = noun + "s"
        self._module = f"{__package__}.{module}"
        # Bound once, because they are part of a memo's key on every look-up.
        self.owners = self._owners
        self.repeated = self._repeated

    @cached_property
    def kind(self) -> SourceKind:
        """Loaded on demand: a run on materials never needs the rules of textures."""
        __import__(self._module)
        kind: SourceKind = getattr(sys.modules[self._module], self.noun.upper())
        return kind

    def home(self, project: Project) -> str:
        if self is SCENARIO:
            return os.path.join(
                project.root or os.path.dirname(project.assets), "tests", self.folder
            )
        return os.path.join(project.assets, self.folder)

    def folders(self, workspace: Workspace, project: Project) -> Iterator[tuple[str, list[str]]]:
        """Each folder that the engine searches, with the names of the files in it."""
        home = self.home(project)
        if self.folder in workspace.listing(os.path.dirname(home)).folders:
            for folder, listing in workspace.walk(home, is_visible):
                yield folder, listing.files

    @cached_property
    def is_sound_name(self) -> Callable[[str], object]:
        return re.compile(NAME + re.escape(self.suffix)).fullmatch

    def _repeated(self, workspace: Workspace, project: Project) -> dict[str, str]:
        """Each file name that several folders have, and its owner: the first, bytewise."""
        folders = list(self.folders(workspace, project))
        seen: set[str] = set()
        repeats: set[str] = set()
        for _, files in folders:
            repeats |= seen.intersection(files)
            seen.update(files)
        owners: dict[str, str] = {}
        for folder, files in folders if repeats else ():
            for name in (
                each for each in repeats.intersection(files) if each.endswith(self.suffix)
            ):
                rival = owners.get(name, folder)
                owners[name] = min(folder, rival, key=lambda each: _sort_key(each, name))
        return owners

    def _owners(self, workspace: Workspace, project: Project) -> dict[str, str]:
        """Each name, and the folder of the file that owns it."""
        suffix, cut = self.suffix, -len(self.suffix)
        owners = {
            name[:cut]: folder
            for folder, files in self.folders(workspace, project)
            for name in files
            if name[cut:] == suffix
        }
        owners.pop("", None)
        return owners | {
            name[:cut]: each for name, each in workspace.memo(self.repeated, project).items()
        }

    def holders(self, workspace: Workspace, project: Project, file_name: str) -> list[str]:
        """The files of that name, if there are several."""
        if not workspace.entry(self.repeated, project, file_name):
            return []
        folders = self.folders(workspace, project)
        return [os.path.join(folder, file_name) for folder, names in folders if file_name in names]

    def path_of(self, workspace: Workspace, project: Project, name: str) -> str | None:
        folder = workspace.entry(self.owners, project, name)
        return folder and os.path.join(folder, name + self.suffix)


MATERIAL = SourceType("material", ".vmat", ".mat.json", "material")
TEXTURE = SourceType("texture", ".vtex", ".tex.json", "texture")
MODEL = SourceType("model", ".vmodel", ".model.json", "referrers")
SCENE = SourceType("scene", ".vscene", ".scene.json", "referrers")
PREFAB = SourceType("prefab", ".vprefab", ".prefab.json", "referrers")
WORLD = SourceType("world", ".vworld", ".world.json", "referrers")
MAP = SourceType("map", ".vmap", None, "referrers")
SCENARIO = SourceType("scenario", ".vscenario", ".scenario.json", "referrers")
SOURCE_TYPES = (MATERIAL, TEXTURE, MODEL, SCENE, PREFAB, WORLD, MAP, SCENARIO)
_BY_SUFFIX = {each.suffix: each for each in SOURCE_TYPES}


class Placement(NamedTuple):
    """What a folder is to its project.

    `holds` is the type that the engine loads from it. `is_searched`: the engine's walk reaches it.
    `obstacle` says what stops that walk on the way to it.
    """

    project: Project | None
    is_in_project: bool = False
    holds: SourceType | None = None
    is_searched: bool = False
    obstacle: str | None = None


def is_visible(name: str) -> bool:
    return not name.startswith(".")


def relative(project: Project, path: str) -> str:
    """As the user knows it: from the project's root."""
    top = project.root or os.path.dirname(project.assets)
    return "/".join(parts_below(top, path) or [path])


def placement_of(workspace: Workspace, folder: str) -> Placement:
    root = workspace.folder_above(folder, MANIFEST)
    parent, _, name = folder.rpartition(os.sep)
    if root and root != folder and parent:
        # Most folders are simply more of what their parent is.
        above = workspace.memo(placement_of, parent)
        if above.holds and above.is_in_project and not _obstacle(workspace, parent, [name]):
            return above
    assets = root and workspace.memo(_assets_of, root)
    project = Project(root, assets) if assets else _loose_project(folder, ("materials", "textures"))
    if project is None:
        return Placement(None)
    scenarios = SCENARIO.home(project)
    top = project.assets if parts_below(scenarios, folder) is None else scenarios
    parts = parts_below(top, folder)
    obstacle = _obstacle(workspace, top, parts or [])
    if parts is None or obstacle:
        return Placement(project, bool(assets), obstacle=obstacle)
    if top == scenarios:
        return Placement(project, bool(assets), SCENARIO, is_searched=True)
    holds = next((each for each in SOURCE_TYPES[:-1] if [each.folder] == parts[:1]), None)
    return Placement(project, bool(assets), holds, is_searched=True)


def project_of(file: File) -> Project | None:
    project = file.workspace.memo(placement_of, file.folder).project
    if project is None and (source := type_of(file.name)):
        return _loose_project(file.folder, (source.folder,))
    return project


def known_project(file: File) -> Project:
    """For where a name has been found or missed, which takes a project."""
    project = project_of(file)
    assert project is not None
    return project


def type_of(name: str) -> SourceType | None:
    """By the file's suffix, in any letter case."""
    return _BY_SUFFIX.get("." + name.rpartition(".")[2].lower())


def _loose_project(folder: str, names: Sequence[str]) -> Project | None:
    """Without a manifest, the assets are beside the nearest folder with one of these names."""
    parent, name = os.path.split(folder)
    if name in names:
        return Project(None, parent)
    return _loose_project(parent, names) if name else None


def _obstacle(workspace: Workspace, folder: str, parts: list[str]) -> str | None:
    for part in parts:
        if not is_visible(part):
            return "it skips hidden folders"
        if part in workspace.listing(folder).linked_folders:
            return "it does not enter linked folders"
        folder += os.sep + part
    return None


def manifest_text(workspace: Workspace, root: str, key: str, default: str) -> Value:
    """One string field of a manifest that may be faulty or half typed."""
    try:
        manifest = JSON.read(workspace.read(os.path.join(root, MANIFEST)))
    except Unreadable:
        return default
    members = manifest.items() if isinstance(manifest, dict) else ()
    values = [value for name, value in members if folded(name) == key and value is not None]
    return values[-1] if values and values[-1] != "" else default


def _assets_of(workspace: Workspace, root: str) -> str | None:
    """None if the manifest's value is faulty; its files are then taken as loose."""
    assets = manifest_text(workspace, root, "assets", "assets")
    if not isinstance(assets, str) or path_fault(assets):
        return None
    return os.path.join(root, *assets.split("/"))


def _sort_key(folder: str, name: str) -> bytes:
    return os.fsencode(f"{folder}/{name}".replace(os.sep, "/"))
