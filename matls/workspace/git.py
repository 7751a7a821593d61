"""Which paths git ignores, read from its files: artists may have no `git` to ask."""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING

from matls.workspace import Workspace, disk
from matls.workspace.paths import parts_below

if TYPE_CHECKING:
    from matls.workspace.patterns import Patterns

_LARGEST_INDEX = 1 << 28
_NAME_LENGTH = 0xFFF
# Stands for any file of a folder.
_ANY_NAME = "\x01"


def ignores_folder(workspace: Workspace, folder: str) -> bool:
    """False for one that holds a tracked file, since git follows that whatever the patterns say."""
    top = workspace.folder_above(os.path.dirname(folder), ".git")
    if top is None or not workspace.memo(_matches, top, folder, "/"):
        return False
    return not _holds_tracked_file(workspace, top, folder)


def ignores_contents(workspace: Workspace, folder: str) -> bool:
    """As `ignores_folder`, but `build/*` counts too. Never so for the repository's top."""
    top = workspace.folder_above(folder, ".git")
    return top not in (None, folder) and _matches(
        workspace, str(top), os.path.join(folder, _ANY_NAME), ""
    )


def _matches(workspace: Workspace, top: str, path: str, ending: str) -> bool:
    if path == top:
        return False
    parent = os.path.dirname(path)
    if workspace.memo(_matches, top, parent, "/"):
        return True
    for base, patterns in workspace.memo(_patterns_in_force, top, parent):
        relative = "/".join(parts_below(base, path) or ()) + ending
        if (answer := patterns.check_file(relative).include) is not None:
            return answer
    return False


def _patterns_in_force(
    workspace: Workspace, top: str, folder: str
) -> tuple[tuple[str, Patterns], ...]:
    """Each file's patterns and the folder that they start from, the strongest first."""
    paths = [os.path.join(folder, ".gitignore")] * (".gitignore" in workspace.listing(folder).files)
    if folder == top:
        git = _git_folder(workspace, top)
        paths += [os.path.join(git, "info", "exclude"), _users_own(top, git)]
    own = [(folder, spec) for path in paths if (spec := _read_patterns(workspace, path))]
    above = (
        () if folder == top else workspace.memo(_patterns_in_force, top, os.path.dirname(folder))
    )
    return (*own, *above)


def _read_patterns(workspace: Workspace, path: str) -> Patterns | None:
    lines = [
        each for each in _text(workspace, path).splitlines() if each.strip() and each[0] != "#"
    ]
    if not lines:
        return None
    from matls.workspace.patterns import compiled

    # git takes `a/**` for what is inside the folder alone, and passes over a bad pattern.
    usable = [re.sub(r"/\*\*$", "/**/*", line) for line in lines if _is_pattern(line)]
    return compiled(usable, as_git=True)


def _is_pattern(line: str) -> bool:
    from matls.workspace.patterns import compiled

    try:
        compiled([line], as_git=True)
    except ValueError:
        return False
    return True


def _text(workspace: Workspace, path: str) -> str:
    try:
        return workspace.read(path).decode("utf-8-sig", "surrogateescape")
    except disk.Unreadable:
        return ""


def _git_folder(workspace: Workspace, top: str) -> str:
    """In a submodule or a second work tree, `.git` is a file that says where it is."""
    path = os.path.join(top, ".git")
    elsewhere = _text(workspace, path).removeprefix("gitdir:").strip()
    return os.path.normpath(os.path.join(top, elsewhere)) if elsewhere else path


def _users_own(top: str, git: str) -> str:
    """The file that `core.excludesFile` names, or else git's default."""
    home = os.environ.get("XDG_CONFIG_HOME") or "~/.config"
    configs = (f"{home}/git/config", "~/.gitconfig", os.path.join(git, "config"))
    text = "\n".join(_text(Workspace(), os.path.expanduser(each)) for each in configs)
    named = re.findall(r'(?im)^\s*excludesfile\s*=\s*"?([^"\r\n]+)', text)
    path = os.path.expanduser(named[-1].strip() if named else f"{home}/git/ignore")
    return os.path.normpath(os.path.join(top, path))


def _holds_tracked_file(workspace: Workspace, top: str, folder: str) -> bool:
    """In git's index each path follows two bytes that hold its length, and ends with a NUL."""
    index = workspace.memo(_index, top)
    prefix = os.fsencode("/".join(parts_below(top, folder) or ()) + "/")
    return any(
        index.startswith(prefix, start := middle - len(prefix))
        and int.from_bytes(index[start - 2 : start]) & _NAME_LENGTH == end - start
        for middle, end in workspace.memo(_paths_through, top, os.path.basename(folder))
    )


def _paths_through(workspace: Workspace, top: str, name: str) -> list[tuple[int, int]]:
    """For each path in the index with such a folder: where the rest of it starts, and ends."""
    pattern = re.escape(os.fsencode(name)) + rb"/(?=([^\0]++))"
    return [
        path.span(1)
        for path in re.finditer(pattern, workspace.memo(_index, top))
        # Such a file only keeps its folder in the repository.
        if path[1].rpartition(b"/")[2] not in (b".gitkeep", b".gitignore", b".keep")
    ]


def _index(workspace: Workspace, top: str) -> bytes:
    try:
        return workspace.read(os.path.join(_git_folder(workspace, top), "index"), _LARGEST_INDEX)
    except disk.Unreadable:
        return b""
