"""Asks the engines what their files look like."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress

from matls import formats
from matls.check.checker import Checker
from matls.core.answers import Picture
from matls.core.findings import Route
from matls.core.looks import Asset, CannotDraw, Flat, Look, NoPicture
from matls.formats.base import Format, Kind, Lookalike
from matls.formats.base.keyed import KeyedKind
from matls.formats.base.unused import IMAGE_ENDINGS
from matls.syntax.tree import UNSURE
from matls.workspace.disk import Unreadable
from matls.workspace.file import File
from matls.workspace.names import Target

_BROKEN = "The file has a syntax error."


def assets_in(
    format: Format, file: File, kind: Kind, alone: Route | None = None
) -> Sequence[Asset]:
    """One that cannot be drawn says why."""
    try:
        assets = format.assets(file, kind, alone)
    except Unreadable:
        return ()
    if assets and isinstance(kind, KeyedKind) and _is_broken(file, kind):
        return [each._replace(look=NoPicture(_BROKEN), values=None) for each in assets]
    return assets


def _is_broken(file: File, kind: KeyedKind) -> bool:
    try:
        data = file.read()
    except Unreadable:
        return False
    return kind.syntax.read_quickly(data) is UNSURE and not kind.syntax.parse(data).intact


def _at(assets: Sequence[Asset], route: Route) -> Asset | None:
    around = (each for each in assets if route[: len(each.route)] == each.route)
    return max(around, key=lambda each: len(each.route), default=None)


def look_at(file: File, target: Target) -> Look | None:
    """Of what a name stands for."""
    other = file.other(target.path)
    ids = [formats.DECLARED] if other.settings.declaration_for(other.path) else []
    for id in ids or [row.id for row in formats.rows_for(other.name, named=False)]:
        format = formats.load(id)
        if isinstance(kind := format.recognise(other), Kind):
            route = () if target.inside is None else tuple(target.inside)
            asset = _at(assets_in(format, other, kind), route)
            return asset.look if asset and asset.kind != "shader" else None
    return None


def asset_to_preview(checker: Checker, path: str, offset: int = 0, *, alone: bool = False) -> Asset:
    """The one under the cursor, or else the file's first. Raises CannotDraw."""
    recognised = checker.recognise_even_excluded(path)
    if path.lower().endswith(IMAGE_ENDINGS):
        return Asset("image", os.path.basename(path), Flat(Picture(path)))
    if recognised is None or isinstance(kind := recognised.kind, Lookalike):
        raise CannotDraw("This is no material or texture.")
    route: Route = ()
    if offset and isinstance(kind, KeyedKind):
        with suppress(Unreadable):
            document, _ = kind.parse(checker.file(path))
            route = tuple(step for step, _ in document.trail_at(offset))
    format = checker.format(recognised.format)
    assets = assets_in(format, recognised.file, kind, route if alone else None)
    if not assets:
        is_broken = isinstance(kind, KeyedKind) and _is_broken(recognised.file, kind)
        raise CannotDraw(_BROKEN if is_broken else f"There is no picture of this {kind.title}.")
    return _at(assets, route) or assets[0]
