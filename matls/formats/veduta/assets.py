"""What the rules of one source need to know of other files."""

from __future__ import annotations

import os
import re
from collections.abc import Hashable, Iterable

from matls.formats.veduta import project as layout
from matls.formats.veduta.project import Project, SourceType
from matls.syntax.values import Value
from matls.workspace import Workspace
from matls.workspace.disk import Unreadable
from matls.workspace.file import File
from matls.workspace.uses import Scanner

_NOT_SCRIPTS = ("out", "bin")


def load_path(file: File, source: SourceType, path: str) -> dict[str, Value] | None:
    return file.workspace.memo(_load, source, path)


def load(file: File, source: SourceType, name: Value) -> dict[str, Value] | None:
    """The asset of that name, as rules see it. None if there is none, or it cannot be read."""
    project = layout.project_of(file)
    if project is None or not isinstance(name, str):
        return None
    path = source.path_of(file.workspace, project, name)
    return load_path(file, source, path) if path else None


def _load(workspace: Workspace, source: SourceType, path: str) -> dict[str, Value] | None:
    return source.kind.load(File.at(workspace, path))


class Users(Scanner):
    """Finds the names with one noun in the sources of some types."""

    def __init__(self, noun: str, *sources: SourceType) -> None:
        self._noun = noun
        self._sources = {source.suffix: source for source in sources}

    def files(self, workspace: Workspace, owner: Project) -> Iterable[str]:
        return [
            folder + os.sep + name
            for suffix, source in self._sources.items()
            for folder, names in source.folders(workspace, owner)
            for name in names
            if name.endswith(suffix)
        ]

    def scan(self, workspace: Workspace, owner: Project, path: str) -> Iterable[Hashable]:
        kind = self._sources[path[path.rfind(".") :]].kind
        return kind.references(File.at(workspace, path), lambda each: each.noun == self._noun)


class _Scripts(Scanner):
    """Finds the strings in a project's Lua and Go code that could be names."""

    def files(self, workspace: Workspace, owner: Project) -> Iterable[str]:
        if owner.root is None:
            return []
        cooked = layout.manifest_text(workspace, owner.root, "cooked", "assets/.cooked")
        skipped = {*_NOT_SCRIPTS, str(cooked).rpartition("/")[2], "node_modules"}
        folders = workspace.walk(owner.root, lambda name: name[0] != "." and name not in skipped)
        return [
            os.path.join(folder, name)
            for folder, listing in folders
            for name in listing.files
            if name.endswith((".lua", ".go"))
        ]

    def scan(self, workspace: Workspace, owner: Project, path: str) -> Iterable[Hashable]:
        try:
            code = workspace.read(path)
        except Unreadable:
            return []
        return [
            name.decode() for name in re.findall(rb"""["'`]([a-z0-9_-]{1,64})(?=["'`])""", code)
        ]


SCRIPTS = _Scripts()
