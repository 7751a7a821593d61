"""The rules of a chain of post effects, in a project or in a `filter`."""

from __future__ import annotations

from collections.abc import Iterator

from matls.core.findings import (
    Finding,
    Related,
    change_to,
    key_at,
    remove_named,
    value_at,
)
from matls.core.spelling import did_you_mean
from matls.core.text import quoted
from matls.formats.base.checks import checks
from matls.formats.nacatamalon import knobs
from matls.formats.nacatamalon.game import scripts
from matls.formats.nacatamalon.game.model import Entry, document_of
from matls.formats.nacatamalon.scene import assets, uniforms
from matls.formats.nacatamalon.scene.builtins import BUILTINS, RENAMED, builtin_named
from matls.formats.nacatamalon.scene.materials import wrong_family
from matls.formats.nacatamalon.scene.policy import IGNORED, ignored, old_key, tolerated
from matls.formats.nacatamalon.scene.programs import program_of
from matls.formats.nacatamalon.scene.rules import (
    OLD_NAME,
    REPEATED_OVERLAY,
    UNKNOWN_EFFECT,
    WRONG_FAMILY,
)
from matls.shapes import rules
from matls.shapes.policy import shown
from matls.syntax.values import Faulty, Value
from matls.workspace.file import File


@checks()
def chain_faults(root: Value, file: File) -> Iterator[Finding]:
    for chain in document_of(file).chains:
        overlays = [entry for entry in chain if entry.is_overlay]
        for entry in overlays[1:]:
            related = [Related("the first one", key_at(*overlays[0].route, "overlay"))]
            message = "the chain already has its place for overlays"
            yield Finding(
                REPEATED_OVERLAY, key_at(*entry.route, "overlay"), message, related=related
            )
        for entry in chain:
            yield from _entry_faults(file, entry)


def _entry_faults(file: File, entry: Entry) -> Iterator[Finding]:
    winner = "overlay" if entry.is_overlay else "builtin" if entry.builtin else entry.effect_key
    for key in ("builtin", "effect", "shader"):
        if key != winner and entry.text(key):
            yield ignored((*entry.route, key), f"{quoted(winner)} wins over it")
    if entry.builtin or entry.effect:
        if entry.text("palette") and entry.text("lut"):
            yield ignored((*entry.route, "lut"), '"palette" wins over it')
        yield from _builtin_faults(file, entry) if entry.builtin else _file_faults(file, entry)
    elif not entry.is_overlay and not any(
        isinstance(each, Faulty) for each in entry.value.values()
    ):
        yield ignored(entry.route, 'an entry needs a "builtin", an "effect" or "overlay": true')


def _builtin_faults(file: File, entry: Entry) -> Iterator[Finding]:
    name, where = entry.builtin, value_at(*entry.route, "builtin")
    builtin, program = builtin_named(name), program_of(file, entry)
    if builtin is None or program.interface is None:
        if not scripts.may_define(file, name):
            guess = file.nearest(name, BUILTINS)
            message = f"the engine has no effect {quoted(name)}{did_you_mean(guess)}"
            yield Finding(UNKNOWN_EFFECT, where, message, fixes=[change_to(guess)] if guess else [])
        return
    if new := RENAMED.get(name):
        yield Finding(
            OLD_NAME,
            where,
            f"this effect is now called {quoted(new)}",
            fixes=[change_to(new, safe=True)],
        )
    yield from _option_faults(entry, program.title, has_glyphs=name == "ascii")
    for key, type in entry.knobs.items():
        route, values = (*entry.route, "uniforms", key), entry.value["uniforms"]
        knob = program.interface.knobs.get(builtin.renamed.get(key, key))
        if knob is None:
            why = f"{program.title} has no such knob"
            yield uniforms.unknown_knob(file, route, why, builtin.defaults, values)
        elif knob.type != type:
            yield uniforms.wrong_count(route, values[key], knob.type, program, IGNORED, IGNORED)
        elif key in builtin.renamed:
            caveat = ", and is in radians, not degrees" * (key == "angle")
            yield old_key(route, builtin.renamed[key], values, caveat)


def _option_faults(entry: Entry, title: str, *, has_glyphs: bool = False) -> Iterator[Finding]:
    options = entry.value.get("options")
    for key, value in options.items() if type(options) is dict else ():
        route = (*entry.route, "options", key)
        if value is not None and not (has_glyphs and key == "glyphs"):
            message = f"{title} has " + ('only the option "glyphs"' if has_glyphs else "no options")
            fixes = [remove_named(key)]
            yield Finding(rules.UNKNOWN_FIELD, key_at(*route), message, fixes=fixes)
        elif value is not None and type(value) is not str:
            yield tolerated(
                Finding(rules.WRONG_TYPE, value_at(*route), f"found {shown(value)}; want a string")
            )


def _file_faults(file: File, entry: Entry) -> Iterator[Finding]:
    route, program = (*entry.route, entry.effect_key), program_of(file, entry)
    if entry.effect_key != "effect":
        yield old_key(route, "effect", entry.value)
    yield from _option_faults(entry, "a shader file")
    yield from filter(None, [assets.path_fault(file, "shader", entry.effect, route)])
    interface = program.interface
    if interface is None or not interface.is_sound:
        return
    if not knobs.takes("post", interface.family):
        yield wrong_family(program, interface, "post", *route)
    elif interface.not_post:
        message = f"{program.title} cannot be a post effect: {interface.not_post}"
        yield Finding(
            WRONG_FAMILY,
            value_at(*route),
            message,
            related=[Related("the shader", path=program.path)],
        )
    else:
        yield from uniforms.knob_faults(file, entry, program, interface)
        yield from uniforms.unmet_needs(file, entry, program, entry.effect_key)
