"""The rules of keys and paths: each must lead to one thing."""

from __future__ import annotations

import os
from collections.abc import Iterator

from matls.core.findings import WARNING, Finding, Related, Route, change_to, value_at
from matls.core.spelling import did_you_mean
from matls.core.text import quoted
from matls.formats.base.checks import checks
from matls.formats.nacatamalon.game import folders, index, paths, scripts
from matls.formats.nacatamalon.game.folders import project_of
from matls.formats.nacatamalon.game.model import Asset, asset_among, document_of, spellings
from matls.formats.nacatamalon.scene.namespaces import FILES
from matls.formats.nacatamalon.scene.programs import declaration_of
from matls.formats.nacatamalon.scene.rules import DUPLICATE_NAME, MISSING_SHADER, MISSING_TEXTURE
from matls.formats.nacatamalon.scene.surfaces import FROM_MODEL, is_from_model
from matls.syntax.values import Value
from matls.workspace.file import File
from matls.workspace.names import missing_name

_MISSING = {"shader": MISSING_SHADER, "texture": MISSING_TEXTURE}


@checks()
def asset_faults(root: Value, file: File) -> Iterator[Finding]:
    document = document_of(file)
    for asset in document.assets:
        first = document.keys[asset.type, asset.key]
        fault = (
            _repeat(asset, first) or _missing_file(file, asset, first) or _rival(file, asset, first)
        )
        if fault and (asset.type == "shader" or _is_worn(file, asset.key)):
            yield fault


def _is_worn(file: File, key: str) -> bool:
    """A texture that no material uses is not ours to judge."""
    if key in file.derived(_worn):
        return True
    wearers = index.documents_with(file.workspace, project_of(file), (index.WEARS, key))
    return any(path != file.path for path in wearers or ())


def _worn(file: File) -> set[str]:
    return {
        key
        for material in document_of(file).materials
        for route, key in material.textures()
        if not (route[0] in FROM_MODEL and is_from_model(file, material.holder))
    }


def _repeat(asset: Asset, first: Asset) -> Finding | None:
    if first.src is None or asset.src in (None, first.src):
        return None
    message = (
        f"the {asset.type} key {quoted(asset.key)} is taken by {quoted(first.src)}, which keeps it"
    )
    related = [Related("the first one", value_at(*first.route, "key"))]
    return Finding(DUPLICATE_NAME, value_at(*asset.route, "key"), message, related=related)


def _missing_file(file: File, asset: Asset, first: Asset) -> Finding | None:
    return (
        path_fault(file, asset.type, asset.src, asset.src_route)
        if asset is first and asset.src
        else None
    )


def _rival(file: File, asset: Asset, first: Asset) -> Finding | None:
    if asset is not first or not asset.src:
        return None
    url = paths.made_absolute(asset.src)
    other = file.workspace.memo(index.rival_of, project_of(file), asset.type, asset.key, url)
    if other is None or other == file.path:
        return None
    message = (
        f"{quoted(os.path.basename(other))} has the key {quoted(asset.key)} for another"
        f" {asset.type}; the scene that loads first keeps it"
    )
    where, related = value_at(*asset.route, "key"), [Related("the other scene", path=other)]
    return Finding(DUPLICATE_NAME, where, message, severity=WARNING, related=related)


def path_fault(file: File, type: str, url: str, route: Route) -> Finding | None:
    workspace = file.workspace
    if paths.file_at(workspace, file.folder, url) or paths.is_remote(url):
        return None
    if not workspace.memo(folders.has_known_page, file.folder):
        return None
    return missing_name(_MISSING[type], value_at(*route), FILES[type], file, url)


def _own_keys(file: File) -> tuple[dict[str, list[str]], dict[tuple[str, str], str]]:
    """Those of the document's assets by type, and by type and path."""
    keys: dict[str, list[str]] = {}
    by_path: dict[tuple[str, str], str] = {}
    for each in document_of(file).keys.values():
        keys.setdefault(each.type, []).append(each.key)
        if each.src:
            by_path.setdefault((each.type, paths.made_absolute(each.src)), each.key)
    return keys, by_path


def key_faults(file: File, type: str, name: str, route: Route) -> Iterator[Finding]:
    document = document_of(file)
    if asset_among(document.keys, type, name):
        return
    if any(scripts.may_define(file, key) for key in spellings(type, name)):
        return
    if other := declaration_of(file, type, name):
        message = (
            f"only {quoted(os.path.basename(other.document))} declares the {type} {quoted(name)},"
            ' so this works only after that scene has loaded; add it to "assets" here'
        )
        related = [Related("the scene that declares it", path=other.document)]
        yield Finding(_MISSING[type], value_at(*route), message, severity=WARNING, related=related)
    elif (
        file.workspace.memo(index.is_anywhere, project_of(file), (index.DECLARES, type)) is not None
    ):
        keys, keys_by_path = file.derived(_own_keys)
        by_path = keys_by_path.get((type, paths.made_absolute(name)))
        guess = by_path or file.nearest(name, keys.get(type, ()))
        message = f'no {type} in "assets" has the key {quoted(name)}'
        message += "; a material names the key, not the path" * bool(by_path) + did_you_mean(guess)
        yield Finding(
            _MISSING[type], value_at(*route), message, fixes=[change_to(guess)] if guess else []
        )
