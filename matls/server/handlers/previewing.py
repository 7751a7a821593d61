"""`matls/preview`: the picture of the file that is being edited, for our own clients."""

from __future__ import annotations

import os
from functools import lru_cache, partial
from typing import Any

from lsprotocol import types as lsp

from matls.core.answers import Picture
from matls.core.findings import ERROR
from matls.core.looks import (
    Asset,
    CannotDraw,
    Flat,
    Look,
    NoPicture,
    bitmaps_in,
    is_approximate,
    paths_of,
)
from matls.core.programs import MOST_TURNS, Program
from matls.features.looks import asset_to_preview
from matls.formats.base import Kind
from matls.server import internals
from matls.server.core import Lines, Server
from matls.server.markup import Threaded
from matls.workspace.disk import Unreadable

METHOD = "matls/preview"
STALE = "matls/previewStale"
_SURFACE_SIDE = 320
_FLAT_SIDE = 1024
_MOST_CELLS = 400
Reply = dict[str, Any]


def preview(ls: Server, params: Any) -> Threaded[Reply]:
    """Takes a `uri`; and optionally a `position`, `layerAlone`, `cells` and a `ticket`.

    Gives a `reason`, or else a `name`, `approximate`, and one of these:
    - `lines` of text, if `cells` gives the columns and rows to fill.
    - A `picture`. A texture adds its true `size`, `tiles`, `hasLayers`, `frames` as rectangles in
      that size, and `clips`.
    - A `program`, as in `core.programs`.

    When anything behind the latest answer changes, `matls/previewStale` hands its `ticket` back.
    """
    path, at = ls.documents.path(params.uri), getattr(params, "position", None)
    if path is None:
        return {"reason": "This is no file."}
    lines = ls.lines(path)
    offset = lines.offset(lsp.Position(at.line, at.character)) if at else 0
    find = partial(_subject, ls, path, offset, bool(getattr(params, "layerAlone", False)))
    ls.preview_ticket = getattr(params, "ticket", None)
    try:
        subject = ls.answer(
            "preview", lambda: ls.incremental.workspace.track((_tell_stale, ls), find)
        )
    except CannotDraw as reason:
        return {"reason": f"{reason}{_first_error(ls, path, lines)}"}
    cells = getattr(params, "cells", None)
    if isinstance(subject, Program):
        if cells:
            return {"reason": "A shader cannot run in text cells; VS Code's preview runs it."}
        return _runnable(os.path.basename(path), subject, lines)
    reply: Reply = yield _draw, (subject, cells and tuple(cells)), None
    return reply


def _subject(ls: Server, path: str, offset: int, alone: bool) -> Asset | Program:
    workspace = ls.incremental.workspace
    workspace.depend_on(path)
    recognised = ls.checker.recognise_even_excluded(path)
    if recognised and isinstance(recognised.kind, Kind):
        try:
            if program := recognised.kind.program(recognised.file):
                return program
        except Unreadable as error:
            raise CannotDraw(f"The file cannot be read: {error}.") from None
    asset = asset_to_preview(ls.checker, path, offset, alone=alone)
    if isinstance(asset.look, NoPicture):
        raise CannotDraw(asset.look.reason)
    # Drawing reads these on another thread, past the workspace.
    for bitmap in bitmaps_in(asset.look):
        for each in paths_of(bitmap):
            workspace.depend_on(each)
    return asset


def _tell_stale(ls: Server) -> None:
    ticket, ls.preview_ticket = ls.preview_ticket, None
    if ticket is not None:
        internals.notify(ls, STALE, ticket=ticket)


def _first_error(ls: Server, path: str, lines: Lines) -> str:
    ls.incremental.check_now(path)
    report = ls.incremental.reports.get(path)
    for each in (*report.diagnostics, *report.accepted) if report else ():
        if each.severity == ERROR:
            return f"\nLine {lines.position(each.span.start).line + 1}: {each.text}"
    return ""


def _runnable(name: str, program: Program, lines: Lines) -> Reply:
    controls = [
        {
            "name": each.name,
            "offset": each.offset,
            "values": each.values,
            "ranges": [lines.range(span) for span in each.spans],
            "isColour": each.is_colour,
        }
        for each in program.controls
    ]
    return {
        "name": name,
        # The lights are ours, and not the game's.
        "approximate": program.stage == "ball",
        "program": program._asdict() | {"controls": controls, "mostTurns": MOST_TURNS},
    }


@internals.threaded
def _draw(asset: Asset, cells: tuple[int, int] | None) -> Reply:
    from matls.images.drawing.bitmaps import version_of

    look = asset.look
    try:
        drawn = _drawn(look, cells, tuple(map(version_of, bitmaps_in(look))))
    except CannotDraw as reason:
        return {"reason": str(reason)}
    return {"name": asset.name, "approximate": is_approximate(look), **drawn}


# Clients ask at each move of the cursor, which seldom changes the look.
@lru_cache(maxsize=2)
def _drawn(look: Look, cells: tuple[int, int] | None, versions: object) -> Reply:
    from matls.images.drawing import bitmaps, cards
    from matls.images.drawing.cells import in_cells

    if cells:
        return {"lines": in_cells(look, *(min(max(each, 2), _MOST_CELLS) for each in cells))}
    if not isinstance(look, Flat):
        return {"picture": cards.data_address(cards.card(look, _SURFACE_SIDE))}
    return {
        "picture": cards.data_address(bitmaps.within(look.bitmap, look.crop, _FLAT_SIDE)),
        "size": look.crop[2:] if look.crop else bitmaps.whole(look.bitmap).size,
        "tiles": look.tiles,
        "hasLayers": not isinstance(look.bitmap, Picture),
        "frames": [list(each) for each in look.frames],
        "clips": [each._asdict() for each in look.clips],
    }
