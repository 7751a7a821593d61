"""Keys that match whatever their letter case, as Go's JSON decoder reads them.

It decodes each spelling in turn into the one field, so all must decode, and what the later one
leaves out stays as the earlier one set it.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial, reduce
from typing import TYPE_CHECKING

from matls.core.findings import Finding, change_key_to, key_at
from matls.core.text import quoted
from matls.shapes import rules
from matls.shapes.base import Shape
from matls.shapes.scalars import Text
from matls.syntax.tree import Written
from matls.syntax.values import UNKNOWN, Value
from matls.workspace.file import File

if TYPE_CHECKING:
    from matls.shapes.policy import ValuePolicy
    from matls.shapes.records import Field

# Of a list that is refused anyway.
_MOST_DECODED = 1000


def folded(key: str) -> str:
    return key.lower().replace("\u017f", "s")


def decoding_faults(policy: ValuePolicy, shape: Shape, value: Value, file: File) -> list[Finding]:
    """Only wrong types and unknown keys, for a value that is not otherwise judged."""
    if not policy.types_come_first or value is None or value is UNKNOWN:
        return []
    shape = getattr(shape, "checked_as", shape)
    if type(value) is not type(shape.blank) or not isinstance(value, list | dict):
        faults = policy.check_of(shape)(value, file) or ()
        return [each for each in faults if each.rule is rules.WRONG_TYPE]
    found = []
    for step in value if isinstance(value, dict) else range(min(len(value), _MOST_DECODED)):
        field = shape.every_field.get(folded(str(step)))
        if child := field.shape if field else shape.child(step):
            found += [
                each.below(step) for each in decoding_faults(policy, child, value[step], file)
            ]
        elif shape.every_field and not shape.partial:
            found += filter(None, [policy.unknown_field(str(step), None, shape.every_field)])
    return found


def fold_keys(
    value: dict[str, Value], fields: Mapping[str, Field], file: File, policy: ValuePolicy
) -> list[Finding]:
    """Move values from keys in the wrong case to the right ones."""
    if not policy.folds_keys:
        return []
    spellings: dict[str, list[str]] = {}
    for key in value:
        name = folded(key)
        if name in fields:
            spellings.setdefault(name, []).append(key)
    found = []
    for name, keys in spellings.items():
        if keys != [name]:
            found += _fold(value, fields[name], keys, file, policy)
    return found


def _fold(
    value: dict[str, Value], field: Field, keys: list[str], file: File, policy: ValuePolicy
) -> list[Finding]:
    name, found = field.name, []
    items = {key: value.pop(key) for key in keys}
    keeps = policy.survives_null(field)
    winner = next((key for key in reversed(keys) if items[key] is not None or not keeps), keys[-1])
    decoded = []
    # An earlier header is only a string, whatever it says.
    shape = Text() if name == policy.header else field.shape
    for key, item in items.items():
        if key != name:
            found.append(_wrong_case(key, name, is_alone=len(keys) == 1))
        if key != winner and (faults := decoding_faults(policy, shape, item, file)):
            found += [each.below(Written(key)) for each in faults]
        elif item is not None or not keeps:
            decoded.append(item)
    item = reduce(partial(_merged, policy, field.shape), decoded, None)
    # The engine sees a zero value as present only under the key's exact spelling.
    is_zero = item is None or item == "" or (field.zero_counts and type(item) is int and not item)
    if name in keys or not is_zero or (item == "" and not policy.is_absent(item, field.shape)):
        value[name] = item
    if file.document:
        file.document.note_spelling(value, name, winner)
    return found


def _wrong_case(key: str, name: str, *, is_alone: bool) -> Finding:
    message = (
        f"write this key as {quoted(name)}: the engine takes any letter case,"
        " but its schema and editor tools do not"
    )
    fixes = [change_key_to(name, safe=True)] if is_alone else []
    return Finding(rules.KEY_CASE, key_at(Written(key)), message, fixes=fixes)


def _merged(policy: ValuePolicy, shape: Shape, earlier: Value, later: Value) -> Value:
    """`later`, filled in. It stays the same object, by which its place in the text is known."""
    shape = getattr(shape, "checked_as", shape)
    if type(earlier) is type(later) is list and (item := shape.child(0)):
        for index, (old, new) in enumerate(zip(earlier, later, strict=False)):
            later[index] = old if new is None else _merged(policy, item, old, new)
    elif type(earlier) is type(later) is dict:
        members = earlier | later
        for key in earlier.keys() & later.keys():
            if field := shape.every_field.get(folded(key)):
                is_kept = later[key] is None and policy.survives_null(field)
                members[key] = (
                    earlier[key]
                    if is_kept
                    else _merged(policy, field.shape, earlier[key], later[key])
                )
        # The later keys must stay last, for they win over other spellings.
        order = [*(key for key in earlier if key not in later), *later]
        later.clear()
        later.update((key, members[key]) for key in order)
    return later
