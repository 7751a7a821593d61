"""The table of engines. It is light: an engine's package loads when a file may be its own."""

from __future__ import annotations

import sys
from collections.abc import Mapping

from matls.formats.base import Format


class Row:
    """One engine, whose package `matls.formats.<id>` has a `FORMAT`.

    `endings` are the lower-case ends of the file names to show it; "" is a name with no extension.
    `named_endings` are shown to it only when the user names or opens the file; so, with
    `knows_magic`, is any file that no row has an ending for.
    `marker` is a relative path whose presence in a folder makes that a project of this engine's.
    """

    def __init__(
        self,
        id: str,
        endings: tuple[str, ...],
        named_endings: tuple[str, ...] = (),
        marker: str | None = None,
        knows_magic: bool = False,
        languages: Mapping[str, str] | None = None,
    ) -> None:
        self.id = id
        self.endings = endings
        self.named_endings = named_endings
        self.marker = marker
        self.knows_magic = knows_magic
        self._languages = languages or {}

    def language(self, name: str) -> str | None:
        """What editors call the language of this engine's file, unless they know it already."""
        return next(
            (each for end, each in self._languages.items() if name.lower().endswith(end)), None
        )

    def load(self) -> Format:
        module = f"matls.formats.{self.id}"
        __import__(module)
        loaded: Format = sys.modules[module].FORMAT
        return loaded


TABLE = (
    Row(
        "veduta",
        (
            *(".vmat", ".vtex", ".vmodel", ".vscene", ".vprefab", ".vworld", ".vmap", ".vscenario"),
            *(".mat.json", ".tex.json", ".model.json", ".scene.json", ".prefab.json"),
            *(".world.json", ".scenario.json", "veduta.json"),
        ),
        named_endings=(".png",),
        marker="veduta.json",
        languages={".vmat": "vmat", ".vtex": "vtex"}
        | dict.fromkeys(
            (".vmodel", ".vscene", ".vprefab", ".vworld", ".vmap", ".vscenario"), "veduta"
        ),
    ),
    Row(
        "dyingstar",
        ("material.json", "tags.json", "material.schema.json", ".tres", ".import", ".glb"),
        named_endings=(".png", ".jpg"),
        marker="assets/_universe/_shared/materials",
    ),
    Row("nacatamalon", (".wgsl", ".shader"), languages={".shader": "shadergraph"}),
    Row(
        "ldk",
        (".material", ".tml", ".scene", ".prefab", ".atlas", ""),
        named_endings=(".png", ".jpg", ".jpeg", ".tga", ".bmp"),
        languages={"": "tml"},
    ),
    Row("ludus", (".luscn", ".luscene.json"), named_endings=(".json",), knows_magic=True),
)

ROWS = {row.id: row for row in TABLE}


def extension_decides(extension: str) -> bool:
    """Whether all the files with this extension have the same rows. Not so for `.json`."""
    endings = (each for row in TABLE for each in row.endings + row.named_endings)
    return not (
        extension and any(each.endswith(extension) and each != extension for each in endings)
    )


def rows_for(name: str, *, named: bool) -> list[Row]:
    """The engines that a file of this name may belong to."""
    name = name.lower()
    rows = [
        row
        for row in TABLE
        for endings in [row.endings + row.named_endings if named else row.endings]
        if any(name.endswith(each) if each else "." not in name for each in endings)
    ]
    return rows or [row for row in TABLE if named and row.knows_magic]
