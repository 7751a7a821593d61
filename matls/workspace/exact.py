"""Letter case counts on every system, so that a project gets the same verdict everywhere."""

from __future__ import annotations

import os
import unicodedata
from contextlib import suppress

from matls.workspace import Workspace


def has_file(workspace: Workspace, top: str, name: str) -> bool:
    """Whether a path with `/`, and no `.` or `..`, names a file below `top` exactly as spelt."""
    folder, _, base = name.rpartition("/")
    is_listed = workspace.entry(_files_in, (top, folder), base) is not None
    return is_listed and workspace.memo(_leads_somewhere, top, name)


def _files_in(workspace: Workspace, place: tuple[str, str]) -> dict[str, bool]:
    folder, relative = place
    for part in relative.split("/") if relative else ():
        if not workspace.entry(_folders_in, folder, part):
            return {}
        folder = os.path.join(folder, part)
    return dict.fromkeys(workspace.listing(folder).files, True)


def _folders_in(workspace: Workspace, folder: str) -> dict[str, bool]:
    listing = workspace.listing(folder)
    return dict.fromkeys(listing.folders + listing.linked_folders, True)


def _leads_somewhere(workspace: Workspace, top: str, name: str) -> bool:
    """A listing also has the links that lead nowhere."""
    workspace.depend_on(path := os.path.join(top, *name.split("/")))
    return path in workspace.buffers or os.path.exists(path)


def as_on_disk(path: str) -> str:
    """An absolute path as the disk spells it, where the disk would take other spellings too."""
    folder, name = os.path.split(path)
    if not name:
        return path.upper() if path[1:2] == ":" else path
    if not _is_loosely_spelt(path):
        return path if os.name != "nt" else os.path.join(as_on_disk(folder), name)
    folder = as_on_disk(folder)
    with suppress(OSError):
        names = os.listdir(folder)
        if name not in names:
            name = next((each for each in names if _folded(each) == _folded(name)), name)
    return os.path.join(folder, name)


def _is_loosely_spelt(path: str) -> bool:
    """Whether its disk ignores letter case in it."""
    folder, name = os.path.split(path)
    while name and name == name.swapcase():
        folder, name = os.path.split(folder)
    return bool(name) and os.path.lexists(os.path.join(folder, name.swapcase()))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
