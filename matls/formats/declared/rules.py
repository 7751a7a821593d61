"""The rules of declared formats, where no shared rule has the meaning."""

from __future__ import annotations

from matls.core.findings import ERROR, WARNING, Example, Rule, Severity

_CONFIG = '[schemas.forge]\nfiles = ["*.mat"]\nschema = "schema.json"\n'
_TEXTURE = '{"type": "string"}'


def _project(key: str, schema: str, value: str, more: str = "") -> dict[str, str]:
    return {
        "matlint.toml": _CONFIG + more,
        "schema.json": f'{{"properties": {{"{key}": {schema}}}, "additionalProperties": false}}\n',
        "brick.mat": f'{{"{key}": {value}}}\n',
    }


def _textured(value: str, key: str = "texture") -> Example:
    reference = f'references = {{ "{key}" = "textures/{{}}.png" }}\n'
    return _project("texture", _TEXTURE, value, reference) | {"textures/brick.png": ""}


def _rule(code: str, severity: Severity, explanation: str, bad: Example, good: Example) -> Rule:
    return Rule(code, severity, explanation, bad=bad, good=good, format="declared")


def _of_value(code: str, explanation: str, key: str, schema: str, bad: str, good: str) -> Rule:
    return _rule(code, ERROR, explanation, _project(key, schema, bad), _project(key, schema, good))


BAD_SPELLING = _of_value(
    "bad-spelling",
    "A string does not fit the `pattern` that the schema gives for it.",
    *("name", '{"pattern": "^[a-z_]+$"}', '"Old Brick"', '"old_brick"'),
)
REPEATED_ITEM = _of_value(
    "repeated-item",
    "A list whose items must differ has one of them twice.",
    *("tags", '{"uniqueItems": true}', '["wall", "wall"]', '["wall"]'),
)
SCHEMA_CONDITION = _of_value(
    "schema-condition",
    "The file fails a condition of the schema that no other rule describes, such as `not`.",
    *("tags", '{"contains": {"const": "wall"}}', '["old"]', '["old", "wall"]'),
)
MISSING_FILE = _rule(
    "missing-file",
    WARNING,
    """A reference names a file that is not there. Letter case counts on every system, and `/`
    stands between folders.""",
    _textured('"brik"'),
    _textured('"brick"'),
)
BAD_SCHEMA = _rule(
    "bad-schema",
    ERROR,
    """The schema breaks its draft, or has a `$ref` that leads to nothing, to the web or round in a
    circle. Until it is mended, the keys and values of the format's files are not checked.""",
    _project("name", '{"type": "strng"}', '"brick"'),
    _project("name", '{"type": "string"}', '"brick"'),
)
BAD_DECLARATION = _rule(
    "bad-declaration",
    ERROR,
    """A `[schemas.NAME]` table names a schema that cannot be read, or a reference or colour that is
    no such field of the schema. It is a warning if the schema allows unlisted keys.""",
    _textured('"brick"', key="textrue"),
    _textured('"brick"'),
)

RULES = (BAD_SPELLING, REPEATED_ITEM, SCHEMA_CONDITION, MISSING_FILE, BAD_SCHEMA, BAD_DECLARATION)
