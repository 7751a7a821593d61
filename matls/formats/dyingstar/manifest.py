"""`material.json`: the schema first, then the rules that hold whatever the schema says."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping

from matls.core.findings import ERROR, WARNING, Finding, Fix, Move, Place, Route, value_at
from matls.core.text import quoted
from matls.formats.base import FixedFindingKind, Kind
from matls.formats.base.checks import checks
from matls.formats.base.keyed import KeyedKind
from matls.formats.base.unused import UNUSED_MATERIAL, unused_material
from matls.formats.dyingstar import (
    advice,
    identity,
    locations,
    maps,
    pixels,
    reading,
    rulebook,
    schema_rules,
)
from matls.formats.dyingstar.examples import FOLDER, material, rule
from matls.formats.dyingstar.fields import manifest_shape, shape_for
from matls.formats.dyingstar.locations import project_of
from matls.formats.dyingstar.namespaces import MATERIALS, vocabulary_for
from matls.formats.dyingstar.rule_files import held_up
from matls.formats.dyingstar.validator import PatternFails, validator_of
from matls.schema.messages import Wording
from matls.schema.reader import SchemaReader
from matls.schema.validation import SchemaFails
from matls.shapes import Shape, ValuePolicy
from matls.shapes.policy import shown
from matls.shapes.rules import WRONG_TYPE
from matls.syntax.rules import NOT_CHECKED
from matls.syntax.values import Value, member
from matls.workspace.disk import Missing, Unreadable
from matls.workspace.file import File

MANIFEST_MISSING = rule(
    "manifest-missing",
    ERROR,
    """A folder of the library that was named on the command line has no `material.json`, or a
    manifest is a link to nothing. A walk passes over folders that have no manifest.""",
    bad=material() | {f"{FOLDER}/{locations.MANIFEST}": None},
    good=material(),
)
MISPLACED_MANIFEST = rule(
    "misplaced-manifest",
    WARNING,
    f"""The game reads only `{locations.LIBRARY}/<id>/material.json`. A manifest anywhere else in
    the project, or under another spelling, is never seen.""",
    bad=material() | material(f"{locations.LIBRARY}/metals/mat_metal_plate"),
    good=material(),
)


class _ManifestKind(KeyedKind):
    is_heavy = True

    def starters(self, file: File) -> Mapping[str, str]:
        from matls.formats.dyingstar.draft import starter

        return {"DyingStar material": starter(file)}

    def shape_of(self, file: File) -> Shape:
        return shape_for(file)

    def unreadable(self, file: File, error: Unreadable) -> Finding | None:
        if os.path.exists(file.path):
            return None
        return _missing(file, None if isinstance(error, Missing) else str(error))

    def without_echoes(self, found: list[Finding], value: Value) -> list[Finding]:
        """Advice on a value that is already in error would be an echo."""
        refused = {
            _route(each)
            for each in found
            if each.severity == ERROR and each.rule is not identity.PREVIEW_MISSING
        }
        return [
            each for each in found if each.rule not in advice.RULES or _route(each) not in refused
        ]


@checks()
def _identity(manifest: reading.Manifest, file: File) -> Iterator[Finding]:
    vocabulary = vocabulary_for(file)
    if vocabulary is None:
        yield from held_up(file, locations.VOCABULARY)
    yield from identity.check(manifest, file, vocabulary)


@checks()
def _maps(manifest: reading.Manifest, file: File) -> Iterator[Finding]:
    yield from maps.check_roles(manifest, file)
    measured: pixels.Measured = {}
    if reading.is_hosted(manifest):
        paths, missing = maps.locate(manifest, file)
        measured, from_pixels = pixels.check(manifest, file, paths)
        yield from missing + from_pixels
    yield from advice.check(manifest, file, measured)


@checks(UNUSED_MATERIAL)
def _unused(manifest: reading.Manifest, file: File) -> Iterator[Finding]:
    return unused_material(file, MATERIALS, os.path.basename(file.folder))


def _route(finding: Finding) -> Route | None:
    return finding.where.route if isinstance(finding.where, Place) else None


def _against_schema(manifest: Value, file: File) -> list[Finding]:
    if type(manifest) is not dict:
        message = f"found {shown(manifest)}; a manifest is an object, in {{ }}"
        return [Finding(WRONG_TYPE, value_at(), message)]
    schema = file.workspace.memo(rulebook.schema_of, project_of(file))
    if schema is None:
        return list(held_up(file, locations.SCHEMA))
    try:
        violations = validator_of(schema).violations(manifest)
    except PatternFails as failure:
        return [Finding(NOT_CHECKED, value_at(*failure.route), f"not checked: {failure}")]
    except SchemaFails as failure:
        return list(held_up(file, locations.SCHEMA, str(failure)))
    if not violations:
        return []
    from matls.formats.dyingstar.draft import evident_members

    wording = Wording(SchemaReader(schema), schema_rules.RULES, file, evident_members(file))
    found = list(wording.findings(violations))
    if member(manifest.get("delivery"), "type") not in ("hosted", "external"):
        for finding in found:
            if (_route(finding) or ())[:1] == ("delivery",):
                finding.message += " (until then, the images are not checked)"
    return found


def _missing(file: File, cause: str | None) -> Finding:
    other = None
    if cause:
        message = f"cannot read the manifest: {cause}"
    elif other := locations.other_case(file.workspace, file.folder, locations.MANIFEST):
        message = f"{quoted(other)} differs only in letter case; rename it to {locations.MANIFEST}"
    else:
        message = f"the folder has no {locations.MANIFEST}; export the material from Blender"
    fixes = locations.renaming(file.folder, other, locations.MANIFEST)
    return Finding(MANIFEST_MISSING, None, message, fixes=fixes)


def misplaced(file: File) -> Kind:
    if locations.library_holding(file.folder):
        cure = f"its name differs from {locations.MANIFEST} in letter case; rename it"
        fixes = locations.renaming(file.folder, file.name, locations.MANIFEST)
    else:
        cure = f"export the material to its own folder, directly in {locations.LIBRARY}"
        fixes = _moving_home(file)
    message = f"the game will never see this manifest: {cure}"
    finding = Finding(MISPLACED_MANIFEST, None, message, fixes=fixes)
    return FixedFindingKind("misplaced DyingStar manifest", finding)


def _moving_home(file: File) -> list[Fix]:
    """A material's own folder moves whole, so that its maps go along."""
    id = member(file.workspace.memo(reading.manifest_in, file.folder), "id")
    if type(id) is not str or not re.fullmatch(r"\w+", id):
        return []
    home = os.path.join(project_of(file).library, id)
    if os.path.basename(file.folder) != id:
        move = Move(os.path.join(home, locations.MANIFEST))
        return [Fix(f"Move the file to {id} in the library", move)]
    # Scenes name a resource by its path, and only Godot can make them follow.
    has_resource = any(each.endswith(".tres") for each in file.workspace.listing(file.folder).files)
    if has_resource or file.workspace.is_folder(home):
        return []
    return [Fix(f"Move the folder {id} into the library", Move(home, file.folder))]


MANIFEST = _ManifestKind(
    "DyingStar manifest",
    reading.JSON,
    manifest_shape(rulebook.BUILT_IN_SCHEMA),
    ValuePolicy(),
    validate=_against_schema,
    checks=[_identity, _maps, _unused],
)
