"""The facts of a library's materials and textures: pictures, users, twins and memory."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b

from matls import formats
from matls.check.checker import Checker
from matls.core.answers import Picture
from matls.core.findings import route_text
from matls.core.looks import (
    Asset,
    Bitmap,
    CannotDraw,
    Flat,
    Surface,
    bitmaps_in,
    is_approximate,
    paths_of,
    slots_of,
)
from matls.core.text import Span
from matls.features.looks import assets_in
from matls.formats.base import Format, Lookalike
from matls.formats.base.keyed import KeyedKind
from matls.formats.base.unused import IMAGE_ENDINGS
from matls.images.drawing import bitmaps, cards
from matls.workspace.file import File

_SIDE = 128


@dataclass(eq=False)
class Item:
    """One asset. Twins have the same `identity`. `used_by` is None where that cannot be known."""

    path: str
    format: str
    kind: str
    name: str
    inside: str = ""
    tags: Sequence[str] = ()
    title: str = ""
    # Where one of several in a text file stands.
    span: Span | None = None
    # The files whose pixels it shows.
    shows: Sequence[str] = ()
    size: tuple[int, int] | None = None
    gpu_bytes: int = 0
    picture: str | None = None
    no_picture: str | None = None
    is_approximate: bool = False
    identity: bytes | None = None
    used_by: Sequence[str] | None = None
    twins: Sequence[Item] = field(default=(), repr=False)


def items_in(
    checker: Checker, folder: str, names: Sequence[str], *, named: bool, with_pictures: bool
) -> Iterator[Item]:
    """Without their users and twins, which take the whole library."""
    for file, format, kind in checker.recognise_all(folder, names, named=named):
        if not isinstance(kind, Lookalike) and not file.name.lower().endswith(IMAGE_ENDINGS):
            for asset in assets_in(checker.format(format), file, kind):
                item = _item(file.path, format, asset, with_pictures)
                if asset.route and isinstance(kind, KeyedKind):
                    node = kind.parse(file)[0].find(asset.route)
                    item.span = node.span if node else None
                yield item
    for name in names:
        if name.lower().endswith(IMAGE_ENDINGS) and not name.startswith("."):
            yield from _image(checker, os.path.join(folder, name), with_pictures)


def _image(checker: Checker, path: str, with_pictures: bool) -> Iterator[Item]:
    """If an engine could name it."""
    file = checker.file(path)
    if file.settings.is_excluded(path):
        return
    asked = {row.id: _users(row.load(), file) for row in formats.rows_for(file.name, named=True)}
    users = {id: each for id, each in asked.items() if each is not None}
    # Any file could be named by a declared format, so only its users make an image theirs.
    is_near = file.settings.declarations_in_reach
    if is_near and (theirs := _users(checker.format(formats.DECLARED), file)):
        declaration = checker.file(theirs[0]).settings.declaration_for(theirs[0])
        users[declaration.name if declaration else formats.DECLARED] = theirs
    if users:
        id = max(users, key=lambda each: bool(users[each]))
        item = _item(path, id, Asset("image", file.name, Flat(Picture(path))), with_pictures)
        item.gpu_bytes = checker.format(id).gpu_bytes(*item.size) if item.size else 0
        yield item


def _item(path: str, format: str, asset: Asset, with_picture: bool) -> Item:
    look = asset.look
    item = Item(
        path, format, asset.kind, asset.name, route_text(asset.route), asset.tags, asset.title
    )
    item.shows = [each for bitmap in bitmaps_in(look) for each in paths_of(bitmap)]
    item.gpu_bytes, item.used_by = asset.gpu_bytes, asset.used_by
    item.is_approximate = is_approximate(look)
    try:
        if isinstance(look, Flat) and asset.kind != "atlas":
            image = bitmaps.whole(look.bitmap)
            item.size = image.size
            item.identity = _digest(asset.kind, image.size, look.tiles, pixels=image.tobytes())
        elif isinstance(look, Surface) and asset.values is not None:
            # Equal values may name different files, so what those hold counts too.
            item.identity = _digest(format, asset.values, *map(_contents, slots_of(look)))
        if with_picture or not isinstance(look, Flat | Surface):
            item.picture = cards.data_address(cards.card(look, _SIDE), lossy=True)
    except CannotDraw as reason:
        item.no_picture = str(reason)
        if isinstance(reason, bitmaps.TooLargeToDraw) and asset.kind == "image":
            item.size = reason.size
    return item


def _contents(bitmap: Bitmap | None) -> object:
    return bitmaps.digest(bitmap) if isinstance(bitmap, Picture) else bitmap


def _digest(*facts: object, pixels: bytes = b"") -> bytes:
    return blake2b(ascii(facts).encode() + pixels, digest_size=16).digest()


def relate(checker: Checker, items: Iterable[Item]) -> None:
    """Fill in each one's users and twins."""
    groups: dict[bytes, list[Item]] = {}
    for item in items:
        if item.used_by is None:
            users = _users(checker.format(item.format), checker.file(item.path))
            # What wears a declared material is in files that we do not know.
            item.used_by = users if users or item.format in formats.ROWS else None
        if item.identity:
            item.twins = group = groups.setdefault(item.identity, [])
            group.append(item)


def _users(format: Format, file: File) -> list[str] | None:
    found = [each.used_by(file, name) for each, name in format.names_of(file)]
    known = [each for each in found if each is not None]
    return sorted({path for each in known for path in each}) if known else None
