"""Where a DyingStar project keeps things."""

from __future__ import annotations

import os
from typing import NamedTuple

from matls.core.findings import Fix, Move
from matls.core.text import printable
from matls.workspace import Workspace
from matls.workspace.file import File

LIBRARY = "assets/_universe/_shared/materials"
RULEBOOK = "tools/schema"
MANIFEST = "material.json"
SCHEMA = "material.schema.json"
VOCABULARY = "tags.json"
PREVIEW = "preview.jpg"
ID_PREFIX = "mat_"
_LIBRARY_ENDING = os.sep + LIBRARY.replace("/", os.sep)
_RULEBOOK_ENDING = os.sep + RULEBOOK.replace("/", os.sep)


class Project(NamedTuple):
    """Without a library, `root` is where the schema and vocabulary are, if anywhere."""

    root: str | None
    has_library: bool

    @property
    def library(self) -> str:
        return self.path(LIBRARY)

    def path(self, relative: str) -> str:
        assert self.root is not None
        return os.path.join(self.root, *relative.split("/"))

    def rule_file(self, name: str) -> str | None:
        return self.root and self.path(f"{RULEBOOK}/{name}")


def library_holding(folder: str) -> Project | None:
    """The project, if `folder` is directly in a library."""
    root = _root_of(os.path.dirname(folder), _LIBRARY_ENDING)
    return Project(root, True) if root else None


def rulebook_at(workspace: Workspace, folder: str) -> Project | None:
    """The project, if `folder` is where one would keep its schema and vocabulary."""
    root = _root_of(folder, _RULEBOOK_ENDING)
    return Project(root, workspace.is_folder(Project(root, True).library)) if root else None


def _root_of(folder: str, ending: str) -> str | None:
    return os.path.dirname(folder[: 1 - len(ending)]) if folder.endswith(ending) else None


def project_around(workspace: Workspace, folder: str) -> Project:
    if project := library_holding(folder):
        return project
    if root := workspace.folder_above(folder, LIBRARY):
        return Project(root, True)
    return Project(workspace.folder_above(folder, RULEBOOK), False)


def project_of(file: File) -> Project:
    own = file.name in (SCHEMA, VOCABULARY) and rulebook_at(file.workspace, file.folder)
    return own or file.workspace.memo(project_around, file.folder)


def material_folders(workspace: Workspace, project: Project) -> dict[str, str]:
    """The library's folders by name, hidden and linked ones too. Call it through `memo`."""
    if not project.has_library:
        return {}
    listing = workspace.listing(project.library)
    names = sorted(listing.folders + listing.linked_folders)
    return {name: os.path.join(project.library, name) for name in names}


def manifests(workspace: Workspace, project: Project) -> list[str]:
    folders = workspace.memo(material_folders, project).values()
    paths = (os.path.join(folder, MANIFEST) for folder in folders)
    return [path for path in paths if workspace.is_file(path)]


def _spellings(workspace: Workspace, folder: str) -> dict[str, list[str]]:
    spellings: dict[str, list[str]] = {}
    for name in workspace.listing(folder).files:
        spellings.setdefault(name.casefold(), []).append(name)
    return spellings


def other_case(workspace: Workspace, folder: str, name: str) -> str | None:
    """The file that is called `name` but for letter case, if none is called exactly that."""
    spellings = workspace.entry(_spellings, folder, name.casefold())
    return spellings[0] if spellings and name not in spellings else None


def file_in(workspace: Workspace, folder: str, name: str) -> str | None:
    """The path of the file that a manifest names. Letter case counts on every system."""
    # Windows would look for a path that starts with two slashes on another computer.
    if "\0" in name or (os.name == "nt" and name[:2].replace("\\", "/") == "//"):
        return None
    parts = [part for part in name.split("/") if part not in ("", ".")]
    path = os.path.join(os.sep if name.startswith("/") else folder, *parts)
    return path if workspace.is_file(path) and not other_case(workspace, folder, name) else None


def renaming(folder: str, old: str | None, new: str) -> list[Fix]:
    """The fix that renames a file of the folder, if there is one to rename."""
    if old is None or os.path.basename(old) != old:
        return []
    move = Move(os.path.join(folder, new), os.path.join(folder, old))
    return [Fix(f"Rename {printable(old)} to {printable(new)}", move)]


def resource_path(folder: str, name: str) -> str:
    """What Godot calls a file of a material's folder."""
    return f"res://{LIBRARY}/{os.path.basename(folder)}/{name}"
