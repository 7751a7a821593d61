"""`matls/preview`: the picture of the file that is being edited, for our own clients."""

from __future__ import annotations

from typing import Any

from lsprotocol import types as lsp

from matls.core.looks import Asset, CannotDraw, Flat, Surface
from matls.features.looks import asset_to_preview
from matls.server import internals
from matls.server.core import Server
from matls.server.markup import Threaded

METHOD = "matls/preview"
_SURFACE_SIDE = 320
_FLAT_SIDE = 1024
Reply = dict[str, Any]


def preview(ls: Server, params: Any) -> Threaded[Reply]:
    """Takes a `uri`; and optionally a `position`, `layerAlone`, and `cells`: columns and rows.

    Gives a `reason`, or else a `name`, `approximate`, and `lines` of text cells or a `picture`.
    A texture adds its true `size`, `tiles`, `frames` as rectangles in that size, and `clips`.
    """
    path, at = ls.documents.path(params.uri), getattr(params, "position", None)
    if path is None:
        return {"reason": "This is no file."}
    offset = ls.lines(path).offset(lsp.Position(at.line, at.character)) if at else 0
    alone = bool(getattr(params, "layerAlone", False))
    try:
        asset = ls.answer(
            "preview", lambda: asset_to_preview(ls.checker, path, offset, alone=alone)
        )
    except CannotDraw as reason:
        return {"reason": str(reason)}
    reply: Reply = yield _draw, (asset, getattr(params, "cells", None)), None
    return reply


@internals.threaded
def _draw(asset: Asset, cells: tuple[int, int] | None) -> Reply:
    from matls.images.drawing import bitmaps, cards
    from matls.images.drawing.cells import in_cells

    look = asset.look
    is_approximate = isinstance(look, Surface) and look.shading != "lambert"
    reply: Reply = {"name": asset.name, "approximate": is_approximate}
    try:
        if cells:
            return reply | {"lines": in_cells(look, *(min(max(each, 2), 400) for each in cells))}
        if not isinstance(look, Flat):
            return reply | {"picture": cards.data_address(cards.card(look, _SURFACE_SIDE))}
        return reply | {
            "picture": cards.data_address(bitmaps.within(look.bitmap, look.crop, _FLAT_SIDE)),
            "size": look.crop[2:] if look.crop else bitmaps.whole(look.bitmap).size,
            "tiles": look.tiles,
            "frames": [list(each) for each in look.frames],
            "clips": [each._asdict() for each in look.clips],
        }
    except CannotDraw as reason:
        return {"reason": str(reason)}
