"""The shapes of objects with known keys."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from matls.findings import Finding, Place, change_key_to, key_at
from matls.shapes import rules
from matls.shapes.base import Check, Shape, Site
from matls.shapes.containers import absorb
from matls.shapes.scalars import OneOf, Text
from matls.shapes.style import Style
from matls.syntax.tree import Written
from matls.syntax.values import UNKNOWN, Value
from matls.text import quoted
from matls.workspace.file import File

_STRING = Text()


class Field:
    """`default` is shown to the user as it is. `offered` says, of the object so far, whether to
    suggest the key. With `zero_counts`, `null` is the number 0 and not the field left out."""

    def __init__(
        self,
        name: str,
        shape: Shape,
        doc: str,
        *,
        required: bool = False,
        default: str | None = None,
        offered: Callable[[dict[str, Value]], object] | None = None,
        zero_counts: bool = False,
        mistaken_for: Collection[str] = (),
    ) -> None:
        self.name = name
        self.shape = shape
        self.doc = doc
        self.required = required
        self.default = default
        self.offered = offered
        self.zero_counts = zero_counts
        # The names that other tools give this key, which are no near misspellings of it.
        self.mistaken_for = mistaken_for


class Record(Shape):
    """An object. With `partial`, it has more keys than are declared, and those are not judged."""

    def __init__(self, *fields: Field, partial: bool = False) -> None:
        self.declared = {field.name: field for field in fields}
        self.partial = partial
        self.blank = {}
        # For one of `Variants`: the tag, this variant's value of it, and the others' fields.
        self.variant: tuple[str, Value] | None = None
        self.foreign: Mapping[str, Field] = {}

    def compile(self, style: Style) -> Check:
        checks = {name: style.check_of(field.shape) for name, field in self.declared.items()}
        shortcuts = {name: field.shape.shortcut(style) for name, field in self.declared.items()}
        has_only_known = frozenset(checks).issuperset
        required = [name for name, field in self.declared.items() if field.required]

        def check(value: Value, file: File) -> list[Finding] | None:
            if type(value) is not dict:
                return [style.wrong_type(value, self, file)]
            found = None
            if not has_only_known(value):
                found = self._settle_keys(value, file, style)
            for key, item in value.items():
                sort, passes = shortcuts[key]
                if type(item) is sort and passes(item):
                    continue
                if not item:
                    field = self.declared[key]
                    if item is None and field.zero_counts:
                        item = value[key] = 0
                    elif style.is_absent(item, field.shape):
                        value[key] = None
                        if field.required:
                            found = [*(found or ()), style.missing_field(field)]
                        continue
                faults = checks[key](item, file)
                if faults:
                    found = absorb(found, faults, value, key)
            for key in required:
                if key not in value:
                    found = [*(found or ()), style.missing_field(self.declared[key])]
            return found

        return check

    def _settle_keys(self, value: dict[str, Value], file: File, style: Style) -> list[Finding]:
        """Report the keys that are not declared, and take them out of `value`."""
        found = fold_keys(value, {**self.foreign, **self.declared}, file, style)
        for each in found:
            if isinstance(each.where, Place) and folded(str(each.where.route[0])) in self.foreign:
                each.fixes = ()  # Spelt rightly, it would be refused.
        for key in [key for key in value if key not in self.declared]:
            item, finding = value.pop(key), None
            if key in self.foreign and self.variant:
                mistyped = style.type_faults(self.foreign[key].shape, item, file)
                found += [each.below(key) for each in mistyped]
                finding = None if mistyped else style.foreign_field(key, *self.variant)
            elif not self.partial and key not in self.foreign:
                absent = [name for name in self.declared if name not in value]
                meant = (name for name in absent if key.lower() in self.declared[name].mistaken_for)
                guess = next(meant, None) or file.nearest(key, absent)
                if guess is not None and style.typo_stands_in:
                    value[guess] = UNKNOWN
                finding = style.unknown_field(key, guess, self.declared)
            if finding:
                found.append(finding)
        return found

    def describe(self) -> str:
        return "an object"

    def field(self, key: str) -> Field | None:
        return self.declared.get(key)

    def fields(self, site: Site) -> Iterable[Field]:
        present = site.value if isinstance(site.value, dict) else {}
        return [
            each for each in self.declared.values() if not each.offered or each.offered(present)
        ]


def fold_keys(
    value: dict[str, Value], fields: Mapping[str, Field], file: File, style: Style
) -> list[Finding]:
    """Move values from keys in the wrong case to the right ones, as Go's decoder does."""
    if not style.folds_keys:
        return []
    spellings: dict[str, list[str]] = {}
    for key in value:
        name = folded(key)
        if name in fields:
            spellings.setdefault(name, []).append(key)
    found = []
    for name, keys in spellings.items():
        if keys != [name]:
            found += _fold(value, fields[name], keys, file, style)
    return found


def folded(key: str) -> str:
    return key.lower().replace("\u017f", "s")


def _fold(
    value: dict[str, Value], field: Field, keys: list[str], file: File, style: Style
) -> list[Finding]:
    name, found = field.name, []
    items = {key: value.pop(key) for key in keys}
    # A later `null` leaves a string or a boolean as it was, and clears anything else.
    keeps = isinstance(field.shape.blank, str | bool) and name != style.header
    winner = next((key for key in reversed(keys) if items[key] is not None or not keeps), keys[-1])
    for key, item in items.items():
        if key != name:
            message = (
                f"write this key as {quoted(name)}: the engine takes any letter case,"
                " but its schema and editor tools do not"
            )
            fixes = [change_key_to(name, safe=True)]
            place = key_at(Written(key))
            found.append(Finding(rules.KEY_CASE, place, message, fixes=fixes[: len(keys) == 1]))
        if key != winner:
            shape = _STRING if name == style.header else field.shape
            found += [each.below(Written(key)) for each in style.type_faults(shape, item, file)]
    item = items[winner]
    # The engine sees a zero value as present only under the key's exact spelling.
    is_zero = item is None or item == "" or (field.zero_counts and type(item) is int and not item)
    if name in keys or not is_zero or (item == "" and not style.is_absent(item, field.shape)):
        value[name] = item
    if file.document:
        file.document.note_spelling(value, name, winner)
    return found


class Variants(Shape):
    """An object whose `tag` field, a OneOf, decides which further fields it has.

    Without a valid tag, only the tag and the `common` fields are judged.
    """

    def __init__(
        self, tag: Field, common: Sequence[Field], variants: Mapping[Value, Sequence[Field]]
    ) -> None:
        assert isinstance(tag.shape, OneOf)
        self.tag = tag
        self.common = common
        self.blank = {}
        self._tags = tag.shape
        every = {field.name: field for fields in variants.values() for field in fields}
        self.untagged = Record(tag, *common)
        self.untagged.foreign = every
        self.records = {value: Record(tag, *own, *common) for value, own in variants.items()}
        for value, record in self.records.items():
            record.variant = tag.name, value
            record.foreign = {
                name: each for name, each in every.items() if name not in record.declared
            }

    def _record_for(self, value: Value, folds_keys: bool) -> Record:
        if not isinstance(value, dict):
            return self.untagged
        tag = value.get(self.tag.name)
        if folds_keys:
            for key, item in value.items():
                if item is not None and folded(key) == self.tag.name:
                    tag = item
        return self.records[tag] if self._tags.has(tag) else self.untagged

    def compile(self, style: Style) -> Check:
        name = self.tag.name
        # Compiled when first met: a run on one file needs few of them.
        known: dict[Value, tuple[Check, frozenset[str]]] = {}

        def check(value: Value, file: File) -> list[Finding] | None:
            tag = value.get(name) if type(value) is dict else None
            if type(tag) is str and tag in known:
                check_variant, keys = known[tag]
                if keys.issuperset(value):
                    return check_variant(value, file)
            record = self._record_for(value, style.folds_keys)
            if record.variant:
                known[record.variant[1]] = style.check_of(record), frozenset(record.declared)
            return style.check_of(record)(value, file)

        return check

    def describe(self) -> str:
        return f"an object with a {quoted(self.tag.name)}"

    def resolve(self, site: Site) -> Shape:
        return self._record_for(site.value, folds_keys=True)
