"""The rules of a material as a whole: its shader, its maps, and what cannot stand together."""

from __future__ import annotations

import re
from collections.abc import Generator, Iterator

from matls.core.findings import Finding, Related, change_key_to, key_at, value_at
from matls.core.spelling import did_you_mean
from matls.core.text import listed, quoted
from matls.formats.base.checks import checks
from matls.formats.nacatamalon import knobs
from matls.formats.nacatamalon.game.model import Material, document_of, knob_types
from matls.formats.nacatamalon.scene import assets, code, looks, uniforms
from matls.formats.nacatamalon.scene.interfaces import Interface
from matls.formats.nacatamalon.scene.policy import ignored
from matls.formats.nacatamalon.scene.programs import Program, program_of, texts_of
from matls.formats.nacatamalon.scene.rules import MAP_NOT_GIVEN, MATERIAL_CONFLICT, WRONG_FAMILY
from matls.formats.nacatamalon.scene.surfaces import FROM_MODEL, is_from_model
from matls.formats.nacatamalon.shader import inline
from matls.syntax.values import Value, text_of
from matls.workspace.file import File

_WEARERS = {"sprite2d": "sprites, text and tile maps", "mesh3d": "meshes", "post": "chains"}


@checks()
def material_faults(root: Value, file: File) -> Iterator[Finding]:
    document = document_of(file)
    for route in document.nameless_layers:
        finding = ignored(route, 'a layer\'s material counts only if the layer has a "name"')
        finding.fixes = ()
        yield finding
    for material in document.materials:
        yield from _faults(file, material)


def wrong_family(program: Program, interface: Interface, place: str, *route: str | int) -> Finding:
    message = (
        f"{program.title} is a {interface.family} shader, for {_WEARERS[interface.family]};"
        f" {_WEARERS[place]} take {place}"
    )
    related = [Related("the shader", path=program.path)]
    return Finding(WRONG_FAMILY, value_at(*route), message, related=related)


def _faults(file: File, material: Material) -> Iterator[Finding]:
    is_mesh = material.family == "mesh3d"
    has_model = is_mesh and is_from_model(file, material.holder)
    for route, key in material.textures():
        if not (has_model and route[0] in FROM_MODEL):
            yield from assets.key_faults(file, "texture", key, (*material.route, *route))
    if material.effect:
        yield from assets.key_faults(file, "shader", material.effect, (*material.route, "effect"))
    yield from _ignored_code(material)
    maps = None if has_model else (yield from _kept_maps(material))
    conflicts = list(_conflicts(material, maps or {})) if is_mesh else []
    yield from conflicts
    if is_mesh:
        if material.effect and type(material.value.get("uvTransform")) is dict:
            message = 'cannot stand beside "effect"; move the picture in the shader'
            yield Finding(MATERIAL_CONFLICT, key_at(*material.route, "uvTransform"), message)
        if material.holder.get("uniforms"):
            why = 'a mesh takes values only from its material\'s "uniforms"'
            yield ignored((*material.route[:-1], "uniforms"), why)
    program = program_of(file, material)
    if (interface := program.interface) and interface.is_sound:
        if interface.family != material.family:
            yield wrong_family(program, interface, material.family, *material.route, "effect")
        elif not conflicts:
            yield from _program_faults(file, material, program, interface, maps)


def _program_faults(
    file: File,
    material: Material,
    program: Program,
    interface: Interface,
    maps: dict[str, str] | None,
) -> Iterator[Finding]:
    yield from uniforms.knob_faults(file, material, program, interface)
    yield from uniforms.unmet_needs(file, material, program, "effect")
    if material.family != "mesh3d" and (given := knob_types(material.holder)):
        yield from uniforms.per_object_faults(file, material, program, interface, given)
    if maps is not None and (maps or interface.maps):
        yield from _map_faults(file, material, program, interface, maps)
    if program.texts:
        own = uniforms.own_knobs(material, interface)
        provided = knobs.ENGINE_MEMBERS[material.family]
        # A knob that is read but badly named has its finding, and the code would only echo it.
        if interface.reads.isdisjoint(material.knobs.keys() - own.keys() - provided.keys()):
            read = {name: own[name] for name in interface.reads & own.keys()}
            yield from code.code_faults(file, material, program.texts, read)


def _ignored_code(material: Material) -> Iterator[Finding]:
    for key, hook in inline.HOOK_OF.items():
        if material.value.get(key) and text_of(material.value[key]).strip():
            if hook == "vertex" and material.family != "mesh3d":
                yield ignored((*material.route, key), "only a mesh has a vertex hook")
            elif material.effect:
                yield ignored((*material.route, key), 'the file of "effect" wins over code here')


def _kept_maps(material: Material) -> Generator[Finding, None, dict[str, str]]:
    written = material.value.get("maps")
    if type(written) is not dict:
        return {}
    usable = material.usable_maps()
    for name in written:
        if written[name] is not None and not re.fullmatch(knobs.MAP_NAME, name):
            finding = ignored((*material.route, "maps", name), knobs.MAP_NAME_RULE)
            if (tidy := knobs.tidy_map_name(name)) and tidy not in written:
                finding.fixes = [change_key_to(tidy), *finding.fixes]
            yield finding
    for name in list(usable)[knobs.MOST_MAPS :]:
        del usable[name]
        yield ignored(
            (*material.route, "maps", name), f"a material has at most {knobs.MOST_MAPS} maps"
        )
    return usable


def _conflicts(material: Material, maps: dict[str, str]) -> Iterator[Finding]:
    """Those for which the engine does not build the material at all."""

    def conflict(key: str, message: str) -> Finding:
        return Finding(MATERIAL_CONFLICT, key_at(*material.route, key), message)

    colour_hooks = (
        ["effect"] if material.effect else [key for key, _ in texts_of(material) if "frag" in key]
    )
    blamed = None
    if colour_hooks:
        slots = [slot for slot in ("lighting", "steps") if looks.looks_in(material, slot)]
        blamed = next(iter(slots), "reflection" if material.part("reflection") else None)
    if blamed:
        yield conflict(
            blamed, f"cannot stand beside {quoted(colour_hooks[0])}: each of them makes the colour"
        )
    taken = dict(maps)
    for key in ("normalMap", "reflection"):
        texture = material.part(key)
        if not texture or key == blamed:
            continue
        if key == "normalMap" and material.effect:
            yield conflict(key, 'cannot stand beside "effect"; it can beside "fragment"')
        elif key in taken and (key == "normalMap" or taken[key] != texture):
            yield conflict(
                key, f'brings a map called {quoted(key)}, and "maps" has one of that name'
            )
        elif key not in taken and len(taken) == knobs.MOST_MAPS:
            others = listed(map(quoted, taken), "and")
            yield conflict(
                key, f"needs a map of its own, but {others} take all {knobs.MOST_MAPS} places"
            )
            return
        else:
            taken[key] = texture


def _map_faults(
    file: File, material: Material, program: Program, interface: Interface, maps: dict[str, str]
) -> Iterator[Finding]:
    brought = [key for key in ("normalMap", "reflection") if material.part(key)]
    lacking = [name for name in interface.maps if name not in maps and name not in brought]
    if lacking:
        key = (
            file.workspace.memo(inline.needs_of, program.texts).maps[lacking[0]]
            if program.texts
            else "effect"
        )
        names = f"the map{'s' * (len(lacking) > 1)} {listed(map(quoted, lacking), 'and')}"
        message = f'{program.title} reads {names}, which "maps" does not give, and so gets white'
        yield Finding(MAP_NOT_GIVEN, key_at(*material.route, key), message)
    for name in maps:
        if name not in interface.maps and name not in brought:
            guess = file.nearest(name, lacking)
            why = (
                f"{program.title} never reads this map"
                if program.title
                else "there is no shader to read it"
            )
            finding = ignored((*material.route, "maps", name), why + did_you_mean(guess))
            finding.fixes = [*([change_key_to(guess)] if guess else []), *finding.fixes]
            yield finding
