"""The rules for what a manifest's schema refuses, where no shared rule has the meaning."""

from matls.core.findings import ERROR
from matls.formats.dyingstar.examples import SCHEMA_PATH, mapped, material, named, rule
from matls.schema.messages import SchemaRules

BAD_SPELLING = rule(
    "bad-spelling",
    ERROR,
    """A string is not in the form that the schema asks for. By default an `id` is lower-case words
    joined by `_`, a map's file is `tex_`, lower-case words and `.png`, and an address starts with
    `https://`.""",
    bad=named("mat_metal_Plate"),
    good=named("mat_metal_plate"),
)
REPEATED_ITEM = rule(
    "repeated-item",
    ERROR,
    "A list whose items must differ, such as `tags`, has one of them twice.",
    bad=material(tags=["metal", "worn", "metal"]),
    good=material(tags=["metal", "worn"]),
)
_NO_NOTES = {SCHEMA_PATH: '{"not": {"required": ["notes"]}}\n'}
SCHEMA_CONDITION = rule(
    "schema-condition",
    ERROR,
    """The manifest fails a condition of the project's own `material.schema.json` that no other rule
    describes, such as `not`, `contains` or `multipleOf`.""",
    bad=material(notes="From a photograph.") | _NO_NOTES,
    good=mapped() | _NO_NOTES,
)

RULES = SchemaRules(BAD_SPELLING, REPEATED_ITEM, SCHEMA_CONDITION)
