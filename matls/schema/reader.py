"""Reads a JSON Schema as shapes, for completion, hover and wording. It gives no verdict.

The schema may be half typed, so whatever makes no sense here becomes `Anything`.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence

from matls.core.findings import Step
from matls.core.text import counted, listed, markdown_text
from matls.schema.document import Schema
from matls.schema.patterns import pattern_in_words
from matls.schema.validation import matcher
from matls.shapes.base import Anything, Dynamic, Shape, ValueCandidate, ValueContext
from matls.shapes.containers import ListOf, MapOf
from matls.shapes.policy import shown
from matls.shapes.records import Field, Record, Variants
from matls.shapes.scalars import Bool, Number, OneOf, Text
from matls.syntax.values import Value, is_number

Keywords = dict[str, Value]

_DEEPEST = 16
_MOST_PARTS = 64
_BOUNDS = {
    "minimum": "at_least",
    "exclusiveMinimum": "above",
    "maximum": "at_most",
    "exclusiveMaximum": "below",
}
_IMPLIED = {
    **dict.fromkeys(("properties", "patternProperties", "additionalProperties"), "object"),
    **dict.fromkeys(("items", "prefixItems"), "array"),
    **dict.fromkeys(("pattern", "format"), "string"),
}


class Constants(Anything):
    """A few values of any type."""

    def __init__(self, values: Sequence[Value]) -> None:
        super().__init__(listed(map(shown, values)))
        self._values = values

    def candidates(self, context: ValueContext) -> Iterable[ValueCandidate]:
        return [ValueCandidate(value) for value in self._values]


class String(Text):
    """It keeps the `format` and the `pattern` of its schema."""

    def __init__(self, keywords: Keywords) -> None:
        super().__init__(_string_in_words(keywords))
        self.format: str = _of_type(keywords, "format", str)
        self._pattern: str = _of_type(keywords, "pattern", str)
        self._samples = [each for each in _samples(keywords) if type(each) is str and each]

    def fits(self, text: str) -> bool:
        return _fits(self._pattern, text)

    def candidates(self, context: ValueContext) -> Iterable[ValueCandidate]:
        return map(ValueCandidate, self._samples)


class Object(Record):
    """`others` has the shapes of further keys, by the pattern that a key must fit."""

    def __init__(self, fields: Iterable[Field], others: dict[str, Shape], partial: bool) -> None:
        super().__init__(*fields, partial=partial)
        self.others = others

    def child(self, step: Step) -> Shape | None:
        if not isinstance(step, str) or step in self.declared:
            return super().child(step)
        return next((each for pattern, each in self.others.items() if _fits(pattern, step)), None)


class Row(ListOf):
    """A list whose `first` items each have a shape of their own."""

    def __init__(self, first: Sequence[Shape], item: Shape, at_least: int, at_most: int) -> None:
        super().__init__(item, at_least=at_least, at_most=at_most)
        self.first = first

    def describe(self) -> str:
        return f"a list: {'; then '.join(each.describe() for each in self.first)}"

    def child(self, step: Step) -> Shape | None:
        is_first = isinstance(step, int) and step < len(self.first)
        return self.first[int(step)] if is_first else super().child(step)


class Either(Dynamic):
    """The one of some `forms` that has the value's type, or else the first."""

    def __init__(self, forms: Callable[[], Sequence[Shape]], seen_as: Shape) -> None:
        super().__init__(self._form_for, seen_as)
        self.forms = forms

    def _form_for(self, context: ValueContext) -> Shape:
        forms, sort = self.forms(), _sort_of(context.value)
        return next((each for each in forms if _sort_of(each.blank) is sort), forms[0])


class SchemaReader:
    """Gives the shape of a schema, or of any schema inside it."""

    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._known: dict[int, tuple[Value, Shape]] = {}

    def shape(self, schema: Value, depth: int = 0) -> Shape:
        if id(schema) not in self._known:
            # What holds itself, or lies very deep, is looked up when a value gets there.
            later = Either(lambda: [self.shape(schema)], Anything())
            if depth > _DEEPEST:
                return later
            # Holding the schema keeps its id its own.
            self._known[id(schema)] = schema, later
            self._known[id(schema)] = schema, self._read(self.keywords(schema), depth + 1)
        return self._known[id(schema)][1]

    def samples(self, schema: Value, key: str) -> list[Value]:
        """The values that an object's schema itself proposes for a key."""
        return _samples(self.keywords(_of_type(self.keywords(schema), "properties", dict).get(key)))

    def keywords(self, schema: Value) -> Keywords:
        """A schema's own keywords, and those that it takes in through `$ref` and `allOf`."""
        merged: Keywords = {}
        parts = [schema]
        for part in parts:
            if isinstance(part, dict) and len(parts) <= _MOST_PARTS:
                parts += [self._schema.referred(part), *_of_type(part, "allOf", list)]
                merged = part | merged | _members(part, merged)
        return merged

    def _read(self, keywords: Keywords, depth: int) -> Shape:
        if values := _values(keywords):
            return _choices(values, _of_type(keywords, "enumDescriptions", list))
        branches, kind = _branches(keywords), _kind_of(keywords)
        if branches and (tag := self.tag_of(branches)):
            return self._variants(keywords, *tag, depth)
        if branches and not keywords.get("properties"):
            either = self._either(branches, depth)
            if kind is None or type(either) is not Anything:
                return either
        if kind == "object":
            return self._object(keywords, depth)
        if kind == "array":
            return self._list(keywords, depth)
        if kind == "string":
            return String(keywords)
        if kind in ("number", "integer"):
            bounds = {
                ours: keywords[theirs]
                for theirs, ours in _BOUNDS.items()
                if is_number(keywords.get(theirs)) and abs(keywords[theirs]) < sys.float_info.max
            }
            return Number(integer=kind == "integer", **bounds)
        return Bool() if kind == "boolean" else Anything()

    def _object(self, keywords: Keywords, depth: int) -> Shape:
        rest = keywords.get("additionalProperties", keywords.get("unevaluatedProperties"))
        others = _of_type(keywords, "patternProperties", dict) | (
            {"": rest} if isinstance(rest, dict) else {}
        )
        fields = {each.name: each for each in self._fields(keywords, depth)}
        for part in self._conditional(keywords):
            for each in self._fields(part, depth):
                fields.setdefault(each.name, Field(each.name, each.shape, each.doc))
        if not fields and list(others) == [""]:
            return MapOf(self.shape(others[""], depth))
        shapes = {pattern: self.shape(each, depth) for pattern, each in others.items()}
        return Object(fields.values(), shapes, partial=rest is not False)

    def _conditional(self, keywords: Keywords) -> Iterator[Keywords]:
        """The parts of an object's schema that apply only to some values."""
        parts = [keywords]
        for part in parts:
            inner = [*_branches(part), *_of_type(part, "dependentSchemas", dict).values()]
            inner += _of_type(part, "dependencies", dict).values()
            for holder in (part, *map(self.keywords, _of_type(part, "allOf", list))):
                inner += [holder.get("then"), holder.get("else")]
            if len(parts) <= _MOST_PARTS:
                parts += [self.keywords(each) for each in inner if isinstance(each, dict)]
        return iter(parts[1:])

    def _list(self, keywords: Keywords, depth: int) -> Shape:
        first, rest = _of_type(keywords, "prefixItems", list), keywords.get("items")
        if type(rest) is list:
            first, rest = rest, keywords.get("additionalItems")
        item, fewest = self.shape(rest, depth), _of_type(keywords, "minItems", int)
        most = _of_type(keywords, "maxItems", int) or sys.maxsize
        if first:
            return Row([self.shape(each, depth) for each in first], item, fewest, most)
        return ListOf(item, at_least=fewest, at_most=most)

    def _fields(self, keywords: Keywords, depth: int) -> list[Field]:
        required = {each for each in _of_type(keywords, "required", list) if type(each) is str}
        fields = []
        for name, schema in _of_type(keywords, "properties", dict).items():
            own = self.keywords(schema)
            default = json.dumps(own["default"], default=repr) if "default" in own else None
            if schema is not False:
                shape = self.shape(schema, depth)
                fields.append(
                    Field(name, shape, _doc(own), required=name in required, default=default)
                )
        return fields

    def _either(self, branches: list[Value], depth: int) -> Shape:
        merged = [each for each in map(self.keywords, branches) if each.get("type") != "null"]
        if merged and all(map(_values, merged)):
            constants = [(value, _prose(each)) for each in merged for value in _values(each)]
            return _choices(*zip(*constants, strict=True))
        forms: dict[type, Shape] = {}
        for shape in (self.shape(each, depth) for each in branches):
            earlier = forms.setdefault(_sort_of(shape.blank), shape)
            if isinstance(earlier, Record) and isinstance(shape, Record) and shape is not earlier:
                both = shape.declared | earlier.declared
                optional = (Field(each.name, each.shape, each.doc) for each in both.values())
                forms[dict] = Record(*optional, partial=True)
        known = [each for each in forms.values() if type(each) is not Anything]
        if len(known) < 2:
            return known[0] if known else Anything()
        words = ", or ".join(each.describe() for each in known)
        return Either(lambda: known, Anything(words, known[0].blank))

    def _variants(self, keywords: Keywords, key: str, names: list[str], depth: int) -> Shape:
        branches = [self.keywords(each) for each in _branches(keywords)]
        common, *records = (self._fields(each, depth) for each in (keywords, *branches))
        doc = next((each.doc for each in common + records[0] if each.name == key), "")
        choices = OneOf(dict(zip(names, map(_doc, branches), strict=True)))
        common, *records = (
            [each for each in own if each.name != key] for own in (common, *records)
        )
        tag = Field(key, choices, doc, required=True)
        return Variants(tag, common, dict(zip(names, records, strict=True)))

    def tag_of(self, branches: Sequence[Value]) -> tuple[str, list[str]] | None:
        """The key whose fixed string tells some objects apart, and its value in each."""
        members = [_of_type(self.keywords(each), "properties", dict) for each in branches]
        for key in members[0] if members else ():
            values = [_values(self.keywords(each.get(key))) for each in members]
            names = [each[0] for each in values if len(each) == 1 and type(each[0]) is str]
            if len(set(names)) == len(members):
                return key, names
        return None


def _of_type(keywords: Keywords, name: str, sort: type) -> Value:
    """The keyword's value, or an empty one if it is absent or of another type."""
    value = keywords.get(name)
    return value if type(value) is sort else sort()


def _branches(keywords: Keywords) -> list[Value]:
    return list(_of_type(keywords, "oneOf", list) or _of_type(keywords, "anyOf", list))


def _kind_of(keywords: Keywords) -> Value:
    """The type that a schema names, or else the one that its keywords are about."""
    types = keywords.get("type")
    if type(types) is list:
        return next((each for each in types if each != "null"), None)
    return types or next((kind for word, kind in _IMPLIED.items() if word in keywords), None)


def _sort_of(value: Value) -> type:
    return float if is_number(value) else type(value)


def _fits(pattern: str, text: str) -> bool:
    matches = matcher(pattern) if pattern else None
    return matches is None or matches(text)


def _samples(keywords: Keywords) -> list[Value]:
    own = [keywords[each] for each in ("const", "default") if each in keywords]
    return [*own, *_of_type(keywords, "examples", list)]


def _members(one: Keywords, other: Keywords) -> Keywords:
    """The keywords that add up when two schemas both apply."""
    properties = _of_type(one, "properties", dict) | _of_type(other, "properties", dict)
    required = _of_type(one, "required", list) + _of_type(other, "required", list)
    return {"required": required} | ({"properties": properties} if properties else {})


def _values(keywords: Keywords) -> list[Value]:
    return [keywords["const"]] if "const" in keywords else list(_of_type(keywords, "enum", list))


def _prose(keywords: Keywords) -> str:
    return str(_of_type(keywords, "description", str) or _of_type(keywords, "title", str))


def _doc(keywords: Keywords) -> str:
    return markdown_text(" ".join(_prose(keywords).split()))


def _choices(values: Sequence[Value], meanings: Sequence[Value]) -> Shape:
    if not all(type(value) is str for value in values):
        return Constants(values)
    docs = {value: _doc({"title": each}) for value, each in zip(values, meanings, strict=False)}
    return OneOf({value: docs.get(value, "") for value in values})


def _string_in_words(keywords: Keywords) -> str:
    fewest, most = _of_type(keywords, "minLength", int), _of_type(keywords, "maxLength", int)
    words = "a string"
    if most:
        words += f" of {f'{fewest} to' if fewest else 'up to'} {counted(most, 'character')}"
    elif fewest:
        words += " that is not empty" if fewest == 1 else f" of {fewest} or more characters"
    pattern = pattern_in_words(_of_type(keywords, "pattern", str))
    return f"{words}: {pattern}" if pattern else words


def borrow_docs(shape: Shape, source: Shape) -> None:
    """Where `shape` says nothing of a field or a choice, say what `source` does."""
    pairs: list[tuple[Shape | None, Shape]] = []
    if isinstance(shape, Record) and isinstance(source, Record):
        for name in shape.declared.keys() & source.declared.keys():
            field, other = shape.declared[name], source.declared[name]
            field.doc, field.default = field.doc or other.doc, field.default or other.default
            pairs.append((field.shape, other.shape))
    elif isinstance(shape, Variants) and isinstance(source, Variants):
        pairs += [(shape.records.get(name), record) for name, record in source.records.items()]
    elif isinstance(shape, OneOf) and isinstance(source, OneOf):
        meanings = source.choices
        shape.choices = {each: doc or meanings.get(each, "") for each, doc in shape.choices.items()}
    for own, other_shape in pairs:
        if own:
            borrow_docs(own, other_shape)
