"""Finds the run tree: the folder where a project's asset paths start."""

from __future__ import annotations

import os
from typing import NamedTuple

from matls.workspace import Workspace
from matls.workspace.disk import Unreadable
from matls.workspace.file import File
from matls.workspace.paths import are_nested, is_within

DEFAULT_ROOT = "runtree"
_LARGEST_PROJECT_FILE = 1 << 20
_IMPORT_SECTIONS = (".box_imports", ".import")


class RunTree(NamedTuple):
    """`imports` are the packages that its project file lists, as they are written there."""

    root: str
    imports: tuple[str, ...] = ()

    def name_of(self, path: str) -> str:
        """The asset path of a file in the tree."""
        return path[len(self.root) :].replace(os.sep, "/").lstrip("/")

    def path_of(self, name: str) -> str:
        return os.path.join(self.root, *name.split("/"))


def project_of(file: File) -> RunTree | None:
    return file.workspace.memo(_run_tree_of, file.folder)


def known_project(file: File) -> RunTree:
    """For where a path has been found or missed, which takes a run tree."""
    tree = project_of(file)
    assert tree is not None
    return tree


def _run_tree_of(workspace: Workspace, start: str) -> RunTree | None:
    folder = start
    while True:
        declared, is_root = workspace.memo(_marks, folder)
        for tree in declared:
            if is_within(start, tree.root):
                return tree
        parent = os.path.dirname(folder)
        if is_root:
            projects, _ = workspace.memo(_marks, parent)
            return RunTree(folder, tuple(name for each in projects for name in each.imports))
        if parent == folder:
            return None
        folder = parent


def project_holding(workspace: Workspace, start: str) -> str | None:
    """The folder of the project file whose run tree is in or around the folder `start`."""
    folder = start
    while folder != (folder := os.path.dirname(folder)):
        if any(are_nested(start, tree.root) for tree in workspace.memo(_marks, folder)[0]):
            return folder
    return None


def _marks(workspace: Workspace, folder: str) -> tuple[list[RunTree], bool]:
    """The trees that a folder's project files declare, and whether it is a tree itself."""
    names = workspace.listing(folder).files
    declared = [_declared(workspace, folder, name) for name in names if name.endswith(".ldk")]
    return declared, os.path.basename(folder) == DEFAULT_ROOT or "game.ini" in names


def _declared(workspace: Workspace, folder: str, name: str) -> RunTree:
    try:
        data = workspace.read(os.path.join(folder, name), _LARGEST_PROJECT_FILE)
    except Unreadable:
        data = b""
    root, imports, section = "", [], ""
    # configparser refuses much that is found in these files, and is slow to import.
    for line in map(str.strip, data.decode("utf-8-sig", "surrogateescape").splitlines()):
        key, equals, value = map(str.strip, line.partition("="))
        if line.startswith("["):
            section = line[1:].partition("]")[0].strip()
        elif equals and not line.startswith(("#", ";")):
            if section in _IMPORT_SECTIONS:
                imports.append(key.strip('"').replace("\\", "/"))
            elif section == ".project" and key == "project_run_root":
                root = value.split('"')[1] if value.startswith('"') else value
    root = (root or DEFAULT_ROOT).replace("\\", "/")
    return RunTree(os.path.normpath(os.path.join(folder, root)), tuple(imports))
