"""Reads a JSON Schema as shapes, for completion, hover and wording. It gives no verdict.

The schema may be half typed, so whatever makes no sense here becomes `Anything`.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Sequence

from matls.core.text import counted, listed, markdown_text
from matls.schema.patterns import pattern_in_words
from matls.shapes.base import Anything, Shape, ValueCandidate, ValueContext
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


class Constants(Anything):
    """A few values of any type."""

    def __init__(self, values: Sequence[Value]) -> None:
        super().__init__(listed(map(shown, values)))
        self._values = values

    def candidates(self, context: ValueContext) -> Iterable[ValueCandidate]:
        return [ValueCandidate(value) for value in self._values]


class SchemaReader:
    """Gives the shape of `root`, or of any schema inside it."""

    def __init__(self, root: Value) -> None:
        self._root = root
        self._known: dict[int, tuple[Value, Shape]] = {}

    def shape(self, schema: Value, depth: int = 0) -> Shape:
        if depth > _DEEPEST:
            return Anything()
        if id(schema) not in self._known:
            # Holding the schema keeps its id its own. A cycle of references meets this stand-in.
            self._known[id(schema)] = schema, Anything()
            self._known[id(schema)] = schema, self._read(self.keywords(schema), depth + 1)
        return self._known[id(schema)][1]

    def keywords(self, schema: Value) -> Keywords:
        """A schema's own keywords, and those that it takes in through `$ref` and `allOf`."""
        merged: Keywords = {}
        parts = [schema]
        for part in parts:
            if isinstance(part, dict) and len(parts) <= _MOST_PARTS:
                parts += [self._referred(part.get("$ref")), *_of_type(part, "allOf", list)]
                merged = part | merged | _members(part, merged)
        return merged

    def _referred(self, reference: Value) -> Value:
        if not isinstance(reference, str) or reference.partition("/")[0] != "#":
            return None
        schema = self._root
        for step in reference.split("/")[1:]:
            if isinstance(schema, list):
                schema = {str(index): item for index, item in enumerate(schema)}
            key = step.replace("~1", "/").replace("~0", "~")
            schema = schema.get(key) if isinstance(schema, dict) else None
        return schema

    def _read(self, keywords: Keywords, depth: int) -> Shape:
        if values := _values(keywords):
            return _choices(values, _of_type(keywords, "enumDescriptions", list))
        branches = _of_type(keywords, "oneOf", list) or _of_type(keywords, "anyOf", list)
        if branches and not keywords.get("properties"):
            return self._either([self.keywords(each) for each in branches], depth)
        types = keywords.get("type")
        kind = (
            next((each for each in types if each != "null"), None) if type(types) is list else types
        )
        if kind == "object" or (kind is None and "properties" in keywords):
            others = keywords.get("additionalProperties")
            if isinstance(others, dict) and not keywords.get("properties"):
                return MapOf(self.shape(others, depth))
            return Record(*self._fields(keywords, depth), partial=others is not False)
        if kind == "array":
            return ListOf(
                self.shape(keywords.get("items"), depth),
                at_least=_of_type(keywords, "minItems", int),
                at_most=_of_type(keywords, "maxItems", int) or sys.maxsize,
            )
        if kind == "string" or (kind is None and "pattern" in keywords):
            return Text(_string_in_words(keywords))
        if kind in ("number", "integer"):
            bounds = {
                ours: keywords[theirs]
                for theirs, ours in _BOUNDS.items()
                if is_number(keywords.get(theirs)) and abs(keywords[theirs]) < sys.float_info.max
            }
            return Number(integer=kind == "integer", **bounds)
        return Bool() if kind == "boolean" else Anything()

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

    def _either(self, branches: list[Keywords], depth: int) -> Shape:
        constants = [(value, _prose(each)) for each in branches for value in _values(each)]
        if constants:
            return _choices(*zip(*constants, strict=True))
        records = [self._fields(each, depth) for each in branches]
        if not any(records):
            return self.shape(branches[0], depth)
        tag = self.tag_of(branches)
        if tag is None:
            merged = (Field(each.name, each.shape, each.doc) for own in records for each in own)
            return Record(*merged, partial=True)
        key, names = tag
        doc = next(each.doc for each in records[0] if each.name == key)
        choices = OneOf(dict(zip(names, map(_doc, branches), strict=True)))
        others = ([each for each in own if each.name != key] for own in records)
        tag_field = Field(key, choices, doc, required=True)
        return Variants(tag_field, (), dict(zip(names, others, strict=True)))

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
