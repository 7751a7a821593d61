"""The rules for which maps a manifest has, and whether their files are there."""

from __future__ import annotations

import os
from collections.abc import Iterator

from matls.core.findings import (
    ERROR,
    WARNING,
    Finding,
    Fix,
    Related,
    Remove,
    Set,
    change_to,
    key_at,
    value_at,
)
from matls.core.spelling import did_you_mean
from matls.core.text import listed, quoted
from matls.formats.dyingstar import locations, reading
from matls.formats.dyingstar.examples import CUT_OUT, GREY, colour, mapped, material, rule
from matls.formats.dyingstar.namespaces import MAP_FILES
from matls.formats.dyingstar.reading import Manifest
from matls.workspace.file import File

_SCISSOR: dict[str, object] = {"alpha": {"mode": "scissor"}}

PACKED_MAP_CONFLICT = rule(
    "packed-map-conflict",
    ERROR,
    "An `orm` map holds occlusion, roughness and metalness, so none of them may also stand alone.",
    bad=mapped(orm=colour(), roughness=GREY),
    good=mapped(orm=colour()),
)
BASE_COLOR_MISSING = rule(
    "base-color-missing",
    ERROR,
    "A material needs an `albedo` map, an `albedo_color`, or both.",
    bad=material(albedo_color=None),
    good=material(),
)
ALPHA_NEEDS_ALBEDO = rule(
    "alpha-needs-albedo",
    ERROR,
    "`alpha` takes transparency from the albedo map's alpha channel, so there must be such a map.",
    bad=mapped(_SCISSOR),
    good=mapped(_SCISSOR, albedo=CUT_OUT),
)
OPACITY_NOT_PACKED = rule(
    "opacity-not-packed",
    WARNING,
    """The game ignores an `opacity` map. The Blender add-on packs it into the albedo's alpha
    channel on export. It is an error if there is no albedo map to pack it into.""",
    bad=mapped(albedo=colour(), opacity=GREY),
    good=mapped(_SCISSOR, albedo=CUT_OUT),
)
MAP_MISSING = rule(
    "map-missing",
    ERROR,
    """A hosted material's map is not in its folder. Letter case counts on every system, because it
    does on Linux.""",
    bad=material(maps={"albedo": "tex_metal_plate_albedo.png"}),
    good=mapped(albedo=colour()),
)


def check_roles(manifest: Manifest, file: File) -> Iterator[Finding]:
    maps = reading.roles(manifest)
    if maps is None:
        return
    apart = [role for role in ("ao", "roughness", "metallic") if role in maps]
    if apart and "orm" in maps:
        message = (
            f"orm already holds what {listed(apart, 'and')} would give; in Blender, use either the"
            " packed map or separate ones"
        )
        related = [Related("the separate map", key_at("maps", role)) for role in apart]
        fix = Fix('Remove "orm"', Remove(), on_request=True)
        place = key_at("maps", "orm")
        yield Finding(PACKED_MAP_CONFLICT, place, message, related=related, fixes=[fix])
    if "albedo" not in maps and "albedo_color" not in manifest:
        message = (
            'there is no base colour; want an "albedo" map or an "albedo_color". Set Base Color in'
            " Blender and export again"
        )
        white = Set([1, 1, 1], route=("albedo_color",))
        spare = unlisted(manifest, file) if reading.is_hosted(manifest) else ()
        fixes = [fix for name in spare for fix in listing(manifest, file, name, only="albedo")]
        fixes.append(Fix('Add a white "albedo_color"', white, on_request=True))
        yield Finding(BASE_COLOR_MISSING, value_at("maps"), message, fixes=fixes)
    if "albedo" not in maps and "alpha" in manifest:
        message = (
            "transparency comes from the albedo map's alpha, and there is no albedo map; connect"
            " an image to Base Color in Blender and export again"
        )
        fix = Fix('Remove "alpha"', Remove())
        yield Finding(ALPHA_NEEDS_ALBEDO, key_at("alpha"), message, fixes=[fix])
    if "opacity" in maps:
        cure = "export again from Blender, which packs it into the albedo's alpha"
        if "albedo" not in maps:
            cure = f"connect an image to Base Color, then {cure}"
        yield Finding(
            OPACITY_NOT_PACKED,
            key_at("maps", "opacity"),
            f"the game ignores an opacity map; {cure}",
            severity=WARNING if "albedo" in maps else ERROR,
        )


def locate(manifest: Manifest, file: File) -> tuple[dict[str, str], list[Finding]]:
    """The path of each role's file, and a finding for each that has none."""
    paths, missing, spare = {}, [], None
    for role, name in reading.map_names(manifest).items():
        if path := locations.file_in(file.workspace, file.folder, name):
            paths[role] = path
        else:
            spare = unlisted(manifest, file) if spare is None else spare
            missing.append(_missing(role, name, spare, file))
    return paths, missing


def unlisted(manifest: Manifest, file: File) -> list[str]:
    """The PNG files of the folder that no role names."""
    names = set(reading.map_names(manifest).values())
    return [name for name in MAP_FILES.names(file) if name not in names]


def listing(manifest: Manifest, file: File, name: str, only: str | None = None) -> list[Fix]:
    """The fix that lists an image, if its name tells a role that is free."""
    from matls.formats.dyingstar.draft import free_role

    role = free_role(file, name, reading.roles(manifest) or {})
    if role is None or only not in (None, role):
        return []
    return [Fix(f"List {quoted(name)} as the {role} map", Set(name, route=("maps", role)))]


def _missing(role: str, name: str, spare: list[str], file: File) -> Finding:
    guess = locations.other_case(file.workspace, file.folder, name)
    renaming = locations.renaming(file.folder, guess, name)
    if guess:
        message = (
            f"the file is called {quoted(guess)}, which differs only in letter case and is not"
            f" found on Linux; rename the file to {quoted(name)}, or export from Blender again"
        )
        guess = guess if guess.islower() else None
    elif name in file.workspace.listing(file.folder).files:
        is_link = os.path.islink(os.path.join(file.folder, name))
        what = "a link that leads to no file" if is_link else "a pipe or a device, not a file"
        message = f"{quoted(name)} is {what}; export the material from Blender again"
    else:
        guess = file.nearest(name, spare)
        hint = did_you_mean(guess, name) or "; add it, or export the material from Blender again"
        message = f"there is no file {quoted(name)} beside the manifest{hint}"
    fixes = [change_to(guess)] if guess else []
    return Finding(MAP_MISSING, value_at("maps", role), message, fixes=fixes + renaming)
