"""Asset paths: the files that they name, and images in particular."""

from __future__ import annotations

import os
from abc import abstractmethod
from collections.abc import Collection, Hashable, Iterable, Sequence

from matls.core.answers import Note, Picture
from matls.core.text import Span, code_span, counted, quoted
from matls.formats.base.keyed import KeyedKind
from matls.formats.base.unused import IMAGE_ENDINGS
from matls.formats.ldk import FORMAT, contents
from matls.formats.ldk.recognition import extension_of
from matls.formats.ldk.run_tree import RunTree, known_project, project_of
from matls.formats.ldk.spelling import path_fault
from matls.workspace import Workspace
from matls.workspace.file import File
from matls.workspace.names import Namespace, Target, path_meant
from matls.workspace.paths import is_within
from matls.workspace.uses import Scanner


class _Users(Scanner):
    """Finds the paths in a run tree's materials, atlases and scenes."""

    def files(self, workspace: Workspace, owner: RunTree) -> Iterable[str]:
        return [
            owner.path_of(name)
            for name in workspace.memo(contents.names_on_disk, owner)
            if extension_of(name.rpartition("/")[2]) is not None
        ]

    def scan(self, workspace: Workspace, owner: RunTree, path: str) -> Iterable[Hashable]:
        file = File.at(workspace, path)
        kind = FORMAT.recognise(file)
        if not isinstance(kind, KeyedKind) or project_of(file) != owner:
            return []
        return kind.references(file, lambda each: isinstance(each, Assets))


_USERS = _Users()


class Assets(Namespace):
    """Files of one sort, by their path from the run tree."""

    icon = "file"

    @abstractmethod
    def fits(self, file_name: str) -> bool:
        """Whether a file is of this sort, to judge by its name."""

    def fault(self, path: str) -> str | None:
        return path_fault(path)

    def scope(self, file: File) -> Hashable:
        return project_of(file)

    def names(self, file: File) -> Collection[str] | None:
        return project_of(file) and file.workspace.memo(self._names, contents.scope_of(file))

    def _names(self, workspace: Workspace, scope: contents.Scope) -> list[str]:
        return [
            name
            for name in workspace.memo(contents.every_name, scope)
            if self.fits(name.rpartition("/")[2]) and name.isprintable() and not path_fault(name)
        ]

    def find(self, file: File, name: str) -> Target | None:
        tree = project_of(file)
        if tree is None or path_fault(name) or not contents.exists(file, name):
            return None
        source = contents.packed(file, name)
        return Target(source.package, (name,)) if source else Target(tree.path_of(name))

    def open(self, file: File, name: str) -> File:
        """A file that exists. Raises Unreadable."""
        other = file.other(known_project(file).path_of(name))
        if source := contents.packed(file, name):
            other.data = contents.unpacked(file.workspace, source)
        return other

    def why_not_renamable(self, file: File, name: str) -> str | None:
        source = contents.packed(file, name)
        return source and f"it is in the package {quoted(os.path.basename(source.package))}"

    def users(self, file: File, name: str) -> Sequence[str] | None:
        tree = project_of(file)
        return file.workspace.users(_USERS, tree, name) if tree else [file.path]

    def not_found(self, file: File, name: str) -> str:
        root = quoted(os.path.basename(known_project(file).root))
        return f"no {self.noun} {quoted(name)} under {root}, which is where paths start"

    def describe(self, file: File, name: str, target: Target) -> Note:
        lines = [f"**{self.noun}** {code_span(name)}", self._summary(file, name, target)]
        if target.inside:
            lines[0] += f", in {code_span(os.path.basename(target.path))}"
        if users := self.users(file, name):
            lines.append(f"Used by {counted(len(users), 'file')}.")
        return Note("\n\n".join(filter(None, lines)), self._picture(file, name, target))

    def _summary(self, file: File, name: str, target: Target) -> str:
        return ""

    def _picture(self, file: File, name: str, target: Target) -> Picture | None:
        return picture_of(file, name)

    def refusal(self, file: File, name: str, new_name: str) -> str | None:
        return self.fault(new_name)

    def meant(self, name: str, typed: str) -> str:
        return path_meant(name, typed)

    def moved(self, file: File, target: Target, new_name: str) -> str | None:
        return known_project(file).path_of(new_name)

    def moves_whole(self, file: File, folder: str) -> bool:
        return is_within(known_project(file).root, folder)


class _Images(Assets):
    noun = "image"

    def fits(self, file_name: str) -> bool:
        return file_name.lower().endswith(IMAGE_ENDINGS)


def picture_of(file: File, name: object) -> Picture | None:
    if not isinstance(name, str) or (target := IMAGES.find(file, name)) is None:
        return None
    source = contents.packed(file, name)
    return Picture(target.path, source and Span(source.entry.offset, sum(source.entry[:2])))


IMAGES = _Images()
