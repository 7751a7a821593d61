"""A document's assets, materials and chains, as the engine keeps them.

It is built from checked and unchecked values alike, so it trusts nothing. What the engine drops
is absent here.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from matls.core.findings import Route
from matls.formats.nacatamalon import knobs
from matls.formats.nacatamalon.game import documents, paths
from matls.formats.nacatamalon.lexical import TRIMMED
from matls.syntax.values import Real, Value, member, objects_in, text_of
from matls.workspace.file import File

SCENE_FORMATS = ("nacatamalon-scene",)
PROJECT_FORMATS = ("nacatamalon-project", "nacatamal-project")
# In a pack, the document may stand under one of these.
WRAPPERS = ("box", "scene")
SPRITE_TYPES = ("sprite", "nine-slice", "text")
# The parts of a model's material that are objects with a `texture`.
TEXTURED_PARTS = ("occlusion", "normalMap", "reflection")

_NUMBERS = frozenset([int, float, Real])
_TYPE_BY_COUNT = {count: type for type, count in knobs.TYPES.items()}
_MAP_NAME = re.compile(knobs.MAP_NAME)


def knob_type(value: Value) -> str | None:
    """None for a value that the engine drops."""
    if type(value) in _NUMBERS:
        return "f32"
    is_vector = type(value) is list and len(value) > 1 and _NUMBERS.issuperset(map(type, value))
    return _TYPE_BY_COUNT.get(len(value)) if is_vector else None


def knob_types(holder: dict[str, Value]) -> dict[str, str]:
    uniforms = holder.get("uniforms")
    given = uniforms.items() if type(uniforms) is dict else ()
    return {name: kept for name, value in given if (kept := knob_type(value))}


class Asset(NamedTuple):
    """`src` is None for a texture that the scene draws. With `key_is_path` it was left out."""

    route: Route
    type: str
    key: str
    src: str | None
    key_is_path: bool = False

    @property
    def src_route(self) -> Route:
        return (*self.route, "key" if self.key_is_path else "src")


class Material:
    """`holder` is the component or layer that wears it. `value` is empty if that has none."""

    __slots__ = ("effect", "family", "holder", "knobs", "route", "value")

    def __init__(self, holder_route: Route, holder: dict[str, Value], family: str) -> None:
        value = holder.get("material")
        self.route = (*holder_route, "material")
        self.holder = holder
        self.family = family
        self.value: dict[str, Value] = value if type(value) is dict else {}
        self.effect = text_of(self.value.get("effect"))
        self.knobs = knob_types(self.value)

    def usable_maps(self) -> dict[str, str]:
        """Each map's texture, though the engine keeps only the first four."""
        maps = self.value.get("maps")
        return {
            name: each["texture"]
            for name, each in (maps.items() if type(maps) is dict else ())
            if _MAP_NAME.fullmatch(name) and type(member(each, "texture")) is str
        }

    def part(self, key: str) -> str:
        """The texture of one of `TEXTURED_PARTS`; empty if the material has no such part."""
        return text_of(member(self.value.get(key), "texture")) if self.family == "mesh3d" else ""

    def textures(self) -> Iterator[tuple[Route, str]]:
        """The keys that it uses, by their routes within it."""
        if self.value.get("maps"):
            kept = list(self.usable_maps().items())[: knobs.MOST_MAPS]
            yield from ((("maps", name, "texture"), key) for name, key in kept if key)
        if self.family == "mesh3d":
            for name in ("texture", "emissiveTexture"):
                if key := text_of(self.value.get(name)):
                    yield (name,), key
            yield from (
                ((name, "texture"), key) for name in TEXTURED_PARTS if (key := self.part(name))
            )


class Entry:
    """One of a chain. `effect` is the path that counts, and `effect_key` the key that has it."""

    family = "post"

    def __init__(self, route: Route, value: dict[str, Value]) -> None:
        self.route = route
        self.value = value
        self.is_overlay = value.get("overlay") is True
        self.builtin = "" if self.is_overlay else self.text("builtin")
        self.effect_key = "shader" if self.text("shader") and not self.text("effect") else "effect"
        self.effect = "" if self.is_overlay or self.builtin else self.text(self.effect_key)
        self.knobs = knob_types(value)

    def text(self, key: str) -> str:
        return text_of(self.value.get(key)).strip(TRIMMED)


def body_of(root: Value) -> tuple[Route, Value]:
    """The document itself, which a pack may have wrapped."""
    for key in WRAPPERS if type(root) is dict and "root" not in root else ():
        if type(root.get(key)) is dict:
            return (key,), root[key]
    return (), root


def has_right_format(body: Value, *, is_project: bool) -> bool:
    format = member(body, "format")
    return format in ((*PROJECT_FORMATS, None) if is_project else SCENE_FORMATS)


class Document:
    """`keys` has the first asset of each type and key. `geometries` says if each is a model file.

    `pictures` are the texture keys that components name outside any material.
    """

    def __init__(self, root: Value, *, is_project: bool = False) -> None:
        self.assets: list[Asset] = []
        self.geometries: dict[str, bool] = {}
        self.materials: list[Material] = []
        self.chains: list[list[Entry]] = []
        self.pictures: set[str] = set()
        self.nameless_layers: list[Route] = []
        route, body = ((), root) if is_project else body_of(root)
        if type(body) is dict and has_right_format(body, is_project=is_project):
            if is_project:
                self._read_chain(("post",), body.get("post"))
            else:
                self._read_assets((*route, "assets"), body.get("assets"))
                self._read_box((*route, "root"), body.get("root"))
        self.keys: dict[tuple[str, str], Asset] = {}
        for asset in self.assets:
            self.keys.setdefault((asset.type, asset.key), asset)

    def _read_assets(self, route: Route, assets: Value) -> None:
        for number, asset in objects_in(assets):
            sort, key, src = asset.get("type"), asset.get("key"), text_of(asset.get("src"))
            if type(key) is str and sort in ("shader", "texture"):
                self.assets.append(Asset((*route, number), sort, key, src or key, not src))
            elif type(key) is str and sort == "geometry":
                self.geometries.setdefault(key, member(asset.get("source"), "kind") == "gltf")

    def _read_box(self, route: Route, box: Value) -> None:
        for number, component in objects_in(member(box, "components")):
            self._read_component((*route, "components", number), component)
        if children := member(box, "children"):
            for number, child in objects_in(children):
                self._read_box((*route, "children", number), child)

    def _read_component(self, route: Route, component: dict[str, Value]) -> None:
        sort = component.get("type")
        if type(picture := component.get("texture")) is str:
            self.pictures.add(picture)
        if sort in SPRITE_TYPES or sort == "mesh":
            if _is_dressed(component):
                family = "mesh3d" if sort == "mesh" else "sprite2d"
                self.materials.append(Material(route, component, family))
        elif sort == "tilemap":
            for number, layer in objects_in(component.get("layers")):
                if _is_dressed(layer) and type(layer.get("name")) is str:
                    self.materials.append(Material((*route, "layers", number), layer, "sprite2d"))
                elif _is_dressed(layer):
                    self.nameless_layers.append((*route, "layers", number))
        elif sort == "filter":
            self._read_chain((*route, "effects"), component.get("effects"))
        elif sort == "sprite-texture" and type(component.get("key")) is str:
            self.assets.append(Asset(route, "texture", component["key"], None))

    def _read_chain(self, route: Route, entries: Value) -> None:
        self.chains.append([Entry((*route, number), each) for number, each in objects_in(entries)])

    @property
    def entries(self) -> list[Entry]:
        return [entry for chain in self.chains for entry in chain]

    def urls(self) -> list[tuple[str, str]]:
        """Each path that it names, after the type of its file."""
        named = [(each.type, each.src) for each in self.assets]
        for entry in self.entries:
            named.append(("shader", entry.effect))
            named += [("texture", entry.text(key)) for key in ("palette", "lut")]
        return [(type, url) for type, url in named if url]


def _is_dressed(holder: dict[str, Value]) -> bool:
    return bool(holder.get("material") or holder.get("uniforms"))


def spellings(type: str, name: str) -> tuple[str, ...]:
    """The keys that a material's word finds, best first."""
    return (name, paths.made_absolute(name)) if type == "shader" and name[:1] != "/" else (name,)


def asset_among(keys: dict[tuple[str, str], Asset], type: str, name: str) -> Asset | None:
    return keys.get((type, name)) or keys.get((type, spellings(type, name)[-1]))


def document_of(file: File) -> Document:
    return file.derived(_document)


def _document(file: File) -> Document:
    return Document(file.value, is_project=documents.is_project(file))
