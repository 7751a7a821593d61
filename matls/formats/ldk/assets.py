"""Asset paths: how they are spelt, and the images, atlases and materials that they name."""

from __future__ import annotations

import os
from abc import abstractmethod
from collections.abc import Collection, Hashable, Iterable, Sequence

from matls.answers import Note
from matls.findings import Create
from matls.formats.base.keyed import KeyedKind
from matls.formats.ldk import FORMAT, IMAGE_ENDINGS
from matls.formats.ldk.recognition import extension_of
from matls.formats.ldk.run_tree import RunTree
from matls.syntax.tml.scalars import byte_length
from matls.text import code_span, counted, quoted
from matls.workspace import Workspace
from matls.workspace.file import File
from matls.workspace.names import Namespace, Target
from matls.workspace.paths import is_within
from matls.workspace.uses import Scanner

MOST_PATH_BYTES = 511


def path_fault(path: str) -> str | None:
    """Why the engine refuses an asset path."""
    if not path:
        return "the path is empty"
    if ":" in path:
        return 'a path cannot hold ":"; write it from the run tree, as in "assets/brick.png"'
    if "\\" in path:
        return 'a path cannot hold a backslash; write "/" between folders'
    if (size := byte_length(path)) > MOST_PATH_BYTES:
        return f"the path has {size:,} bytes; want at most {MOST_PATH_BYTES}"
    parts = path.split("/")
    if not parts[0]:
        return 'a path cannot start with "/"; write it from the run tree'
    if "" in parts:
        return 'a path cannot hold "//" or end with "/"'
    if "." in parts or ".." in parts:
        return 'a path cannot have "." or ".." as a part; write it from the run tree'
    return None


def is_on_disk(workspace: Workspace, tree: RunTree, name: str) -> bool:
    """Whether a sound path names a file, in its exact letter case on any kind of disk."""
    folder, _, base = name.rpartition("/")
    return workspace.entry(_files_in, (tree.root, folder), base) is not None


def _files_in(workspace: Workspace, place: tuple[str, str]) -> dict[str, bool]:
    folder, relative = place
    for part in relative.split("/") if relative else ():
        listing = workspace.listing(folder)
        if part not in listing.folders and part not in listing.linked_folders:
            return {}
        folder = os.path.join(folder, part)
    return dict.fromkeys(workspace.listing(folder).files, True)


def _every_name(workspace: Workspace, tree: RunTree) -> list[str]:
    folders = workspace.walk(tree.root, lambda name: not name.startswith("."))
    return sorted(
        prefix + name
        for folder, listing in folders
        for prefix in [tree.name_of(folder + os.sep)]
        for name in listing.files
    )


def _by_lower_case(workspace: Workspace, tree: RunTree) -> dict[str, str]:
    return {name.lower(): name for name in workspace.memo(_every_name, tree)}


def _by_file_name(workspace: Workspace, tree: RunTree) -> dict[str, str]:
    names = reversed(workspace.memo(_every_name, tree))
    return {name.rpartition("/")[2].lower(): name for name in names}


def _holds_package(workspace: Workspace, tree: RunTree) -> bool:
    return any(name.endswith(".box") for name in workspace.memo(_every_name, tree))


def may_be_packed(file: File) -> bool:
    """Whether a file that is not on disk may be in a package."""
    return bool(file.project.imports_packages or file.workspace.memo(_holds_package, file.project))


def in_other_case(file: File, name: str) -> str | None:
    return file.workspace.entry(_by_lower_case, file.project, name.lower())


def namesake(file: File, name: str) -> str | None:
    """A file of the same name in another folder; best of all, as seen from the file's own."""
    tree = file.project
    beside = os.path.normpath(os.path.join(file.folder, name))
    if is_within(beside, tree.root) and is_on_disk(file.workspace, tree, tree.name_of(beside)):
        return str(tree.name_of(beside))
    return file.workspace.entry(_by_file_name, tree, name.rpartition("/")[2].lower())


class _Users(Scanner):
    """Finds the paths in a run tree's materials, atlases and scenes."""

    def files(self, workspace: Workspace, owner: RunTree) -> Iterable[str]:
        return [
            owner.path_of(name)
            for name in workspace.memo(_every_name, owner)
            if extension_of(name.rpartition("/")[2]) is not None
        ]

    def scan(self, workspace: Workspace, owner: RunTree, path: str) -> Iterable[Hashable]:
        file = File.at(workspace, path)
        kind = FORMAT.recognise(file)
        if not isinstance(kind, KeyedKind) or file.project != owner:
            return []
        return [name for namespace, name in kind.references(file) if isinstance(namespace, Assets)]


_USERS = _Users()


class Assets(Namespace):
    """Files of one sort, by their path from the run tree."""

    icon = "file"

    @abstractmethod
    def fits(self, file_name: str) -> bool:
        """Whether a file is of this sort, to judge by its name."""

    def fault(self, path: str) -> str | None:
        return path_fault(path)

    def names(self, file: File) -> Collection[str] | None:
        return file.project and file.workspace.memo(self._names, file.project)

    def _names(self, workspace: Workspace, tree: RunTree) -> list[str]:
        return [
            name
            for name in workspace.memo(_every_name, tree)
            if self.fits(name.rpartition("/")[2]) and name.isprintable() and not path_fault(name)
        ]

    def find(self, file: File, name: str) -> Target | None:
        tree = file.project
        if tree is None or path_fault(name) or not is_on_disk(file.workspace, tree, name):
            return None
        return Target(tree.path_of(name))

    def users(self, file: File, name: str) -> Sequence[str] | None:
        return file.workspace.users(_USERS, file.project, name) if file.project else [file.path]

    def not_found(self, file: File, name: str) -> str:
        root = quoted(os.path.basename(file.project.root))
        return f"no {self.noun} {quoted(name)} under {root}, which is where paths start"

    def describe(self, file: File, name: str, target: Target) -> Note:
        lines = [f"**{self.noun}** {code_span(name)}", self._summary(file, name, target)]
        if users := self.users(file, name):
            lines.append(f"Used by {counted(len(users), 'file')}.")
        return Note("\n\n".join(filter(None, lines)), self._picture(file, name, target))

    def _summary(self, file: File, name: str, target: Target) -> str:
        return ""

    def _picture(self, file: File, name: str, target: Target) -> str | None:
        return target.path

    def refusal(self, file: File, name: str, new_name: str) -> str | None:
        return self.fault(new_name)

    def moved(self, file: File, target: Target, new_name: str) -> str | None:
        return str(file.project.path_of(new_name))

    def moves_whole(self, file: File, folder: str) -> bool:
        return is_within(file.project.root, folder)


class _Images(Assets):
    noun = "image"

    def fits(self, file_name: str) -> bool:
        return file_name.lower().endswith(IMAGE_ENDINGS)


def _image_path(file: File, name: object) -> str | None:
    target = IMAGES.find(file, name) if isinstance(name, str) else None
    return target.path if target else None


class _Atlases(Assets):
    noun = "atlas"

    def fits(self, file_name: str) -> bool:
        return file_name.lower().endswith(".atlas")

    def fault(self, path: str) -> str | None:
        return path_fault(path) or (None if self.fits(path) else 'the path must end in ".atlas"')

    def _summary(self, file: File, name: str, target: Target) -> str:
        from matls.formats.ldk.regions import load

        atlas = load(file, name)
        if atlas is None or atlas.fault:
            return "It does not load."
        image = f" of {code_span(atlas.image)}" if atlas.image else ""
        return f"{counted(len(atlas.regions), 'region')}{image}."

    def _picture(self, file: File, name: str, target: Target) -> str | None:
        from matls.formats.ldk.regions import load

        atlas = load(file, name)
        return atlas and _image_path(file, atlas.image)


class _Materials(Assets):
    noun = "material"

    def fits(self, file_name: str) -> bool:
        return extension_of(file_name) in (".material", ".tml", "")

    def _names(self, workspace: Workspace, tree: RunTree) -> list[str]:
        names = super()._names(workspace, tree)
        return [
            name
            for name in names
            if name.endswith(".material") or workspace.memo(_is_material, tree.path_of(name))
        ]

    def _summary(self, file: File, name: str, target: Target) -> str:
        from matls.formats.ldk.material import summary

        return summary(file.other(target.path))[0]

    def _picture(self, file: File, name: str, target: Target) -> str | None:
        from matls.formats.ldk.material import summary

        return _image_path(file, summary(file.other(target.path))[1])

    def creation(self, file: File, name: str) -> Create | None:
        if not self.fits(name.rpartition("/")[2]):
            return None
        return Create(file.project.path_of(name), "material:\n  material_type: 4\n")


def _is_material(workspace: Workspace, path: str) -> bool:
    from matls.formats.ldk.material import MATERIAL

    return FORMAT.recognise(File.at(workspace, path)) is MATERIAL


IMAGES, ATLASES, MATERIALS = NAMESPACES = _Images(), _Atlases(), _Materials()
