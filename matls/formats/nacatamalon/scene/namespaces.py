"""The keys of a game's shaders and textures, and their files."""

from __future__ import annotations

import os
from collections.abc import Collection, Hashable, Sequence

from matls.core.answers import Note, Picture
from matls.core.text import code_span, printable, quoted
from matls.formats.nacatamalon.game import documents, folders, index, paths, scripts
from matls.formats.nacatamalon.game.folders import PUBLIC, Game, project_of
from matls.formats.nacatamalon.game.model import document_of
from matls.formats.nacatamalon.scene.interfaces import interface_of
from matls.formats.nacatamalon.scene.programs import declaration_of
from matls.workspace import Workspace
from matls.workspace.file import File
from matls.workspace.names import Namespace, Target, path_meant
from matls.workspace.paths import is_within
from matls.workspace.uses import UNREAD


def _note(file: File, title: str, type: str, path: str | None) -> Note:
    if type == "texture":
        is_image = path and path.lower().endswith(documents.IMAGE_ENDINGS)
        return Note(title, Picture(path) if path and is_image else None)
    lines = [title]
    if path and (interface := file.workspace.memo(interface_of, path)):
        lines.append(f"A `{interface.family}` shader.")
        knobs = (
            code_span(f"{name}: {each.type} = {each.default}")
            for name, each in interface.knobs.items()
        )
        lines += [f"Knobs: {', '.join(knobs)}."] * bool(interface.knobs)
        lines += [f"Maps: {', '.join(map(code_span, interface.maps))}."] * bool(interface.maps)
    return Note("\n\n".join(lines))


class _InGame(Namespace):
    def __init__(self, type: str) -> None:
        self.type = type

    def scope(self, file: File) -> Hashable:
        return project_of(file)


class Keys(_InGame):
    """One key may be declared by many scenes, and is one name as long as its file is the same."""

    def __init__(self, type: str) -> None:
        super().__init__(type)
        self.noun = f"{type} key"

    def names(self, file: File) -> Collection[str]:
        workspace, game = file.workspace, project_of(file)
        others = index.documents_with(workspace, game, (index.DECLARES, self.type)) or ()
        tables = [document_of(file).keys]
        tables += (index.keys_in(workspace, path) for path in others if path != file.path)
        return list(
            dict.fromkeys(key for each in tables for type, key in each if type == self.type and key)
        )

    def find(self, file: File, name: str) -> Target | None:
        found = declaration_of(file, self.type, name)
        return found and Target(found.document, (*found.asset.route, "key"))

    def identity(self, file: File, name: str) -> Hashable:
        found = declaration_of(file, self.type, name)
        return found and (found.asset.key, found.file or found.asset.src)

    def users(self, file: File, name: str) -> Sequence[str] | None:
        found = None if name == UNREAD else declaration_of(file, self.type, name)
        wanted = (index.MENTIONS, self.type, found.asset.key) if found else name
        return index.documents_with(file.workspace, project_of(file), wanted)

    def detail(self, file: File, name: str) -> str:
        found = declaration_of(file, self.type, name)
        if found and found.document != file.path:
            return printable(f"in {os.path.basename(found.document)}")
        return printable(found.asset.src or "") if found else ""

    def describe(self, file: File, name: str, target: Target) -> Note | None:
        found = declaration_of(file, self.type, name)
        if found is None:
            return None
        source = code_span(found.asset.src) if found.asset.src else "drawn by the scene"
        return _note(file, f"**{self.type}** {code_span(name)}: {source}", self.type, found.file)

    def refusal(self, file: File, name: str, new_name: str) -> str | None:
        return super().refusal(file, name, new_name.strip())

    def rename_caveat(self, file: File, name: str) -> str | None:
        caveats = [scripts.caveat(file, name)]
        if self.type == "texture":
            caveats.append("Only materials and components' \"texture\" follow a texture's key.")
        return " ".join(filter(None, caveats)) or None


class Files(_InGame):
    """A file's own name is its path from the game's root. Each document has its own spelling."""

    icon = "file"
    has_one_spelling = False

    def __init__(self, type: str, endings: tuple[str, ...]) -> None:
        super().__init__(type)
        self.noun = "shader file" if type == "shader" else "image"
        self.endings = endings

    def name_of(self, file: File) -> str:
        return paths.url_below(project_of(file).root, file.path) or ""

    def _is_asked_of_itself(self, file: File) -> bool:
        return file.name.lower().endswith(self.endings)

    def names(self, file: File) -> Collection[str]:
        return file.workspace.memo(self._urls, project_of(file))

    def _urls(self, workspace: Workspace, game: Game) -> list[str]:
        public = os.path.join(game.root, PUBLIC)
        return [
            f"/{below}"
            if (below := paths.url_below(public, path))
            else paths.url_below(game.root, path) or ""
            for path in folders.files_ending(workspace, game, self.endings)
        ]

    def find(self, file: File, name: str) -> Target | None:
        if self._is_asked_of_itself(file):
            path: str | None = self._below(project_of(file).root, name)
        else:
            path = paths.file_at(file.workspace, file.folder, name)
        return Target(path) if path and file.workspace.is_file(path) else None

    @staticmethod
    def _below(base: str, url: str) -> str:
        return os.path.join(base, *paths.steps_of(url))

    def users(self, file: File, name: str) -> Sequence[str] | None:
        if name == UNREAD:
            return index.documents_with(file.workspace, project_of(file), name)
        target = self.find(file, name)
        return index.users_of(file.workspace, target.path) if target else []

    def used_by(self, file: File, name: str) -> Sequence[str] | None:
        """Any image is in some folder, but only one in a game can be unused."""
        users = self.users(file, name)
        if not (users or folders.is_in_project(file)):
            return None
        quoting = [scripts.quoting(file, each) for each in self._spellings(name)]
        if users is None or None in quoting:
            return None
        return sorted({*users, *(path for each in quoting for path in each or ())})

    @staticmethod
    def _spellings(name: str) -> list[str]:
        url = paths.made_absolute(name).removeprefix(f"/{PUBLIC}/").lstrip("/")
        return [url, f"/{url}", f"./{url}"]

    def not_found(self, file: File, name: str) -> str:
        return f'no {self.noun} {quoted(name)} under the game\'s folder or its "public"'

    def describe(self, file: File, name: str, target: Target) -> Note | None:
        return _note(file, f"**{self.noun}** {code_span(name)}", self.type, target.path)

    def meant(self, name: str, typed: str) -> str:
        return path_meant(name, typed)

    def refusal(self, file: File, name: str, new_name: str) -> str | None:
        steps = paths.steps_of(new_name)
        if paths.is_remote(new_name) or any(os.path.basename(step) != step for step in steps):
            return "that is no path within the game"
        if any(step.startswith(".") for step in steps):
            return "the file would be hidden"
        return None if steps else "a name cannot be empty"

    def moved(self, file: File, target: Target, new_name: str) -> str | None:
        document = None if self._is_asked_of_itself(file) else document_of(file)
        # The new path starts where the old one did.
        for _, url in document.urls() if document else ():
            found = file.workspace.memo(paths.locate, file.folder, url)
            if found and found.path == target.path:
                return self._below(found.base, new_name.lstrip("/").removeprefix(found.prefix))
        root = project_of(file).root
        is_public = document and is_within(target.path, os.path.join(root, PUBLIC))
        return self._below(os.path.join(root, PUBLIC) if is_public else root, new_name)

    def moves_whole(self, file: File, folder: str) -> bool:
        root = project_of(file).root
        return is_within(root, folder) or folder == os.path.join(root, PUBLIC)

    def respelt(self, file: File, name: str, new_name: str, moved_to: str | None) -> str | None:
        root = project_of(file).root
        return moved_to and paths.respelt(file.workspace, file.folder, name, moved_to, root)

    def rename_caveat(self, file: File, name: str) -> str | None:
        return scripts.caveat(file, *self._spellings(name))


KEYS = {type: Keys(type) for type in ("shader", "texture")}
FILES = {
    "shader": Files("shader", documents.SHADER_ENDINGS),
    "texture": Files("texture", documents.IMAGE_ENDINGS),
}
