"""Decides which folders a walk enters."""

from __future__ import annotations

import os
from collections.abc import Iterator

from matls import formats
from matls.check.checker import Checker
from matls.workspace import git
from matls.workspace.disk import Listing


class WalkEntry:
    """One folder of a walk: its files, the folders to enter, and those skipped, with the reason.

    At a project's root, `implied` are the files that its engine reads and a walk may not meet.
    """

    __slots__ = ("entered", "fault", "files", "folder", "implied", "skipped")

    def __init__(self, checker: Checker, folder: str, top: str) -> None:
        """`top` is the folder that the user named."""
        listing = checker.workspace.listing(folder)
        self.folder = folder
        self.files = listing.files
        self.fault = listing.fault
        self.entered: list[str] = []
        prefix = folder.removesuffix(os.sep) + os.sep
        self.skipped: list[tuple[str, str]] = []
        for name in listing.folders + listing.linked_folders:
            if reason := why_not_entered(checker, folder, name, top):
                self.skipped.append((prefix + name, reason))
            else:
                self.entered.append(prefix + name)
        self.implied = [
            path
            for row in formats.TABLE
            if row.marker and row.marker.partition("/")[0] in listing.folders
            if checker.workspace.folder_above(folder, row.marker) == folder
            for path in row.load().affected_by(checker.file(folder))
        ]


def why_not_entered(checker: Checker, parent: str, name: str, top: str) -> str | None:
    path, settings = parent.removesuffix(os.sep) + os.sep + name, checker.settings(parent)
    if settings.excludes and settings.is_excluded(path + os.sep):
        return "the configuration excludes it"
    reason = _not_source(checker, path, name, checker.workspace.listing(parent))
    if reason and not _is_wanted(checker, path):
        return reason
    return "git ignores it" if _is_ignored_by_git(checker, path, top) else None


def walk(checker: Checker, top: str) -> Iterator[WalkEntry]:
    pending = [top]
    while pending:
        entry = WalkEntry(checker, pending.pop(), top)
        yield entry
        pending += reversed(entry.entered)


def _not_source(checker: Checker, path: str, name: str, parent: Listing) -> str | None:
    if name in parent.linked_folders:
        return "a linked folder"
    if name.startswith("."):
        return "a hidden folder"
    if name == "node_modules":
        return "installed packages"
    return "a virtual environment" if _is_environment(checker.workspace.listing(path)) else None


def _is_environment(listing: Listing) -> bool:
    return "pyvenv.cfg" in listing.files or "conda-meta" in listing.folders


def _is_wanted(checker: Checker, path: str) -> bool:
    """Whether an engine reads the folder all the same."""
    return any(
        checker.is_within(row, os.path.dirname(path)) and row.load().enters(checker.workspace, path)
        for row in formats.TABLE
    )


def _is_ignored_by_git(checker: Checker, path: str, top: str) -> bool:
    workspace = checker.workspace
    if not git.ignores_folder(workspace, path) or git.ignores_contents(workspace, top):
        return False
    roots = (row.load().project_with_assets_in(workspace, path) for row in formats.TABLE)
    return all(root is None or git.ignores_contents(workspace, root) for root in roots)
