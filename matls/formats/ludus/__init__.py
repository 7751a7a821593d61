"""Ludus: cooked `.luscn` bundles, and the `.luscene.json` sources that they are cooked from."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from matls.core.findings import Route, Rule
from matls.formats.base import Format, Kind
from matls.workspace.disk import Unreadable
from matls.workspace.file import File

if TYPE_CHECKING:
    from matls.core.looks import Asset

MAGIC = b"LUSCN01\0"
_SCENE_OPENING = rb'(?:\xef\xbb\xbf)?\s*\{\s*"format"\s*:\s*"ludus\.scene"'
_HEAD = 4096


class Ludus(Format):
    title = "Ludus"

    def recognise(self, file: File) -> Kind | None:
        name = file.name.lower()
        if name.endswith(".luscn"):
            return _bundle()
        if name.endswith(".luscene.json"):
            return _scene()
        try:
            head = file.workspace.head(file.path, _HEAD)
        except Unreadable:
            head = b""
        if head.startswith(MAGIC):
            return _bundle()
        # The plain search spares other engines' JSON files the compiling of a pattern.
        may_be_scene = name.endswith(".json") and b'"ludus.scene"' in head
        return (
            _scene() if file.forced or (may_be_scene and re.match(_SCENE_OPENING, head)) else None
        )

    def rules(self) -> Sequence[Rule]:
        from matls.formats.ludus.rule_list import RULES

        return RULES

    def assets(self, file: File, kind: Kind, alone: Route | None = None) -> Sequence[Asset]:
        from matls.formats.ludus.looks import assets_in

        return assets_in(file, kind)

    def kinds(self) -> Sequence[Kind]:
        return [_scene(), _bundle()]


def _bundle() -> Kind:
    from matls.formats.ludus.bundle.kind import BUNDLE

    return BUNDLE


def _scene() -> Kind:
    from matls.formats.ludus.scene.kind import SCENE

    return SCENE


FORMAT = Ludus()
