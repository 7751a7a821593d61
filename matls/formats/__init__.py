"""The table of engines. It is light: an engine's package loads when a file may be its own."""

from __future__ import annotations

import sys
from typing import NamedTuple

from matls.formats.base import Format


class FileType(NamedTuple):
    """Files by the lower-case end of their name; "" stands for a name with no extension.

    The editors' own lists of files are generated from these.
    """

    ending: str
    # What editors are to call its language, unless they know it already.
    language: str | None = None
    # A walk looks at it. Otherwise it counts only when the user names or opens it.
    is_walked: bool = True
    # It is text that editors show to the server.
    is_edited: bool = True
    # It matters only beside other files, so opening it does not start the server.
    is_supporting: bool = False
    # A workspace that holds one probably has materials, so editors start the server.
    is_sign: bool = False


def _unedited(*endings: str) -> list[FileType]:
    return [FileType(each, is_edited=False) for each in endings]


def _when_named(*endings: str) -> list[FileType]:
    return [FileType(each, is_walked=False, is_edited=False) for each in endings]


class Row:
    """One engine, whose package `matls.formats.<id>` has a `FORMAT`.

    `marker` is a relative path whose presence in a folder makes that a project of this engine's.
    With `knows_magic`, it is shown any file that the user names and that no row has a type for.
    """

    def __init__(
        self, id: str, *types: FileType, marker: str | None = None, knows_magic: bool = False
    ) -> None:
        self.id = id
        self.types = types
        self.marker = marker
        self.knows_magic = knows_magic

    def type_of(self, name: str, *, named: bool = True) -> FileType | None:
        name = name.lower()
        for each in self.types:
            fits = name.endswith(each.ending) if each.ending else "." not in name
            if fits and (named or each.is_walked):
                return each
        return None

    def load(self) -> Format:
        return load(self.id)


def load(id: str) -> Format:
    module = f"matls.formats.{id}"
    __import__(module)
    loaded: Format = sys.modules[module].FORMAT
    return loaded


TABLE = (
    Row(
        "veduta",
        FileType(".vmat", "vmat", is_sign=True),
        FileType(".vtex", "vtex", is_sign=True),
        *(FileType(each, "veduta") for each in (".vmodel", ".vscene", ".vprefab", ".vworld")),
        *(FileType(each, "veduta") for each in (".vmap", ".vscenario")),
        FileType("veduta.json", is_sign=True),
        *_unedited(".mat.json", ".tex.json", ".model.json", ".scene.json", ".prefab.json"),
        *_unedited(".world.json", ".scenario.json"),
        *_when_named(".png"),
        marker="veduta.json",
    ),
    Row(
        "dyingstar",
        FileType("material.json", is_sign=True),
        FileType("tags.json", is_supporting=True),
        FileType("material.schema.json", is_supporting=True),
        FileType(".tres", is_supporting=True),
        *_unedited(".import", ".glb"),
        *_when_named(".png", ".jpg"),
        marker="assets/_universe/_shared/materials",
    ),
    Row(
        "nacatamalon",
        FileType(".wgsl", is_sign=True),
        FileType(".shader", "shadergraph", is_sign=True),
        *(FileType(each, "nacatamalon") for each in (".scene", ".box")),
        FileType(".scene.json"),
        FileType("project.json"),
        *_when_named(".png", ".jpg", ".jpeg", ".webp"),
    ),
    Row(
        "ldk",
        FileType(".material", "tml", is_sign=True),
        *(FileType(each, "tml") for each in (".tml", ".scene", ".prefab", ".atlas", "")),
        FileType(".ldk", is_walked=False, is_edited=False, is_sign=True),
        *_when_named(".png", ".jpg", ".jpeg", ".tga", ".bmp", ".box"),
    ),
    Row(
        "ludus",
        FileType(".luscn", is_edited=False, is_sign=True),
        FileType(".luscene.json", is_sign=True),
        *_when_named(".json"),
        knows_magic=True,
    ),
)

# The formats of `matlint.toml` have no row: no name of a file says that it is theirs.
DECLARED = "declared"
DECLARED_LANGUAGE = "matjson"

ROWS = {row.id: row for row in TABLE}
FILE_TYPES = [each for row in TABLE for each in row.types]


def extension_decides(extension: str) -> bool:
    """Whether all the files with this extension have the same rows. Not so for `.json`."""
    endings = (each.ending for each in FILE_TYPES)
    return not (
        extension and any(each.endswith(extension) and each != extension for each in endings)
    )


def rows_for(name: str, *, named: bool) -> list[Row]:
    """The engines that a file of this name may belong to."""
    rows = [row for row in TABLE if row.type_of(name, named=named)]
    return rows or [row for row in TABLE if named and row.knows_magic]


def language_of(id: str, name: str) -> str | None:
    """For a file that is that engine's. If the settings say so, it may have any name."""
    row = ROWS[id]
    nameless = next((each for each in row.types if not each.ending), None)
    type = row.type_of(name) or nameless
    return type.language if type else None


def ending_for(language: str) -> str:
    """For text that is no file yet, of which an editor tells only the language."""
    fitting = (each for each in FILE_TYPES if language in (each.language, each.ending[1:]))
    return next((each.ending for each in fitting if each.is_sign), "")
