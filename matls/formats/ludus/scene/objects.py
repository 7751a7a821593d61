"""A scene's objects: their fields, and the rules on their meshes."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from matls.core.findings import (
    ERROR,
    Example,
    Finding,
    Rule,
    key_at,
    remove_named,
    value_at,
)
from matls.core.text import quoted
from matls.formats.base.checks import checks
from matls.formats.ludus.examples import scene
from matls.formats.ludus.rules import OVER_LIMIT
from matls.formats.ludus.scene.names import DUPLICATE_NAME, MATERIALS, repeated_names
from matls.formats.ludus.scene.optics import APERTURE, BAD_APERTURE, aperture_findings
from matls.formats.ludus.scene.polygons import Mesh, misshapen
from matls.formats.ludus.scene.state import State, state_of
from matls.formats.ludus.scene.values import NAME, POINT, Rows, fits
from matls.shapes import Field, ListOf, Number, Record, Ref, rules
from matls.shapes.policy import shown
from matls.syntax.values import INVALID, UNKNOWN, Value, objects_in
from matls.workspace.file import File

_MESH_KEYS = ("positions", "polygons")
_MOST = {"positions": (1 << 20, "positions"), "polygons": (1 << 22, "polygon corners")}

OBJECT = Record(
    Field(
        "name",
        NAME,
        "What the object is called. Unique in the file.",
        required=True,
        example="Object",
    ),
    Field(
        "material",
        Ref(MATERIALS, test=fits),
        "The exact name of one of this file's materials.",
        required=True,
    ),
    Field(
        "positions",
        Rows(POINT, "a list of 1 or more points, each [x, y, z] within a million of 0"),
        "The points that `polygons` joins. An object has those two, or an `aperture`.",
        example=[[0, 0, 0], [1, 0, 0], [0, 1, 0]],
        offered=lambda present: "aperture" not in present,
    ),
    Field(
        "polygons",
        Rows(
            ListOf(Number(integer=True, at_least=0), at_least=3, at_most=64),
            "a list of 1 or more polygons, each a list of 3 to 64 indexes",
        ),
        "The faces. Each lists its corners in order, as indexes into `positions` counted from 0,"
        " and must be flat and strictly convex.",
        offered=lambda present: "aperture" not in present,
        example=[[0, 1, 2]],
    ),
    Field(
        "aperture",
        APERTURE,
        "A flat screen with a slit in it, instead of `positions` and `polygons`.",
        offered=lambda present: present.keys().isdisjoint(_MESH_KEYS),
    ),
)


def _quad(third: str) -> Example:
    positions = f"[[0, 0, 0], [2, 0, 0], [{third}], [0, 2, 0]]"
    return scene(geometry=f'"positions": {positions}, "polygons": [[0, 1, 2, 3]]')


BAD_POLYGON = Rule(
    "bad-polygon",
    ERROR,
    """A polygon is not flat, or not strictly convex. The engine allows a billionth of its size,
    so rounded coordinates can bend a slanting quad too much. Triangles are the safe choice.""",
    bad=_quad("2, 2, 0.1"),
    good=_quad("2, 2, 0"),
    format="ludus",
)


@checks(DUPLICATE_NAME, BAD_POLYGON, BAD_APERTURE)
def object_findings(root: Value, file: File) -> Iterator[Finding]:
    yield from repeated_names(file, ("objects",), "object")
    state, objects = state_of(file), objects_in(root.get("objects"))
    yield from _totals(objects)
    meshes = []
    for index, each in objects:
        findings = [*_one_geometry(each), *aperture_findings(each.get("aperture"))]
        if all(type(each.get(key)) is list for key in _MESH_KEYS):
            meshes.append(Mesh(index, each["positions"], {}))
            findings += _gather(meshes[-1], each["polygons"], state)
        yield from (finding.below("objects", index) for finding in findings)
    for owner, index, message in islice(misshapen(meshes), max(state.geometry_faults_left, 0)):
        yield Finding(BAD_POLYGON, value_at("objects", owner, "polygons", index), message)


def _one_geometry(members: dict[str, Value]) -> Iterator[Finding]:
    given = [key for key in _MESH_KEYS if members.get(key, UNKNOWN) is not UNKNOWN]
    absent = [key for key in _MESH_KEYS if key not in members]
    if "aperture" not in members and absent:
        message = (
            'required, but missing; an object has "positions" and "polygons", or an "aperture"'
        )
        yield Finding(rules.MISSING_FIELD, value_at(absent[0]), message)
    elif given and members.get("aperture", UNKNOWN) is not UNKNOWN:
        key, other = (given[0], "aperture") if len(given) == 1 else ("aperture", given[0])
        message = f"not allowed beside {quoted(other)}: an object is a mesh or an aperture"
        fix = remove_named(key)
        yield Finding(rules.FIELD_NOT_ALLOWED, key_at(key), message, fixes=[fix])


def _totals(objects: list[tuple[int, dict[str, Value]]]) -> Iterator[Finding]:
    for key, (most, noun) in _MOST.items():
        total = 0
        for index, each in objects:
            rows = each[key] if type(each.get(key)) is list else []
            corners = (len(row) for row in rows if row is not INVALID)
            total += len(rows) if key == "positions" else sum(corners)
            if total > most:
                message = f"these bring the file to {total:,} {noun}; want at most {most:,}"
                yield Finding(OVER_LIMIT, value_at("objects", index, key), message)
                break


def _gather(mesh: Mesh, polygons: list[Value], state: State) -> Iterator[Finding]:
    """Give the mesh those of its polygons whose every corner is a sound position."""
    count, all_sound = len(mesh.positions), INVALID not in mesh.positions
    for index, polygon in enumerate(polygons):
        if polygon is INVALID:
            continue
        if max(polygon) < count:
            if all_sound or all(mesh.positions[each] is not INVALID for each in polygon):
                mesh.polygons[index] = polygon
            continue
        for corner, each in enumerate(polygon):
            if each >= count and state.geometry_faults_left > 0:
                state.geometry_faults_left -= 1
                message = f"there is no position {shown(each)}; want 0 to {count - 1}"
                yield Finding(rules.OUT_OF_RANGE, value_at("polygons", index, corner), message)
