"""Which game a file is in, and which files that game has."""

from __future__ import annotations

import os
from typing import NamedTuple

from matls.formats.nacatamalon.game import documents
from matls.workspace import Workspace, git
from matls.workspace.disk import Unreadable
from matls.workspace.file import File
from matls.workspace.paths import is_within
from matls.workspace.templates import is_searched

PUBLIC = "public"
PACK_NAME = "pack.json"


class Game(NamedTuple):
    """Unless it `is_deep`, nothing bounds the game, and only the files beside each other count."""

    root: str
    is_deep: bool = True


def project_of(file: File) -> Game:
    return game_at(file.workspace, file.folder)


def game_at(workspace: Workspace, folder: str) -> Game:
    if root := workspace.memo(marked_root, folder):
        return Game(root)
    tops = [top for top in workspace.tops if is_within(folder, top)]
    return Game(min(tops, key=len)) if tops else Game(folder, is_deep=False)


def marked_root(workspace: Workspace, folder: str) -> str | None:
    """The nearest folder that has the engine's project, or whose `public` is the page's root."""
    parent, name = os.path.split(folder)
    if name == PUBLIC:
        return parent
    if workspace.memo(_has_project, folder) or (
        workspace.is_file(os.path.join(folder, "package.json"))
        and workspace.is_folder(os.path.join(folder, PUBLIC))
    ):
        return folder
    return None if parent == folder else workspace.memo(marked_root, parent)


def is_in_project(file: File) -> bool:
    """Whether the engine's own `project.json` bounds the file's game."""
    root = file.workspace.memo(marked_root, file.folder)
    tops = (root, os.path.join(root, PUBLIC)) if root else ()
    return any(file.workspace.memo(_has_project, each) for each in tops)


def has_known_page(workspace: Workspace, folder: str) -> bool:
    """Whether it is certain that paths start at `folder` or above it."""
    parent, name = os.path.split(folder)
    if name == PUBLIC or workspace.memo(_has_project, folder):
        return True
    return parent != folder and workspace.memo(has_known_page, parent)


def _has_project(workspace: Workspace, folder: str) -> bool:
    file = File.at(workspace, os.path.join(folder, documents.PROJECT_NAME))
    try:
        return documents.is_signed(file, documents.opening(file))
    except Unreadable:
        return False


def files_ending(workspace: Workspace, game: Game, endings: tuple[str, ...]) -> list[str]:
    """Not those of installed packages, of builds that git ignores, or of a game within."""
    found, pending = [], [game.root]
    heeds_git = not git.ignores_contents(workspace, game.root)
    while pending:
        folder = pending.pop()
        listing = workspace.listing(folder)
        if "pyvenv.cfg" in listing.files:
            continue
        names = [name for name in listing.files if name.lower().endswith(endings)]
        if names and game_at(workspace, folder) == game:
            found += [os.path.join(folder, name) for name in names if name[0] != "."]
        for name in listing.folders if game.is_deep else ():
            path = os.path.join(folder, name)
            if is_searched(name) and not (heeds_git and git.ignores_folder(workspace, path)):
                pending.append(path)
    return sorted(found)
