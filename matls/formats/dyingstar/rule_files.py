"""Checks the project's own `material.schema.json` and `tags.json`."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress

from matls.core.findings import ERROR, WARNING, Finding, Place, value_at
from matls.formats.base.keyed import KeyedKind
from matls.formats.dyingstar import locations, rulebook
from matls.formats.dyingstar.examples import MEMBERS, SCHEMA_PATH, TAGS_PATH, material, rule
from matls.formats.dyingstar.locations import Project, project_of
from matls.formats.dyingstar.namespaces import TAGS
from matls.formats.dyingstar.reading import JSON, manifest_in
from matls.formats.dyingstar.validator import PatternFails, validator_of
from matls.schema.document import Flaw
from matls.schema.validation import SchemaFails
from matls.shapes import Field, ListOf, MapOf, Name, Record, ValuePolicy
from matls.shapes.policy import shown
from matls.syntax.rules import NOT_CHECKED
from matls.syntax.values import Value
from matls.workspace import Workspace
from matls.workspace.file import File

BAD_VOCABULARY = rule(
    "bad-vocabulary",
    ERROR,
    """`tools/schema/tags.json` must be an object whose `categories` maps each category's name to a
    list of tags. Until it is, no manifest's tags or family are checked.""",
    bad=material() | {TAGS_PATH: '{"family": ["metal", "wood"]}\n'},
    good=material() | {TAGS_PATH: '{"categories": {"family": ["metal", "wood"]}}\n'},
)
BAD_SCHEMA = rule(
    "bad-schema",
    ERROR,
    """`tools/schema/material.schema.json` is not a sound JSON Schema of draft 2020-12, or refers to
    something outside itself, which is never fetched. It is an error if that stops a manifest from
    being checked, and a warning while none reaches the faulty part.""",
    bad=material() | {SCHEMA_PATH: '{"properties": {"id": {"type": "text"}}}\n'},
    good=material() | {SCHEMA_PATH: '{"properties": {"id": {"type": "string"}}}\n'},
)

_RIGHT_SHAPE = '{"categories": {"family": ["metal", "wood"], "usage": ["floor"]}}'
_WANTED = ("an object", "an object", "a list of tags", "a tag in double quotes")
_PROBE = MEMBERS | {
    "maps": {"albedo": "tex_a.png"},
    "alpha": {"mode": "scissor", "threshold": 0.5},
    "roughness": 1,
    "metallic": 0,
    "notes": "",
}
_HELD_UP = {locations.SCHEMA: "keys and values", locations.VOCABULARY: "tags and family"}


def _validate_vocabulary(value: Value, file: File) -> list[Finding] | None:
    route = rulebook.misshapen_at(value)
    if route is None:
        return None
    if route == ("categories",) and "categories" not in value:
        fault = '"categories" is missing'
    else:
        for step in route:
            value = value[step]
        fault = f"found {shown(value)}; want {_WANTED[len(route)]}"
    message = f"{fault}, so tags are not checked. The file should look like {_RIGHT_SHAPE}"
    return [Finding(BAD_VOCABULARY, value_at(*route), message)]


def _validate_schema(value: Value, file: File) -> list[Finding] | None:
    if not isinstance(value, dict | bool):
        message = f"found {shown(value)}; want a JSON Schema, which is an object"
        return [Finding(BAD_SCHEMA, value_at(), message)]
    flaws, is_met = file.workspace.memo(_flaws, project_of(file))
    found = [
        Finding(BAD_SCHEMA, Place(each.route, each.on_key), each.message, severity=WARNING)
        for each in flaws
    ]
    if is_met:
        found[0].severity = ERROR
        found[0].message += "; manifests cannot be checked against this schema"
    return found[:1] if is_met else found


def _flaws(workspace: Workspace, project: Project) -> tuple[list[Flaw], bool]:
    """What is wrong with a schema that parses, and whether a manifest runs into the first."""
    schema = workspace.memo(rulebook.schema_of, project)
    if schema is None or not (validator := validator_of(schema)).flaws:
        return [], False
    folders = map(os.path.dirname, locations.manifests(workspace, project))
    values = [each for folder in folders if (each := workspace.memo(manifest_in, folder))]
    try:
        for value in values or [_PROBE]:
            with suppress(PatternFails):
                validator.violations(value)
    except SchemaFails as failure:
        met = str(failure)
        return sorted(validator.flaws, key=lambda each: each.message != met), True
    return validator.flaws, False


def unusable(workspace: Workspace, project: Project) -> Iterator[str]:
    """The paths of the project's schema and vocabulary, if they have an error."""
    schema, vocabulary = (
        project.rule_file(locations.SCHEMA),
        project.rule_file(locations.VOCABULARY),
    )
    if vocabulary and workspace.memo(rulebook.vocabulary_of, project) is None:
        yield vocabulary
    if schema and (
        workspace.memo(rulebook.schema_of, project) is None or workspace.memo(_flaws, project)[1]
    ):
        yield schema


def held_up(file: File, name: str, why: str = "it has an error") -> Iterator[Finding]:
    """What a manifest is told when the rule file `name` could not be applied to it.

    The one error belongs on that file. It falls on the manifest if that file is not checked.
    """
    path = project_of(file).rule_file(name)
    is_built_in = (
        name == locations.SCHEMA
        and file.workspace.memo(rulebook.schema_of, project_of(file)) is rulebook.BUILT_IN_SCHEMA
    )
    if (
        path
        and path in unusable(file.workspace, project_of(file))
        and not file.settings.is_excluded(path)
        and file.settings.forced_format(path) != "none"
    ):
        file.held_up_by = [*file.held_up_by, path]
        return
    where = "the built-in schema" if is_built_in else f"{locations.RULEBOOK}/{name}"
    message = f"{_HELD_UP[name]} were not checked, because {where} cannot be used: {why}"
    yield Finding(NOT_CHECKED, None, message)


VOCABULARY = KeyedKind(
    "DyingStar vocabulary",
    JSON,
    Record(
        Field(
            "categories",
            MapOf(ListOf(Name(TAGS))),
            "The tags that manifests may use, in named groups. The group `family` also lists what"
            " may follow `mat_` in an id.",
            required=True,
        ),
        partial=True,
    ),
    ValuePolicy(),
    {"DyingStar vocabulary": '{\n  "categories": {\n    "family": ["${1:metal}"]\n  }\n}\n'},
    validate=_validate_vocabulary,
)
SCHEMA = KeyedKind(
    "DyingStar schema", JSON, Record(partial=True), ValuePolicy(), validate=_validate_schema
)
