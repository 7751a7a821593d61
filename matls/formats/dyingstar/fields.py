"""A manifest's shape for the editor: the schema's, with what a schema cannot say added."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from matls.core.answers import Rgba
from matls.formats.dyingstar import reading
from matls.formats.dyingstar.locations import project_of
from matls.formats.dyingstar.namespaces import MAP_FILES, MATERIALS, TAGS
from matls.formats.dyingstar.rulebook import BUILT_IN_SCHEMA, schema_of
from matls.schema.document import Schema
from matls.schema.reader import SchemaReader, borrow_docs
from matls.shapes import (
    Field,
    ListOf,
    MapOf,
    Record,
    Shape,
    Swatch,
    Text,
    ValueCandidate,
    ValueContext,
)
from matls.syntax.values import Value, is_number, member
from matls.workspace.file import File

_PACKED = {"ao", "roughness", "metallic"}
# When to suggest a role, given those that are present.
_OFFERED: dict[str, Callable[[Mapping[str, Value]], bool]] = {
    "orm": lambda maps: not _PACKED & maps.keys(),
    "opacity": lambda maps: False,
} | dict.fromkeys(_PACKED, lambda maps: "orm" not in maps)


class _Id(Text):
    namespace = MATERIALS
    defines = True

    def candidates(self, context: ValueContext) -> Iterable[ValueCandidate]:
        return [ValueCandidate(os.path.basename(context.file.folder), "the folder's name")]


class _Tag(Text):
    namespace = TAGS

    def candidates(self, context: ValueContext) -> Iterable[ValueCandidate]:
        file = context.file
        present = set(reading.tags_of(file.value))
        id = member(file.value, "id") or os.path.basename(file.folder)
        family = reading.family_of(id)
        tags = sorted(TAGS.names(file) or (), key=lambda tag: tag != family)
        return [ValueCandidate(tag, TAGS.detail(file, tag)) for tag in tags if tag not in present]


class _MapFile(Text):
    namespace = MAP_FILES

    def candidates(self, context: ValueContext) -> Iterable[ValueCandidate]:
        file, role = context.file, str(context.step)
        usual = reading.exported_name(os.path.basename(file.folder), role)
        taken = set(reading.map_names(file.value).values())

        def rank(name: str) -> tuple[bool, ...]:
            return name != usual, not name.endswith(f"_{role}.png"), name in taken

        names = sorted(MAP_FILES.names(file), key=rank)
        return [ValueCandidate(name, MAP_FILES.detail(file, name)) for name in names]


def is_offered(role: str, maps: Mapping[str, Value]) -> bool:
    return role not in _OFFERED or _OFFERED[role](maps)


def _read_colour(value: Value) -> Rgba | None:
    is_colour = type(value) is list and len(value) == 3
    if is_colour and all(is_number(each) and 0 <= each <= 1 for each in value):
        return value[0], value[1], value[2], 1
    return None


def _write_colour(rgba: Rgba) -> str:
    return "[" + ", ".join(f"{round(each, 4):g}" for each in rgba[:3]) + "]"


def shape_for(file: File) -> Shape:
    """The built-in one stands in while the project's schema cannot be read."""
    return manifest_shape(file.workspace.memo(schema_of, project_of(file)) or BUILT_IN_SCHEMA)


@lru_cache(maxsize=8)
def manifest_shape(schema: Schema) -> Shape:
    # Readers of their own, because these shapes are changed below.
    shape = SchemaReader(schema).shape(schema.value)
    if not isinstance(shape, Record):
        shape = Record(partial=True)
    if schema.path:
        usual = SchemaReader(BUILT_IN_SCHEMA).shape(BUILT_IN_SCHEMA.value)
        assert isinstance(usual, Record)
        borrow_docs(shape, usual)
        # The rules read these keys whatever the schema says, so an open schema keeps them all.
        for name, field in usual.declared.items() if shape.partial else ():
            shape.declared.setdefault(name, Field(name, field.shape, field.doc))
    for field in shape.declared.values():
        field.shape = _refined(field.name, field.shape)
    return shape


def _refined(key: str, shape: Shape) -> Shape:
    if key == "id":
        return _Id(shape.describe())
    if key == "tags":
        counts = shape if isinstance(shape, ListOf) else ListOf(shape)
        return ListOf(_Tag("a tag"), at_least=counts.at_least, at_most=counts.at_most)
    if key == "albedo_color" and isinstance(shape, ListOf):
        swatch = Swatch(_read_colour, _write_colour)
        return ListOf(shape.item, at_least=shape.at_least, at_most=shape.at_most, swatch=swatch)
    if key != "maps":
        return shape
    if not (isinstance(shape, Record) and shape.declared):
        return MapOf(_MapFile("the name of a file"))
    roles = (
        Field(
            role,
            _MapFile(field.shape.describe()),
            field.doc,
            required=field.required,
            offered=_OFFERED.get(role),
        )
        for role, field in shape.declared.items()
    )
    return Record(*roles, partial=shape.partial)
