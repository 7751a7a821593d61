"""The rules of `uniforms`: the values that set a program's knobs, or add to them."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping

from matls.core.findings import (
    Finding,
    Fix,
    Related,
    Route,
    Set,
    change_key_to,
    key_at,
    remove_named,
    value_at,
)
from matls.core.spelling import did_you_mean
from matls.core.text import counted, listed
from matls.formats.nacatamalon import knobs
from matls.formats.nacatamalon.game.model import Entry, Material
from matls.formats.nacatamalon.scene.interfaces import Interface, added_elsewhere
from matls.formats.nacatamalon.scene.programs import Program
from matls.formats.nacatamalon.scene.rules import KNOB_COUNT, UNKNOWN_KNOB
from matls.formats.nacatamalon.shader.names import UNDECLARED_KNOB
from matls.syntax.values import Value
from matls.workspace.file import File

_MOST_LISTED = 8


def unknown_knob(
    file: File, route: Route, why: str, known: Collection[str], given: Collection[str]
) -> Finding:
    name = str(route[-1])
    guess = file.nearest(name, [each for each in known if each not in given])
    hint = did_you_mean(guess)
    if not hint and 0 < len(known) <= _MOST_LISTED:
        hint = f"; it has {listed(known, 'and')}"
    fixes = [change_key_to(guess)] if guess else []
    return Finding(UNKNOWN_KNOB, key_at(*route), why + hint, fixes=[*fixes, remove_named(name)])


def wrong_count(
    route: Route,
    value: Value,
    type: str,
    program: Program,
    short: str,
    long: str = "the engine cuts the rest",
) -> Finding:
    """`short` and `long` say what becomes of a value with too few numbers, and too many."""
    numbers, wanted = value if isinstance(value, list) else [value], knobs.TYPES[type]
    outcome = short if len(numbers) < wanted else long
    message = (
        f"has {counted(len(numbers), 'number')}, but in {program.title} it is {type}, which takes"
        f" {wanted}; {outcome}"
    )
    fitted = (numbers + numbers[-1:] * wanted)[:wanted]
    fix = Fix(f"Give it {counted(wanted, 'number')}", Set(fitted if wanted > 1 else fitted[0]))
    related = [Related("the shader", path=program.path)] if program.path else []
    return Finding(KNOB_COUNT, value_at(*route), message, fixes=[fix], related=related)


def own_knobs(user: Material | Entry, interface: Interface) -> dict[str, str]:
    """The type of each knob in the user's struct: the program's, then the sound ones it adds."""
    types = {name: each.type for name, each in interface.knobs.items()}
    for name, type in user.knobs.items():
        if name not in types and not knobs.name_fault(
            user.family, name, with_glsl=interface.has_glsl
        ):
            types[name] = type
    return types


def knob_faults(
    file: File, user: Material | Entry, program: Program, interface: Interface
) -> Iterator[Finding]:
    added = []
    for name, type in user.knobs.items():
        if knob := interface.knobs.get(name):
            if knob.type != type:
                route, value = (*user.route, "uniforms", name), user.value["uniforms"][name]
                yield wrong_count(route, value, knob.type, program, "the rest is 0")
        else:
            added.append(name)
    if added:
        yield from _added_faults(file, user, program, interface, added)


def _added_faults(
    file: File, user: Material | Entry, program: Program, interface: Interface, added: list[str]
) -> Iterator[Finding]:
    types = own_knobs(user, interface)
    places, overflowed = knobs.layout(user.family, types), False
    for name in added:
        route = (*user.route, "uniforms", name)
        is_kept_back = user.family == "mesh3d" and name in knobs.KEPT_ON_MODELS
        if not (program.title or is_kept_back):
            yield unknown_knob(
                file, route, "the material has no shader or look to read this knob", (), ()
            )
        elif name not in types:
            reason = knobs.name_fault(user.family, name, with_glsl=interface.has_glsl)
            finding = knobs.bad_name(name, key_at(*route), reason or "")
            finding.fixes = [remove_named(name)]
            yield finding
        elif places[name].stop > knobs.MOST_BYTES and not overflowed:
            overflowed = True
            yield knobs.overflow(name, key_at(*route), places)
        elif name not in interface.reads and not knobs.bends_normals(
            user.family, [name], interface.maps
        ):
            known = [
                *interface.knobs,
                *sorted(interface.reads - places.keys() - interface.knobs.keys()),
            ]
            yield unknown_knob(
                file, route, f"{program.title} never reads this knob", known, user.knobs
            )


def unmet_needs(
    file: File, user: Material | Entry, program: Program, key: str
) -> Iterator[Finding]:
    """A knob that no user adds is the shader's fault, and is reported there."""
    needed = file.workspace.memo(added_elsewhere, program.path) if program.path else None
    if needed and (
        lacking := needed - user.knobs.keys() - knobs.ENGINE_MEMBERS[user.family].keys()
    ):
        names = listed((f"mu.{name}" for name in sorted(lacking)), "and")
        message = f'{program.title} reads {names} but has no such knob; add it to "uniforms" here'
        related = [Related("the shader", path=program.path)]
        yield Finding(UNDECLARED_KNOB, value_at(*user.route, key), message, related=related)


def per_object_faults(
    file: File, material: Material, program: Program, interface: Interface, given: Mapping[str, str]
) -> Iterator[Finding]:
    """The values beside a material, which never add a knob."""
    own = own_knobs(material, interface) if program.title else {}
    for name, type in given.items():
        route = (*material.route[:-1], "uniforms", name)
        engines = knobs.ENGINE_MEMBERS[material.family].get(name) if program.title else None
        wanted = own.get(name) or (engines and engines.type)
        if not wanted and program.title and name in interface.reads:
            why = 'a value here cannot add a knob; set it in the material\'s own "uniforms" too'
            yield unknown_knob(file, route, why, (), ())
        elif not wanted:
            why = (
                f"{program.title} has no such knob"
                if program.title
                else "there is no shader to read this knob"
            )
            known = [each for each in own if each in interface.knobs or each in interface.reads]
            yield unknown_knob(file, route, why, known, given)
        elif wanted != type:
            value = material.holder["uniforms"][name]
            yield wrong_count(
                route, value, wanted, program, "the rest stays as the material has it"
            )
