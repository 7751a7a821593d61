"""What a material's folder says of its manifest, for the starter and for fixes."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping
from itertools import count

from matls.core.answers import as_snippet
from matls.formats.dyingstar import locations, reading
from matls.formats.dyingstar.examples import MEMBERS
from matls.formats.dyingstar.fields import is_offered, shape_for
from matls.formats.dyingstar.namespaces import MAP_FILES, vocabulary_for
from matls.formats.dyingstar.pixels import suited_size
from matls.images import png
from matls.images.headers import header_of
from matls.shapes import ListOf, ValueContext
from matls.shapes.samples import members_of
from matls.syntax.values import Value
from matls.workspace.file import File

# How texture sites and painting tools end the names of their files.
_OTHER_ENDINGS = {
    "albedo": ("basecolor", "base_color", "color", "colour", "diffuse", "diff"),
    "normal": ("normalgl", "normal_gl", "nor_gl", "nrm"),
    "orm": ("arm",),
    "ao": ("occlusion", "ambientocclusion"),
    "roughness": ("rough",),
    "metallic": ("metalness",),
    "height": ("displacement", "disp"),
    "emissive": ("emission",),
}
# Only the author knows these, so the starter leads through them.
_ASKED = ("display_name", "tags", "physical_size_m", "license", "author")


def free_role(file: File, name: str, maps: Mapping[str, Value]) -> str | None:
    """The role that an image's name ends in, if `maps` has room for it."""
    shape = shape_for(file).child("maps")
    roles = (shape and shape.every_field) or _OTHER_ENDINGS
    for role in roles if MAP_FILES.refusal(file, name, name) is None else ():
        if name.endswith(tuple(f"_{each}.png" for each in (role, *_OTHER_ENDINGS.get(role, ())))):
            return role if role not in maps and is_offered(role, maps) else None
    return None


def evident_members(file: File) -> dict[str, Value]:
    """Those that follow from the folder's name and its images."""
    id, maps = os.path.basename(file.folder), _maps(file)
    words = re.findall(r"[^\W_]+", id.removeprefix(locations.ID_PREFIX))
    header = next(filter(None, (_header(file, name) for name in maps.values())), None)
    sides = (header.width, header.height) if header else ()
    return {
        "id": id,
        "display_name": " ".join(words).capitalize() or "Material",
        "tags": _tags(file, words),
        "physical_size_m": [suited_size(each, file) for each in sides] or [1, 1],
        "delivery": MEMBERS["delivery"],
        "maps": maps,
    }


def starter(file: File) -> str:
    """A snippet of the whole manifest."""
    shape, evident = shape_for(file), evident_members(file)
    required = members_of(shape.every_field.values(), ValueContext(file, {}))
    members: dict[str, Value] = MEMBERS | required | evident | {"author": "Author"}
    maps = members.pop("maps")
    if "albedo" not in maps:
        members["albedo_color"] = [1, 1, 1]
    else:
        del members["albedo_color"]
        if (header := _header(file, maps["albedo"])) and header.colour_type == png.RGBA:
            members["alpha"] = {"mode": "scissor"}
    stops = count(1)
    lines = [
        f"  {_plain(key)}: {_asking(value, stops) if key in _ASKED else _plain(value)},\n"
        for key, value in members.items()
        if shape.partial or shape.field(key)
    ]
    listed = ",\n".join(f"    {_plain(role)}: {_plain(name)}" for role, name in maps.items())
    inside = f"\n{listed}$0\n  " if maps else "$0"
    return f'{{\n{"".join(lines)}  "maps": {{{inside}}}\n}}\n'


def _maps(file: File) -> dict[str, str]:
    id, maps = os.path.basename(file.folder), dict[str, str]()

    def rank(name: str) -> tuple[bool, bool]:
        """The add-on's own names win a role, and a packed map wins over its parts."""
        role = free_role(file, name, {}) or ""
        return role != "orm", name != reading.exported_name(id, role)

    for name in sorted(sorted(MAP_FILES.names(file)), key=rank):
        if role := free_role(file, name, maps):
            maps[role] = name
    return {role: maps[role] for role in (*_OTHER_ENDINGS, *maps) if role in maps}


def _tags(file: File, words: list[str]) -> list[str]:
    vocabulary, shape = vocabulary_for(file), shape_for(file).child("tags")
    known = list(vocabulary.places) if vocabulary else []
    tags = [each for each in dict.fromkeys(words) if each in known] or known[:1]
    return tags[: min(shape.at_most, len(tags))] if isinstance(shape, ListOf) else tags


def _header(file: File, name: str) -> png.Header | None:
    header = file.workspace.memo(header_of, os.path.join(file.folder, name))
    return None if isinstance(header, str) else header


def _plain(value: Value) -> str:
    return as_snippet(reading.JSON.literal(value))


def _asking(value: Value, stops: Iterator[int]) -> str:
    if type(value) is list:
        return f"[{', '.join(_asking(each, stops) for each in value)}]"
    text, stop = _plain(value), next(stops)
    return f'"${{{stop}:{text[1:-1]}}}"' if type(value) is str else f"${{{stop}:{text}}}"
