"""The keys of a material that the engine passes over."""

from __future__ import annotations

import re
from collections.abc import Collection

from matls.core.findings import (
    WARNING,
    Finding,
    Fix,
    Rule,
    Set,
    change_key_to,
    key_at,
    remove_named,
)
from matls.core.spelling import did_you_mean
from matls.formats.ldk.examples import material
from matls.formats.ldk.fields import KEYS, TEXTURE_SLOTS
from matls.formats.ldk.policy import TmlNode
from matls.shapes import rules
from matls.workspace.file import File

PREFIX = "material_"

IGNORED_KEY = Rule(
    "ignored-key",
    WARNING,
    """The engine knows the key but does not use it here: this material's type does not read it, a
    cutoff needs alpha mode 1, a region needs an atlas, or an atlas replaces the slot's image. In a
    scene, `material_asset` and `materials` win over the keys beside them, and those need a
    `material_type`.""",
    bad=material(3, "material_emission: 2"),
    good=material(4, "material_emission: 2"),
    format="ldk",
)
KEY_WITHOUT_VALUE = Rule(
    "key-without-value",
    WARNING,
    """A key with nothing after its colon opens a node, and the engine never looks at a material's
    nodes. `#` starts a comment, so a colour written `#ff8800` is no value.""",
    bad=material(4, "material_color: #ff8800"),
    good=material(4, "material_color: 0xff8800ff"),
    format="ldk",
)

# What other engines call things, and what each key is called when its prefix is left off.
_BY_SHORT_NAME = {
    **{name.removeprefix(PREFIX): name for name in KEYS},
    **{f"texture_{number}": slot.image for number, slot in enumerate(TEXTURE_SLOTS)},
    **{word: name for name, key in KEYS.items() for word in key.mistaken_for},
}
_OTHER_AXIS = str.maketrans("xyuv", "uvxy")


def ignored(key: str, reason: str, *fixes: Fix) -> Finding:
    return Finding(
        IGNORED_KEY, key_at(key), f"ignored: {reason}", fixes=[*fixes, remove_named(key)]
    )


def without_value(key: str, node: TmlNode) -> Finding:
    cause = "the lines below it make it a node" if node[key] else "it has no value"
    hint = "" if node[key] else ' ("#" starts a comment)'
    message = f"ignored: {cause}{hint}; want a value after the colon"
    return Finding(KEY_WITHOUT_VALUE, key_at(key), message, fixes=[remove_named(key)])


def unknown(key: str | int, node: TmlNode, file: File, more: Collection[str] = ()) -> Finding:
    """`more` are the keys that the node takes besides a material's."""
    if isinstance(key, int):
        message = 'ignored: a material has no list; write its keys without "-"'
        return Finding(rules.UNKNOWN_FIELD, key_at(key), message, severity=WARNING)
    guess, fixes = meant_key(key, file, more), [remove_named(key)]
    message = "unknown key, which the engine ignores"
    if re.match(r"material_texture_(?:[89]|[1-9]\d+)(?:_|$)", key):
        message += f"; the slots are 0 to {len(TEXTURE_SLOTS) - 1}"
    elif guess is not None:
        message += did_you_mean(guess)
        if guess not in node:
            fixes.insert(0, change_key_to(guess))
    return Finding(rules.UNKNOWN_FIELD, key_at(key), message, fixes=fixes, severity=WARNING)


def meant_key(key: str, file: File, more: Collection[str] = ()) -> str | None:
    """Compared without their prefix, which would make any two keys look alike."""
    short = key.lower().removeprefix(PREFIX)
    known = {**_BY_SHORT_NAME, **{name.removeprefix(PREFIX): name for name in more}}
    for spelling in (short, short[:-1] + short[-1:].translate(_OTHER_AXIS)):
        if spelling in known:
            return known[spelling]
    if short == key.lower() and (prefix := short.partition("_")[0]) != short:
        short = short[len(prefix) + 1 :] if file.nearest(prefix, ["material"]) else short
    nearest = short if short in known else file.nearest(short, known)
    return known[nearest] if nearest else None


def setting(key: str, value: int) -> Fix:
    return Fix(f"Set {key} to {value}", Set(value, key))
