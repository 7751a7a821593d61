"""The rules across a scene's materials, and between them and its objects."""

from __future__ import annotations

from collections.abc import Iterator

from matls.core.findings import (
    ERROR,
    INFO,
    WARNING,
    Example,
    Finding,
    Fix,
    Related,
    Remove,
    Rule,
    Set,
    value_at,
)
from matls.core.text import quoted
from matls.formats.base.checks import checks
from matls.formats.ludus.arithmetic import narrowed
from matls.formats.ludus.examples import CLAY, scene
from matls.formats.ludus.rules import OVER_LIMIT
from matls.formats.ludus.scene.material_fields import LEAST_COOKED_ROUGHNESS
from matls.formats.ludus.scene.names import (
    DUPLICATE_NAME,
    MATERIALS,
    is_project_name,
    repeated_names,
)
from matls.formats.ludus.scene.programs import program_findings
from matls.formats.ludus.scene.state import all_have
from matls.shapes.policy import shown
from matls.syntax.values import Value, is_number, objects_in
from matls.workspace.file import File
from matls.workspace.names import missing_name

_MOST_COOKED_RADIANCE = 10000
_LONGEST_COOKED_NAME = 128


def _glaze(name: str) -> Example:
    return scene(
        '"model": "project_brdf", "base_color": [1, 1, 1], "roughness": 0.2,\n'
        '  "brdf": {"version": 1, "weights": [1, 0, 0], "powers": [8, 0, 0]}',
        name=name,
    )


def _lamp(radiance: float) -> Example:
    return scene(f'{CLAY}, "emission": {{"radiance": [{radiance}, 1, 1]}}')


BRDF_NAME = Rule(
    "brdf-name",
    ERROR,
    "A `project_brdf` material is named for its project and itself, with a slash between the two.",
    bad=_glaze("glaze"),
    good=_glaze("pottery/glaze"),
    format="ludus",
)
CANNOT_BE_COOKED = Rule(
    "cannot-be-cooked",
    WARNING,
    """The scene loads, but a cooked bundle cannot hold this value. That is a radiance above 10000,
    or a material name of more than 128 bytes. A roughness below 0.045 is only advice, since the
    engine cooks such a mirror all the same.""",
    bad=_lamp(20000),
    good=_lamp(10000),
    format="ludus",
)
UNDECLARED_MATERIAL = Rule(
    "undeclared-material",
    ERROR,
    "An object names a material that its scene does not declare. Letter case and spaces count.",
    bad=scene(worn="clay"),
    good=scene(),
    format="ludus",
)
UNUSED_MATERIAL = Rule(
    "unused-material",
    WARNING,
    "No object of the scene uses the material.",
    bad=scene(second=f'"name": "Spare", {CLAY}'),
    good=scene(),
    format="ludus",
)


@checks(DUPLICATE_NAME, BRDF_NAME, CANNOT_BE_COOKED)
def material_findings(root: Value, file: File) -> Iterator[Finding]:
    yield from repeated_names(file, MATERIALS.route, "material")
    first_medium = None
    for index, material in objects_in(root.get("materials")):
        for finding in _own_findings(material, file):
            yield finding.below("materials", index)
        if type(material.get("program")) is dict:
            yield from program_findings(file, index)
        if material.get("model") == "medium_interface":
            place = value_at("materials", index, "model")
            if first_medium:
                related = [Related("the first is here", first_medium)]
                message = "a scene takes only one medium_interface material"
                yield Finding(OVER_LIMIT, place, message, related=related)
            first_medium = first_medium or place


def _own_findings(material: dict[str, Value], file: File) -> Iterator[Finding]:
    name, roughness, emission = map(material.get, ("name", "roughness", "emission"))
    if type(name) is str:
        if material.get("model") == "project_brdf" and not is_project_name(name):
            message = f'found {quoted(name)}; a project_brdf material is named "project/name"'
            yield Finding(BRDF_NAME, value_at("name"), message)
        if (size := len(name.encode())) > _LONGEST_COOKED_NAME:
            message = f"has {size} bytes; a cooked bundle holds at most {_LONGEST_COOKED_NAME}"
            yield Finding(CANNOT_BE_COOKED, value_at("name"), message)
    if is_number(roughness) and _is_too_smooth(material["roughness"]):
        advice = _uncookable(roughness, "at least", LEAST_COOKED_ROUGHNESS)
        advice.severity = INFO
        if file.settings.severity(CANNOT_BE_COOKED.code, INFO):
            yield advice.below("roughness")
    radiance = emission.get("radiance") if type(emission) is dict else None
    for index, channel in enumerate(radiance if type(radiance) is list else ()):
        if is_number(channel) and narrowed(channel) > _MOST_COOKED_RADIANCE:
            finding = _uncookable(channel, "at most", _MOST_COOKED_RADIANCE)
            yield finding.below("emission", "radiance", index)


def _is_too_smooth(roughness: float) -> bool:
    return narrowed(roughness) < narrowed(LEAST_COOKED_ROUGHNESS)


def _uncookable(value: Value, side: str, bound: float) -> Finding:
    message = f"a cooked bundle cannot hold {shown(value)}; want {side} {bound}"
    fix = Fix(f"Change to {bound}", Set(bound))
    return Finding(CANNOT_BE_COOKED, value_at(), message, fixes=[fix])


@checks(UNDECLARED_MATERIAL, UNUSED_MATERIAL)
def use_findings(root: Value, file: File) -> Iterator[Finding]:
    materials, objects = root.get("materials"), root.get("objects")
    declared = MATERIALS.names(file)
    knows_names = all_have(materials, "name")
    used: set[Value] = set()
    for index, each in objects_in(objects):
        name = each.get("material")
        used.add(name)
        if type(name) is str and name not in declared and knows_names:
            place = value_at("objects", index, "material")
            finding = missing_name(UNDECLARED_MATERIAL, place, MATERIALS, file, name)
            # The material that a typo meant is not also called unused.
            used.update(e.value for fix in finding.fixes for e in fix.edits if isinstance(e, Set))
            yield finding
    for index, material in objects_in(materials) if all_have(objects, "material") else ():
        name = material.get("name")
        if type(name) is str and name not in used:
            message = f"no object uses the material {quoted(name)}"
            fixes = [Fix("Remove the material", Remove())] if not used.isdisjoint(declared) else []
            yield Finding(UNUSED_MATERIAL, value_at("materials", index), message, fixes=fixes)
