"""JSON Schema read as shapes, and its patterns as words."""

import pytest

from matls.schema.document import Schema
from matls.schema.patterns import pattern_in_words
from matls.schema.reader import SchemaReader
from matls.shapes import Anything, MapOf


def shape(schema):
    return SchemaReader(Schema(schema)).shape(schema)


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ("^https://", 'text that starts with "https://"'),
        (r"\.(png|jpg)$", 'text that ends with ".", then "png" or "jpg"'),
        (r"^v\d{2,3}$", '"v", then 2 to 3 of the digits'),
        ("^[a-f-]+$", 'a to f or "-"'),
        ("^[a-z]+(-[a-z]+)*$", 'words of lower-case letters, joined by single "-"'),
        ("^ab?$", None),
        ("^a|b$", None),
        ("[^a]+", None),
        ("", None),
    ],
)
def test_patterns_in_words(pattern, words):
    assert pattern_in_words(pattern) == words


def test_parts_add_up():
    part = {"properties": {"a": {"type": "integer", "minimum": 1}}, "required": ["a"]}
    record = shape(
        {"allOf": [{"$ref": "#/$defs/a~1b"}], "$defs": {"a/b": part}, "properties": {"b": {}}}
    )
    assert [(each.name, each.required) for each in record.declared.values()] == [
        ("a", True),
        ("b", False),
    ]
    assert record.child("a").describe() == "a whole number, at least 1"


def test_free_keys_are_a_map():
    found = shape({"type": "object", "additionalProperties": {"type": ["null", "boolean"]}})
    assert isinstance(found, MapOf)
    assert found.item.describe() == "true or false"


def test_a_schema_that_holds_itself_ends():
    found = shape({"properties": {"next": {"$ref": "#"}}})
    for _ in range(3):
        found = found.child("next") or found
    assert isinstance(found, Anything)
