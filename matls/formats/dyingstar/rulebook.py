"""The schema and the vocabulary in force: the project's own, or else the built-in ones."""

from __future__ import annotations

import os
from functools import cache, lru_cache
from typing import NamedTuple

from matls.core.findings import Route
from matls.formats.dyingstar import locations
from matls.formats.dyingstar.default_schema import DEFAULT_SCHEMA
from matls.formats.dyingstar.locations import Project
from matls.formats.dyingstar.reading import JSON
from matls.schema.document import LATEST, Schema
from matls.syntax.values import UNKNOWN, Value, member
from matls.workspace import Workspace, disk

FAMILY = "family"
DEFAULT_TAGS_PATH = os.path.join(os.path.dirname(__file__), "default_tags.json")


class Vocabulary(NamedTuple):
    """`places` has each tag's first category, and its index there."""

    path: str
    places: dict[str, tuple[str, int]]
    families: dict[str, None]
    categories: dict[str, list[str]]

    @property
    def is_built_in(self) -> bool:
        return self.path == DEFAULT_TAGS_PATH

    def category(self, tag: str) -> str:
        return FAMILY if tag in self.families else self.places[tag][0]


BUILT_IN_SCHEMA = Schema(DEFAULT_SCHEMA, draft=LATEST)


def schema_of(workspace: Workspace, project: Project) -> Schema | None:
    """None if the project's cannot be read. Call it through `memo`."""
    path = project.rule_file(locations.SCHEMA)
    try:
        return _schema(workspace.read(path), path) if path else BUILT_IN_SCHEMA
    except disk.Unreadable as error:
        return BUILT_IN_SCHEMA if isinstance(error, disk.Missing) else None


@lru_cache(maxsize=8)
def _schema(data: bytes, path: str) -> Schema | None:
    value = JSON.read_strictly(data)
    return Schema(value, path, draft=LATEST) if isinstance(value, dict | bool) else None


def vocabulary_of(workspace: Workspace, project: Project) -> Vocabulary | None:
    """None if the project's is unusable. Call it through `memo`."""
    path = project.rule_file(locations.VOCABULARY)
    try:
        return _vocabulary(workspace.read(path) if path else default_tags(), path)
    except disk.Missing:
        return _vocabulary(default_tags(), None)
    except disk.Unreadable:
        return None


@cache
def default_tags() -> bytes:
    return disk.read(DEFAULT_TAGS_PATH, disk.MAX_TEXT)


def _vocabulary(data: bytes, path: str | None) -> Vocabulary | None:
    value = JSON.read_strictly(data)
    if value is UNKNOWN or misshapen_at(value) is not None:
        return None
    places: dict[str, tuple[str, int]] = {}
    for category, tags in value["categories"].items():
        for index, tag in enumerate(tags):
            places.setdefault(tag, (category, index))
    families = dict.fromkeys(value["categories"].get(FAMILY, ()))
    return Vocabulary(path or DEFAULT_TAGS_PATH, places, families, value["categories"])


def misshapen_at(vocabulary: Value) -> Route | None:
    """The first place at which a vocabulary departs from its shape."""
    categories = member(vocabulary, "categories")
    if type(categories) is not dict:
        return ("categories",) if type(vocabulary) is dict else ()
    for category, tags in categories.items():
        if type(tags) is not list:
            return "categories", category
        for index, tag in enumerate(tags):
            if type(tag) is not str:
                return "categories", category, index
    return None
