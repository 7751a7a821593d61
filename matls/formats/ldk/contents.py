"""What a run tree holds: the files on disk, and those in its packages."""

from __future__ import annotations

import os
from typing import NamedTuple

from matls.formats.ldk import box
from matls.formats.ldk.options import ENGINE_FOLDER
from matls.formats.ldk.run_tree import DEFAULT_ROOT, RunTree, known_project
from matls.images.png import LFS_POINTER
from matls.workspace import Workspace
from matls.workspace.disk import MAX_TEXT, Missing, TooLarge, Unreadable
from matls.workspace.exact import has_file
from matls.workspace.file import File
from matls.workspace.paths import is_within


class Scope(NamedTuple):
    """A run tree, and where the settings say that the engine's own files are."""

    tree: RunTree
    engine_folder: str | None


class Packed(NamedTuple):
    """The engine looks in the packages that `is_imported` before it looks on the disk."""

    package: str
    entry: box.Entry
    is_imported: bool


class Unseen(NamedTuple):
    """A package whose contents we cannot know, and how to let us."""

    name: str
    remedy: str


def scope_of(file: File) -> Scope:
    return Scope(known_project(file), file.settings.option(ENGINE_FOLDER))


def is_on_disk(workspace: Workspace, tree: RunTree, name: str) -> bool:
    return has_file(workspace, tree.root, name)


def names_on_disk(workspace: Workspace, tree: RunTree) -> list[str]:
    folders = workspace.walk(tree.root, lambda name: not name.startswith("."))
    return sorted(
        prefix + name
        for folder, listing in folders
        for prefix in [tree.name_of(folder + os.sep)]
        for name in listing.files
    )


def has_folder_of(file: File, name: str) -> bool:
    return file.workspace.is_folder(os.path.dirname(known_project(file).path_of(name)))


def _packages(workspace: Workspace, scope: Scope) -> tuple[dict[str, bool], list[Unseen]]:
    """The path of each that can be read, with whether it is imported; and the others."""
    tree, paths, unseen = scope.tree, {}, []
    loose = [name for name in workspace.memo(names_on_disk, tree) if name.endswith(".box")]
    for name in dict.fromkeys([*tree.imports, *loose]):
        path = _in_engine(workspace, scope, name[1:]) if name[:1] == "@" else tree.path_of(name)
        if remedy := _why_unseen(workspace, path):
            unseen.append(Unseen(name, remedy))
        elif path:
            paths[os.path.normpath(path)] = name in tree.imports
    return paths, unseen


def _in_engine(workspace: Workspace, scope: Scope, name: str) -> str | None:
    if scope.engine_folder is None or not workspace.is_folder(scope.engine_folder):
        return None
    inner = os.path.join(scope.engine_folder, DEFAULT_ROOT)
    return RunTree(inner if workspace.is_folder(inner) else scope.engine_folder).path_of(name)


def _why_unseen(workspace: Workspace, path: str | None) -> str | None:
    if path is None:
        return "to read the engine's packages, set engine-folder under [ldk] in matlint.toml"
    try:
        is_pointer = workspace.head(path, len(LFS_POINTER)) == LFS_POINTER
    except Missing:
        return None
    except Unreadable as error:
        return f"a package cannot be read: {error}"
    return "a package is only a Git LFS pointer, so run `git lfs pull`" if is_pointer else None


def unseen_packages(file: File) -> list[Unseen]:
    return file.workspace.memo(_packages, scope_of(file))[1]


def _manifest(workspace: Workspace, path: str) -> dict[str, box.Entry]:
    try:
        with workspace.stream(path) as stream:
            return box.read_manifest(stream)
    except (Unreadable, OSError):
        return {}


def _packed(workspace: Workspace, scope: Scope) -> dict[str, Packed]:
    packages = workspace.memo(_packages, scope)[0]
    return {
        name: Packed(path, entry, is_imported)
        for path, is_imported in reversed(packages.items())
        for name, entry in workspace.memo(_manifest, path).items()
    }


def packed(file: File, name: str) -> Packed | None:
    """Where the engine gets the file from, if that is a package."""
    workspace, tree = file.workspace, known_project(file)
    if not tree.imports and is_on_disk(workspace, tree, name):
        return None
    found = workspace.entry(_packed, scope_of(file), name)
    return found if found and (found.is_imported or not is_on_disk(workspace, tree, name)) else None


def exists(file: File, name: str) -> bool:
    return is_on_disk(file.workspace, known_project(file), name) or packed(file, name) is not None


def unpacked(workspace: Workspace, source: Packed) -> bytes:
    """Raises Unreadable."""
    offset, size, is_compressed = source.entry
    if is_compressed:
        raise Unreadable("it is compressed in its package, and the engine cannot read that")
    if size > MAX_TEXT:
        raise TooLarge(MAX_TEXT)
    with workspace.stream(source.package) as stream:
        stream.seek(offset)
        return stream.read(size)


def every_name(workspace: Workspace, scope: Scope) -> list[str]:
    """Call it through `memo`."""
    on_disk, inside = workspace.memo(names_on_disk, scope.tree), workspace.memo(_packed, scope)
    return sorted({*on_disk, *inside}) if inside else on_disk


def _by_lower_case(workspace: Workspace, scope: Scope) -> dict[str, list[str]]:
    spellings: dict[str, list[str]] = {}
    for name in workspace.memo(every_name, scope):
        spellings.setdefault(name.lower(), []).append(name)
    return spellings


def _by_file_name(workspace: Workspace, scope: Scope) -> dict[str, str]:
    names = reversed(workspace.memo(every_name, scope))
    return {name.rpartition("/")[2].lower(): name for name in names}


def in_other_case(file: File, name: str) -> list[str]:
    spellings = file.workspace.entry(_by_lower_case, scope_of(file), name.lower()) or []
    return [each for each in spellings if each != name]


def namesake(file: File, name: str) -> str | None:
    """A file of the same name in another folder; best of all, as seen from the file's own."""
    tree = known_project(file)
    beside = os.path.normpath(os.path.join(file.folder, name))
    if is_within(beside, tree.root) and is_on_disk(file.workspace, tree, tree.name_of(beside)):
        return tree.name_of(beside)
    found = file.workspace.entry(_by_file_name, scope_of(file), name.rpartition("/")[2].lower())
    return None if found == name else found
