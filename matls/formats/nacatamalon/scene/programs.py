"""What draws a material or a chain entry: a file, code of its own, looks, or a built-in effect."""

from __future__ import annotations

import os
from functools import cache, lru_cache
from typing import NamedTuple

from matls.core.text import quoted
from matls.formats.nacatamalon.game import index, paths
from matls.formats.nacatamalon.game.folders import project_of
from matls.formats.nacatamalon.game.model import (
    Entry,
    Material,
    asset_among,
    document_of,
    knob_type,
)
from matls.formats.nacatamalon.scene import looks
from matls.formats.nacatamalon.scene.builtins import BUILTINS, RENAMED
from matls.formats.nacatamalon.scene.interfaces import Interface, Knob, interface_of
from matls.formats.nacatamalon.shader import inline
from matls.syntax.values import UNKNOWN, text_of
from matls.workspace.file import File

# The knobs that each of these parts of a material brings, beside a map of its own name.
_PART_KNOBS = {
    "normalMap": {"normalStrength": Knob("f32", "1", "How deep the relief is.")},
    "reflection": {
        "reflectionFront": Knob("f32", "0.04", "How much is reflected head-on."),
        "reflectionEdge": Knob("f32", "1", "How much is reflected at the rim."),
        "reflectionMetal": Knob("f32", "0", "How far the surface tints the reflection."),
    },
}
_MAKERS = ("effect", *inline.HOOK_OF, *_PART_KNOBS, "lighting", "steps")


class Program(NamedTuple):
    """`interface` is None if it is not known: a key is missing, or the file cannot be read.

    `title` names it in a message, and is empty for the engine's plain look.
    """

    title: str
    interface: Interface | None
    path: str | None = None
    texts: inline.Texts = ()


_UNKNOWN = Program("the shader", None)
_PLAIN = {family: Program("", Interface(family, {})) for family in ("sprite2d", "mesh3d")}


def declaration_of(file: File, type: str, name: str) -> index.Declaration | None:
    """The asset that a material's word finds: the scene's own, or else another scene's."""
    if own := asset_among(document_of(file).keys, type, name):
        return index.declared(file.workspace, own, file.path)
    return file.workspace.memo(index.declaration_in_game, project_of(file), type, name, file.path)


def texts_of(material: Material) -> inline.Texts:
    """The code that the engine takes, if there is no `effect`."""
    keys = (
        key
        for key, hook in inline.HOOK_OF.items()
        if hook == "effect" or material.family == "mesh3d"
    )
    return tuple((key, text) for key in keys if (text := text_of(material.value.get(key))).strip())


def program_of(file: File, user: Material | Entry) -> Program:
    if isinstance(user, Entry):
        if user.builtin:
            return _builtin(RENAMED.get(user.builtin, user.builtin))
        return _of_file(
            file, user.effect and paths.file_at(file.workspace, file.folder, user.effect)
        )
    if user.effect:
        known = file.derived(_programs_by_key)
        if user.effect not in known:
            found = declaration_of(file, "shader", user.effect)
            known[user.effect] = _of_file(file, found.file if found else None)
        return known[user.effect]
    program = _of_parts(file, user)
    # A misspelt key may have been meant to bring a shader, whose knobs would then be in use.
    is_meant = not program.title and any(user.value.get(key) is UNKNOWN for key in _MAKERS)
    return _UNKNOWN if is_meant else program


def _programs_by_key(file: File) -> dict[str, Program]:
    return {}


def _of_file(file: File, path: str | None) -> Program:
    if not path:
        return _UNKNOWN
    return Program(quoted(os.path.basename(path)), file.workspace.memo(interface_of, path), path)


@lru_cache(maxsize=64)
def _builtin(name: str) -> Program:
    if name not in BUILTINS:
        return _UNKNOWN
    defaults = BUILTINS[name].defaults
    knobs = {key: _knob(numbers) for key, numbers in defaults.items()}
    return Program(quoted(name), Interface("post", knobs))


@cache
def _knob(numbers: str, doc: str = "") -> Knob:
    count = numbers.count(",") + 1
    return Knob(str(knob_type([0] * count if count > 1 else 0)), numbers.strip("[]"), doc)


def _of_parts(file: File, material: Material) -> Program:
    names = (*looks.looks_in(material, "lighting"), *looks.looks_in(material, "steps"))
    parts, texts = [key for key in _PART_KNOBS if material.part(key)], texts_of(material)
    if not (names or parts or texts):
        return _PLAIN[material.family]
    knobs = {name: _knob(each.default or "", each.doc) for name, each in looks.look_knobs(names)}
    for key in parts:
        knobs |= _PART_KNOBS[key]
    needs = file.workspace.memo(inline.needs_of, texts) if texts else inline.Needs(frozenset(), {})
    has_glsl = not texts or any(key.endswith("Glsl") for key, _ in texts)
    interface = Interface(material.family, knobs, needs.knobs, tuple(needs.maps), has_glsl)
    return Program("the material's code" if texts else "the material", interface, None, texts)
