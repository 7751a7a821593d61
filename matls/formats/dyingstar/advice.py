"""What the project's validator lets through, though it is very likely a mistake."""

from __future__ import annotations

import math
import os
from collections.abc import Iterator

from matls.core.findings import (
    INFO,
    WARNING,
    Finding,
    Fix,
    Related,
    Remove,
    Route,
    Sample,
    Set,
    key_at,
    value_at,
)
from matls.core.text import quoted
from matls.formats.dyingstar import locations, maps, reading
from matls.formats.dyingstar.examples import (
    CUT_OUT,
    FOLDER,
    GREY,
    WAVES,
    colour,
    mapped,
    material,
    named,
    resource,
    rule,
)
from matls.formats.dyingstar.locations import project_of
from matls.formats.dyingstar.pixels import Measured
from matls.formats.dyingstar.reading import Manifest
from matls.images.facts import Facts
from matls.syntax.values import Value, member
from matls.workspace.file import File

_PLAIN = mapped(albedo=colour())
_BLEND: dict[str, object] = {"alpha": {"mode": "blend"}}
_GODOT = material() | {"project.godot": "config_version=5\n"}
_ALBEDO = "tex_metal_plate_albedo.png"

ID_WITHOUT_PREFIX = rule(
    "id-without-prefix",
    WARNING,
    "Godot links a model's material to the library only if its name starts with `mat_`.",
    bad=named("metal_plate"),
    good=named("mat_metal_plate"),
)
UNUSUAL_MAP_NAME = rule(
    "unusual-map-name",
    WARNING,
    """A map's file is not called `tex_<id without mat_>_<role>.png`, as the Blender add-on names
    it. It may be another role's or another material's, and the next export will leave it
    behind.""",
    bad=material(maps={"albedo": "tex_plate.png"}) | {f"{FOLDER}/tex_plate.png": colour()},
    good=_PLAIN,
)
MAP_USED_TWICE = rule(
    "map-used-twice",
    WARNING,
    "One file stands for two roles. Occlusion, roughness and metalness share a file only as `orm`.",
    bad=_PLAIN | material(maps={"albedo": _ALBEDO, "emissive": _ALBEDO}),
    good=mapped(albedo=colour(), emissive=colour()),
)
UNLISTED_MAP = rule(
    "unlisted-map",
    WARNING,
    "A `tex_*.png` file lies in the material's folder, but `maps` does not name it.",
    bad=_PLAIN | material(),
    good=_PLAIN,
)
OVERRIDDEN_VALUE = rule(
    "overridden-value",
    WARNING,
    """A number has no effect: `roughness` or `metallic` beside a map that gives it, or a
    `threshold` in `blend` mode.""",
    bad=mapped({"roughness": 0.4}, roughness=GREY),
    good=mapped(roughness=GREY),
)
HEIGHT_NOT_USED = rule(
    "height-not-used",
    INFO,
    """The game does not use a `height` map. It is still worth keeping, as the normal map's
    convention can only be tested against it.""",
    bad=mapped(height=WAVES),
    good=material(),
)
ALPHA_MISMATCH = rule(
    "alpha-mismatch",
    WARNING,
    """The manifest has `alpha` but the albedo map has no transparency, or the albedo map has
    transparency that the game ignores because there is no `alpha`.""",
    bad=mapped(albedo=CUT_OUT),
    good=mapped(_BLEND, albedo=CUT_OUT),
)
NOT_A_NUMBER = rule(
    "not-a-number",
    WARNING,
    """`NaN` passes every range in the schema, and `Infinity` passes some, but neither is JSON or
    means anything to the game.""",
    bad=material(roughness=math.nan),
    good=material(roughness=0.5),
)
NOT_A_PNG = rule(
    "not-a-png",
    WARNING,
    """A map called `.png` holds another format. The project's validator goes by content and takes
    it, but Godot goes by the name.""",
    bad=mapped(roughness=Sample("a PGM image", lambda: b"P5 16 16 255\n" + bytes(range(256)))),
    good=mapped(roughness=GREY),
)
COLOR_STORED_AS_GRAYSCALE = rule(
    "color-stored-as-grayscale",
    WARNING,
    "A `normal` or `orm` map is greyscale, though its three channels mean different things.",
    bad=mapped(orm=GREY),
    good=mapped(orm=colour()),
)
RESOURCE_MISSING = rule(
    "resource-missing",
    WARNING,
    """In a Godot project, a material has no `<id>.tres`. Models are linked to that file and not to
    the manifest, so they cannot use the material yet.""",
    bad=_GODOT,
    good=_GODOT | resource(),
)

_NUMBERS = ("physical_size_m", "albedo_color", "roughness", "metallic", "alpha")


def check(manifest: Manifest, file: File, measured: Measured) -> Iterator[Finding]:
    # Where the id and the folder disagree, what else should be called is not known.
    id = os.path.basename(file.folder)
    is_settled = manifest.get("id") == id
    if is_settled and not id.startswith(locations.ID_PREFIX):
        message = (
            f'Godot links only materials whose name starts with "{locations.ID_PREFIX}";'
            " rename it in"
            " Blender and export it again"
        )
        yield Finding(ID_WITHOUT_PREFIX, value_at("id"), message)
    elif is_settled and project_of(file).has_library:
        yield from _resource(id, file)
    is_hosted = reading.is_hosted(manifest)
    yield from _names(manifest, file, id if is_settled and is_hosted and id.islower() else None)
    if is_hosted:
        yield from _unlisted(manifest, file)
    yield from _without_effect(manifest)
    for key in _NUMBERS:
        yield from _not_finite(manifest.get(key), (key,))
    yield from _contents(manifest, measured)


def _resource(id: str, file: File) -> Iterator[Finding]:
    workspace, name = file.workspace, f"{id}.tres"
    is_godot = workspace.is_file(project_of(file).path("project.godot"))
    if is_godot and not locations.file_in(workspace, file.folder, name):
        other = locations.other_case(workspace, file.folder, name)
        hint = f" ({quoted(other)} differs only in letter case)" if other else ""
        message = (
            f"there is no {quoted(name)}{hint}, so models cannot use this material; rebuild the"
            " shared materials in Godot"
        )
        yield Finding(RESOURCE_MISSING, value_at("id"), message)


def _names(manifest: Manifest, file: File, id: str | None) -> Iterator[Finding]:
    names = reading.map_names(manifest)
    usual = {role: reading.exported_name(id, role) for role in names} if id else {}
    # A shared file belongs to the role that it is named for, or else to the first.
    owners = {name: role for role, name in reversed(names.items())}
    owners |= {name: role for role, name in names.items() if name == usual.get(role)}
    for role, name in names.items():
        place = value_at("maps", role)
        if owners[name] != role:
            message = (
                f"{quoted(name)} is also the {quoted(owners[name])} map; give each role its own"
                " image in Blender and export again"
            )
            related = [Related("also used here", value_at("maps", owners[name]))]
            yield Finding(MAP_USED_TWICE, place, message, related=related)
        elif usual and name != usual[role]:
            message = (
                f"the usual name is {quoted(usual[role])}; export from Blender again to get it"
            )
            is_there = locations.file_in(file.workspace, file.folder, name)
            fixes = locations.renaming(file.folder, name if is_there else None, usual[role])
            yield Finding(UNUSUAL_MAP_NAME, place, message, fixes=fixes)


def _unlisted(manifest: Manifest, file: File) -> Iterator[Finding]:
    spare = [name for name in maps.unlisted(manifest, file) if name.startswith("tex_")]
    names = (reading.roles(manifest) or {}).values() if spare else ()
    # While a role lacks its file, a spare one is probably that file.
    if reading.roles(manifest) is not None and all(
        type(name) is str and locations.file_in(file.workspace, file.folder, name) for name in names
    ):
        for name in spare:
            message = (
                f"{quoted(name)} is in the folder but not listed here, so the game ignores it;"
                " delete it, or connect it in Blender and export again"
            )
            related = [Related("the file", path=os.path.join(file.folder, name))]
            fixes = maps.listing(manifest, file, name)
            yield Finding(UNLISTED_MAP, key_at("maps"), message, related=related, fixes=fixes)


def _without_effect(manifest: Manifest) -> Iterator[Finding]:
    roles = reading.roles(manifest) or {}
    for key in ("roughness", "metallic"):
        role = next((each for each in (key, "orm") if each in roles), None)
        if key in manifest and role:
            message = f"has no effect, as the {role} map gives it; export from Blender again"
            yield _overridden((key,), message, ("maps", role))
    alpha = manifest.get("alpha")
    if member(alpha, "mode") == "blend" and "threshold" in manifest["alpha"]:
        message = 'has no effect, as only "scissor" cuts pixels out; export from Blender again'
        yield _overridden(("alpha", "threshold"), message, ("alpha", "mode"))
    if "height" in roles:
        message = "the game does not use a height map; it serves only to test the normal map"
        yield Finding(HEIGHT_NOT_USED, key_at("maps", "height"), message)


def _overridden(route: Route, message: str, cause: Route) -> Finding:
    fix = Fix(f"Remove {quoted(str(route[-1]))}", Remove())
    related = [Related("because of this", value_at(*cause))]
    return Finding(OVERRIDDEN_VALUE, key_at(*route), message, fixes=[fix], related=related)


def _not_finite(value: Value, route: Route) -> Iterator[Finding]:
    if isinstance(value, float) and not math.isfinite(value):
        message = "this is not a finite number; set it in Blender and export again"
        yield Finding(NOT_A_NUMBER, value_at(*route), message)
    elif isinstance(value, list | dict) and len(route) == 1:
        for step in value if isinstance(value, dict) else range(len(value)):
            yield from _not_finite(value[step], (*route, step))


def _contents(manifest: Manifest, measured: Measured) -> Iterator[Finding]:
    for role, facts in measured.items():
        place = value_at("maps", role)
        if facts.format != "PNG" and manifest["maps"][role].lower().endswith(".png"):
            message = f"the file holds {facts.format} data, which Godot will not import as a .png"
            yield Finding(NOT_A_PNG, place, f"{message}; save it as PNG")
        if role in ("normal", "orm") and facts.channels < 3:
            message = (
                f"the image is greyscale, but {role} needs red, green and blue; save it as RGB"
            )
            yield Finding(COLOR_STORED_AS_GRAYSCALE, place, message)
    if "albedo" in measured:
        yield from _transparency("alpha" in manifest, measured["albedo"])


def _transparency(is_wanted: bool, albedo: Facts) -> Iterator[Finding]:
    if is_wanted and albedo.transparency == "none":
        message = (
            "the albedo map has no alpha channel, so nothing will be see-through; connect Alpha in"
            " Blender and export again"
        )
        related = [Related("the albedo map", value_at("maps", "albedo"))]
        fix = Fix('Remove "alpha"', Remove())
        yield Finding(ALPHA_MISMATCH, key_at("alpha"), message, related=related, fixes=[fix])
    elif not is_wanted and albedo.transparency == "channel" and albedo.flat_alpha is None:
        message = (
            'the image has transparency, which the game ignores without "alpha"; connect Alpha'
            " in Blender and export again, or save the image as RGB"
        )
        fixes = [
            Fix(
                f'Add "alpha", in {mode} mode',
                Set({"mode": mode}, route=("alpha",)),
                on_request=True,
            )
            for mode in ("scissor", "blend")
        ]
        yield Finding(ALPHA_MISMATCH, value_at("maps", "albedo"), message, fixes=fixes)


RULES = (
    ID_WITHOUT_PREFIX,
    UNUSUAL_MAP_NAME,
    MAP_USED_TWICE,
    UNLISTED_MAP,
    OVERRIDDEN_VALUE,
    HEIGHT_NOT_USED,
    ALPHA_MISMATCH,
    NOT_A_NUMBER,
    NOT_A_PNG,
    COLOR_STORED_AS_GRAYSCALE,
    RESOURCE_MISSING,
)
