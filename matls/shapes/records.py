"""The shapes of objects with known keys."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import lru_cache

from matls.core.findings import Finding, Place
from matls.core.text import quoted
from matls.shapes.base import Check, Shape, ValueContext, WholeItem
from matls.shapes.containers import absorb
from matls.shapes.folding import decoding_faults, fold_keys, folded
from matls.shapes.policy import ValuePolicy
from matls.shapes.samples import members_of
from matls.shapes.scalars import OneOf
from matls.syntax.values import UNKNOWN, Value
from matls.workspace.file import File

WholeItems = Callable[[ValueContext], Iterable[WholeItem]]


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
        survives_null: bool | None = None,
        mistaken_for: Collection[str] = (),
        example: Value = None,
    ) -> None:
        self.name = name
        self.shape = shape
        self.doc = doc
        self.required = required
        self.default = default
        self.offered = offered
        self.zero_counts = zero_counts
        # Whether `null` under another spelling leaves the value, where its type does not say.
        self.survives_null = survives_null
        # The names that other tools give this key, which are no near misspellings of it.
        self.mistaken_for = mistaken_for
        # What a new item starts with, where its shape cannot guess well or it is not required.
        self.example = example


class Record(Shape):
    """An object. With `partial`, it has more keys than are declared, and those are not judged.

    `items` gives the whole ones to suggest, where its required fields do not make one.
    """

    def __init__(
        self, *fields: Field, partial: bool = False, items: WholeItems | None = None
    ) -> None:
        self._items = items
        self.declared = {field.name: field for field in fields}
        self.partial = partial
        self.blank = {}
        # For one of `Variants`: the tag, this variant's value of it, and the others' fields.
        self.variant: tuple[str, Value] | None = None
        self.foreign: Mapping[str, Field] = {}

    @property
    def every_field(self) -> Mapping[str, Field]:
        return {**self.foreign, **self.declared}

    def compile(self, policy: ValuePolicy) -> Check:
        checks = {name: policy.check_of(field.shape) for name, field in self.declared.items()}
        has_only_known = frozenset(checks).issuperset
        required = [name for name, field in self.declared.items() if field.required]

        @lru_cache(maxsize=64)
        def unjudged(keys: tuple[str, ...]) -> list[str] | None:
            """The undeclared keys, if none could be a field's. A scene's entities share theirs."""
            others, known = [key for key in keys if key not in checks], self.every_field
            return None if any(key in known or folded(key) in known for key in others) else others

        def check(value: Value, file: File) -> list[Finding] | None:
            if type(value) is not dict:
                return [policy.wrong_type(value, self, file)]
            found = None
            if not has_only_known(value):
                if self.partial and (others := unjudged(tuple(value))):
                    for key in others:
                        del value[key]
                else:
                    found = self._settle_keys(value, file, policy)
            for key, item in value.items():
                if not item:
                    field = self.declared[key]
                    if item is None and field.zero_counts:
                        item = value[key] = 0
                    elif policy.is_absent(item, field.shape):
                        value[key] = None
                        if field.required:
                            found = [*(found or ()), policy.missing_field(field)]
                        continue
                if faults := checks[key](item, file):
                    found = absorb(found, faults, value, key)
            for key in required:
                if key not in value:
                    found = [*(found or ()), policy.missing_field(self.declared[key])]
            return found

        return check

    def _settle_keys(
        self, value: dict[str, Value], file: File, policy: ValuePolicy
    ) -> list[Finding]:
        """Report the keys that are not declared, and take them out of `value`."""
        found = fold_keys(value, self.every_field, file, policy)
        for each in found:
            if isinstance(each.where, Place) and folded(str(each.where.route[0])) in self.foreign:
                each.fixes = ()  # Spelt rightly, it would be refused.
        for key in [key for key in value if key not in self.declared]:
            item, finding = value.pop(key), None
            if key in self.foreign:
                mistyped = decoding_faults(policy, self.foreign[key].shape, item, file)
                found += [each.below(key) for each in mistyped]
                if self.variant and not mistyped:
                    finding = policy.foreign_field(key, *self.variant)
            elif not self.partial:
                absent = [name for name in self.declared if name not in value]
                meant = (name for name in absent if key.lower() in self.declared[name].mistaken_for)
                guess = next(meant, None) or file.nearest(key, absent)
                if guess is not None and policy.typo_stands_in:
                    value[guess] = UNKNOWN
                finding = policy.unknown_field(key, guess, self.declared)
            if finding:
                found.append(finding)
        return found

    def describe(self) -> str:
        return "an object"

    def sample(self, context: ValueContext | None) -> Value:
        return members_of(self.declared.values(), context)

    def whole_items(self, context: ValueContext) -> Iterable[WholeItem]:
        if self._items:
            return self._items(context)
        members = self.sample(context)
        return [WholeItem(f"{{{', '.join(members)}}}", members)] if members else ()

    def field(self, key: str) -> Field | None:
        return self.declared.get(key)

    def fields(self, context: ValueContext) -> Iterable[Field]:
        present = context.value if isinstance(context.value, dict) else {}
        return [
            each for each in self.declared.values() if not each.offered or each.offered(present)
        ]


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

    @property
    def every_field(self) -> Mapping[str, Field]:
        return self.untagged.every_field

    def _record_for(self, value: Value, folds_keys: bool) -> Record:
        if not isinstance(value, dict):
            return self.untagged
        tag = value.get(self.tag.name)
        if folds_keys:
            for key, item in value.items():
                if item is not None and folded(key) == self.tag.name:
                    tag = item
        return self.records[tag] if self._tags.has(tag) else self.untagged

    def compile(self, policy: ValuePolicy) -> Check:
        name = self.tag.name
        # Compiled when first met: a run on one file needs few of them.
        known: dict[Value, tuple[Check, frozenset[str]]] = {}

        def check(value: Value, file: File) -> list[Finding] | None:
            tag = value.get(name) if type(value) is dict else None
            if type(tag) is str and tag in known:
                check_variant, keys = known[tag]
                if keys.issuperset(value):
                    return check_variant(value, file)
            record = self._record_for(value, policy.folds_keys)
            if record.variant:
                known[record.variant[1]] = policy.check_of(record), frozenset(record.declared)
            return policy.check_of(record)(value, file)

        return check

    def describe(self) -> str:
        return f"an object with a {quoted(self.tag.name)}"

    def sample(self, context: ValueContext | None) -> Value:
        tag, record = next(iter(self.records.items()))
        return record.sample(context) | {self.tag.name: tag}

    def whole_items(self, context: ValueContext) -> Iterable[WholeItem]:
        for tag, record in self.records.items():
            members = {self.tag.name: tag} | record.sample(context) | {self.tag.name: tag}
            yield WholeItem(str(tag), members, self._tags.choices[tag], [self.tag.name])

    def resolve(self, context: ValueContext) -> Shape:
        return self._record_for(context.value, folds_keys=True)
