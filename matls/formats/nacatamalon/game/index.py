"""What a game's documents declare and use, for the checks and renames that cross files."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from matls.formats.nacatamalon.game import documents, folders, paths
from matls.formats.nacatamalon.game.folders import Game, game_at
from matls.formats.nacatamalon.game.model import Asset, Document, asset_among, spellings
from matls.formats.nacatamalon.json_syntax import JSON
from matls.syntax.tree import UNSURE
from matls.workspace import Workspace
from matls.workspace.disk import Unreadable
from matls.workspace.file import File
from matls.workspace.uses import UNREAD, Scanner

# The index's names are tuples that start with one of these.
FILE = "file"  # and a path that the document names
SHADER = "shader"  # and a path that it names as a shader
DECLARES = "declares"  # and a type; or that and a key; or those and the path, made absolute
MENTIONS = "mentions"  # and a type and a key
WEARS = "wears"  # and the key of a texture that a material uses
MODEL = "model"  # and the key of a geometry from a model file


class Use(NamedTuple):
    """The family of a material or a chain entry, and the names and types of its `uniforms`."""

    family: str
    knobs: tuple[tuple[str, str], ...]


class Declaration(NamedTuple):
    """An asset, the document that has it, and its file if that is found."""

    asset: Asset
    document: str
    file: str | None


def _read(workspace: Workspace, path: str) -> tuple[Document, bool]:
    """As much as can be made out, and whether that is all."""
    file = File.at(workspace, path)
    try:
        if documents.is_signed(file, documents.opening(file)):
            return _parsed(file.read(), documents.is_project(file))
    except Unreadable:
        return Document(None), False
    return Document(None), True


@lru_cache(maxsize=1)
def _parsed(data: bytes, is_project: bool) -> tuple[Document, bool]:
    """After an edit, both the index and the summary ask for the same text."""
    value, is_whole = JSON.read_quickly(data), True
    if value is UNSURE:
        tree = JSON.parse(data)
        value, is_whole = tree.root and tree.root.value, bool(tree.root and tree.intact)
    return Document(value, is_project=is_project), is_whole


def declared(workspace: Workspace, asset: Asset, document: str) -> Declaration:
    found = asset.src and paths.file_at(workspace, os.path.dirname(document), asset.src)
    return Declaration(asset, document, found or None)


class _Documents(Scanner):
    def files(self, workspace: Workspace, owner: Game) -> Iterable[str]:
        endings = (*documents.SCENE_ENDINGS, documents.PROJECT_NAME)
        found = folders.files_ending(workspace, owner, endings)
        return [path for path in found if documents.may_be_document(os.path.basename(path))]

    def scan(self, workspace: Workspace, owner: Game, path: str) -> Iterator[Hashable]:
        document, is_whole = _read(workspace, path)
        if not is_whole:
            yield UNREAD
        for type, url in document.urls():
            if found := paths.file_at(workspace, os.path.dirname(path), url):
                yield from [(FILE, found), *[(SHADER, found)] * (type == "shader")]
        for (type, key), asset in document.keys.items():
            yield from ((DECLARES, type), (DECLARES, type, key), (MENTIONS, type, key))
            yield DECLARES, type, key, asset.src and paths.made_absolute(asset.src)
        worn = {key for each in document.materials for _, key in each.textures()}
        yield from ((WEARS, key) for key in worn)
        yield from ((MENTIONS, "texture", key) for key in worn | document.pictures)
        for effect in {each.effect for each in document.materials if each.effect}:
            yield from ((MENTIONS, "shader", key) for key in spellings("shader", effect))
        yield from ((MODEL, key) for key, is_model in document.geometries.items() if is_model)


_DOCUMENTS = _Documents()


def documents_with(workspace: Workspace, game: Game, name: Hashable) -> Sequence[str] | None:
    """None while the game is being read."""
    return workspace.users(_DOCUMENTS, game, name)


def is_anywhere(workspace: Workspace, game: Game, name: Hashable) -> bool | None:
    """To be memoised, so that a scene's check does not have that very scene scanned first."""
    found = documents_with(workspace, game, name)
    return None if found is None else bool(found)


def keys_in(workspace: Workspace, path: str) -> dict[tuple[str, str], Asset]:
    return workspace.memo(_keys, path)


def _keys(workspace: Workspace, path: str) -> dict[tuple[str, str], Asset]:
    """A memo of its own, as are those below, so that an edit disturbs only what it changes."""
    return workspace.memo(_summary, path).keys


def _keys_by_file(workspace: Workspace, path: str) -> dict[str, list[tuple[str, str]]]:
    found: dict[str, list[tuple[str, str]]] = {}
    for key, asset in keys_in(workspace, path).items():
        if file := declared(workspace, asset, path).file:
            found.setdefault(file, []).append(key)
    return found


class _Summary(NamedTuple):
    """The uses of materials come with the key that they name, and those of chains with a path."""

    keys: dict[tuple[str, str], Asset]
    by_key: tuple[tuple[str, Use], ...]
    by_path: tuple[tuple[str, Use], ...]


def _summary(workspace: Workspace, path: str) -> _Summary:
    document, _ = _read(workspace, path)
    by_key, by_path = (
        dict.fromkeys(
            (each.effect, Use(each.family, tuple(each.knobs.items())))
            for each in users
            if each.effect
        )
        for users in (document.materials, document.entries)
    )
    return _Summary(document.keys, tuple(by_key), tuple(by_path))


def declaration_in_game(
    workspace: Workspace, game: Game, type: str, name: str, other_than: str
) -> Declaration | None:
    """The first that any other document has."""
    for key in spellings(type, name):
        for path in documents_with(workspace, game, (DECLARES, type, key)) or ():
            if path != other_than and (asset := keys_in(workspace, path).get((type, key))):
                return declared(workspace, asset, path)
    return None


def rival_of(workspace: Workspace, game: Game, type: str, key: str, src: str) -> str | None:
    """A document that declares the key for another file."""
    every = documents_with(workspace, game, (DECLARES, type, key)) or ()
    alike = set(documents_with(workspace, game, (DECLARES, type, key, src)) or ())
    return next((path for path in every if path not in alike), None) if alike else None


def users_of(workspace: Workspace, path: str) -> list[str] | None:
    """The documents that name a file, and those that use a key which stands for it."""
    game = game_at(workspace, os.path.dirname(path))
    naming = documents_with(workspace, game, (FILE, path))
    if naming is None:
        return None
    keys = {key for each in naming for key in workspace.entry(_keys_by_file, each, path) or ()}
    using = (documents_with(workspace, game, (MENTIONS, *key)) or () for key in keys)
    return sorted(set(naming).union(*using))


def _uses_by_shader(workspace: Workspace, path: str) -> dict[str, list[Use]]:
    summary, folder = workspace.memo(_summary, path), os.path.dirname(path)
    files = {url: paths.file_at(workspace, folder, url) for url, _ in summary.by_path}
    by_key: dict[str, Declaration | None] = {}
    for name in dict(summary.by_key):
        if own := asset_among(summary.keys, "shader", name):
            by_key[name] = declared(workspace, own, path)
        else:
            game = game_at(workspace, folder)
            by_key[name] = workspace.memo(declaration_in_game, game, "shader", name, path)
    uses = [(found.file, use) for name, use in summary.by_key if (found := by_key[name])]
    table: dict[str, list[Use]] = {}
    for file, use in [*uses, *((files[url], use) for url, use in summary.by_path)]:
        if file:
            table.setdefault(file, []).append(use)
    return table


def uses_of(workspace: Workspace, shader: str) -> dict[Use, str] | None:
    """Each distinct use of a shader file, and the first document that has it."""
    users, uses = workspace.memo(users_of, shader), dict[Use, str]()
    for path in users or ():
        for use in workspace.entry(_uses_by_shader, path, shader) or ():
            uses.setdefault(use, path)
    return None if users is None else uses


def shaders_named_in(workspace: Workspace, path: str) -> list[str]:
    summary = workspace.memo(_summary, path)
    urls = [asset.src for asset in summary.keys.values() if asset.type == "shader" and asset.src]
    urls += [url for url, _ in summary.by_path]
    found = (paths.file_at(workspace, os.path.dirname(path), url) for url in urls)
    return list(dict.fromkeys(filter(None, found)))
