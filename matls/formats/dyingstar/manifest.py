"""`material.json`: the schema first, then the rules that hold whatever the schema says."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping

from matls.core.answers import as_snippet
from matls.core.findings import ERROR, WARNING, Finding, Place, Route, value_at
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
from matls.formats.dyingstar.examples import FOLDER, MEMBERS, material, rule
from matls.formats.dyingstar.fields import manifest_shape, shape_for
from matls.formats.dyingstar.locations import project_of
from matls.formats.dyingstar.namespaces import MATERIALS, vocabulary_for
from matls.formats.dyingstar.rule_files import held_up
from matls.formats.dyingstar.validator import validator_of
from matls.schema.messages import Wording
from matls.schema.reader import SchemaReader
from matls.schema.validation import SchemaFails
from matls.shapes import Shape, ValuePolicy
from matls.shapes.policy import shown
from matls.shapes.rules import WRONG_TYPE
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

_STARTER = """{
  "id": %s,
  "display_name": "${1:%s}",
  "tags": ["${2:%s}"],
  "physical_size_m": [${3:1}, ${4:1}],
  "albedo_color": [1, 1, 1],
  "license": "${5:CC0-1.0}",
  "author": "${6:Author}",
  "ai_generated": false,
  "delivery": {"type": "hosted", "version": 1},
  "maps": {$0}
}
"""


class _ManifestKind(KeyedKind):
    is_heavy = True

    def starters(self, file: File) -> Mapping[str, str]:
        id, vocabulary = os.path.basename(file.folder), vocabulary_for(file)
        words = re.findall(r"[^\W_]+", id.removeprefix(locations.ID_PREFIX))
        tags = list(vocabulary.places) if vocabulary else []
        tag = next((each for each in [*words, *tags] if each in tags and each.isalnum()), "")
        title = " ".join(words).capitalize() or "Material"
        return {"DyingStar material": _STARTER % (as_snippet(reading.JSON.literal(id)), title, tag)}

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
    yield from maps.check_roles(manifest)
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
    samples = {"id": os.path.basename(file.folder), "delivery": MEMBERS["delivery"]}
    try:
        violations = validator_of(schema).violations(manifest)
    except SchemaFails as failure:
        return list(held_up(file, locations.SCHEMA, str(failure)))
    wording = Wording(SchemaReader(schema), schema_rules.RULES, file, samples)
    found = list(wording.findings(violations))
    if member(manifest.get("delivery"), "type") not in ("hosted", "external"):
        for finding in found:
            if (_route(finding) or ())[:1] == ("delivery",):
                finding.message += " (until then, the images are not checked)"
    return found


def _missing(file: File, cause: str | None) -> Finding:
    if cause:
        message = f"cannot read the manifest: {cause}"
    elif other := locations.other_case(file.workspace, file.folder, locations.MANIFEST):
        message = f"{quoted(other)} differs only in letter case; rename it to {locations.MANIFEST}"
    else:
        message = f"the folder has no {locations.MANIFEST}; export the material from Blender"
    return Finding(MANIFEST_MISSING, None, message)


def misplaced(file: File) -> Kind:
    if locations.library_holding(file.folder):
        cure = f"its name differs from {locations.MANIFEST} in letter case; rename it"
    else:
        cure = f"export the material to its own folder, directly in {locations.LIBRARY}"
    finding = Finding(MISPLACED_MANIFEST, None, f"the game will never see this manifest: {cure}")
    return FixedFindingKind("misplaced DyingStar manifest", finding)


MANIFEST = _ManifestKind(
    "DyingStar manifest",
    reading.JSON,
    manifest_shape(rulebook.BUILT_IN_SCHEMA),
    ValuePolicy(),
    validate=_against_schema,
    checks=[_identity, _maps, _unused],
)
