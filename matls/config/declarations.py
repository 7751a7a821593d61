"""Reads the `[schemas.NAME]` tables, which declare a team's own formats."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from functools import lru_cache, partial

from matls.config.values import STRING, STRINGS, Invalid, Key, Table, path_test
from matls.core.settings import ANY_ITEM, ANY_KEY, Declaration, FieldPath
from matls.core.text import printable, quoted
from matls.formats import DECLARED, ROWS
from matls.workspace.templates import Template

_KEYS = {
    "files": Key("The format's files, as patterns of `.gitignore`. Required.", STRINGS),
    "schema": Key("The path of its JSON Schema, from this file's folder. Required.", STRING),
    "colors": Key("The fields that hold a colour, such as `layers[].color`.", STRINGS),
    "allow-comments": Key(
        "Whether its files may have comments. By default they may not.",
        "$0",
        lambda: {"true": "Comments are allowed.", "false": "The files are strict JSON."},
    ),
    "references": Key(
        "The fields that name other files, each with the path that a name stands for.",
        named=Key(
            "The path that this field's value stands for, with `{}` in the place of the value.",
            STRING,
            example="texture",
        ),
    ),
}
SCHEMAS = Key(
    "Your own formats: a `[schemas.NAME]` table for each.",
    named=Key("A format of your own, judged by a JSON Schema.", keys=_KEYS.copy, example="name"),
)
_STEP = r"(?:(?:\A|(?<!\A)\.)((?:[^.\[\]\\]|\\.)+))|\[([0-9]{0,9})\]"
# Declarations are compared, so that an edit elsewhere in the file keeps what was worked out.
_same_test = lru_cache(maxsize=256)(path_test)


def declarations_in(schemas: Table, config: str) -> Iterator[Declaration]:
    for name, own in schemas.values.items():
        with schemas.at(name, on_key=True):
            if not isinstance(own, dict):
                raise Invalid("a format needs a name: write [schemas.NAME] above its keys")
            table = Table(own, (*schemas.route, name), [])
            declaration = _declaration(name, table, config)
            for route, error in table.faults:
                message = f"schemas.{printable(name)}: {error}"
                schemas.faults.append(
                    (route, Invalid(message, on_key=error.on_key, guess=error.guess))
                )
            if name in ("", "none", DECLARED, *ROWS) or not name.isprintable():
                raise Invalid(f"{quoted(name)} is taken; give the format another name")
            yield from filter(None, [declaration])


def _declaration(name: str, table: Table, config: str) -> Declaration | None:
    table.require_keys("key", _KEYS)
    # A key that is only misspelt is not also missing.
    meant = {error.guess for _, error in table.faults} - table.values.keys()
    root = os.path.dirname(config)
    lists = table.patterns("files", partial(_same_test, root))
    with table.at("files"):
        if table.values.get("files", []) == [] and "files" not in meant:
            raise Invalid('say which files are its own, like files = ["materials/**/*.json"]')
    schema = None if "schema" in meant else table.get("schema", _schema)
    comments = table.get("allow-comments", _allows_comments)
    colours = tuple(table.strings("colors", _field_path))
    references = tuple(_references(table.section("references")))
    if lists is None or schema is None:
        return None
    path = os.path.normpath(os.path.join(root, schema.replace("\\", "/")))
    return Declaration(name, config, lists, path, bool(comments), colours, references)


def _schema(value: object) -> str:
    if not (isinstance(value, str) and value and value.isprintable()):
        raise Invalid('give the path of its schema, like schema = "tools/material.schema.json"')
    if re.match(r"[a-zA-Z][\w+.-]+://", value):
        raise Invalid("a schema is never fetched; keep a copy, and give its path")
    return value


def _allows_comments(value: object) -> bool:
    if not isinstance(value, bool | None):
        raise Invalid("allow-comments must be true or false")
    return bool(value)


def _references(table: Table, above: str = "") -> Iterator[tuple[FieldPath, str]]:
    for key, template in table.values.items():
        if isinstance(template, dict) and above.count(".") < 32:  # A dotted key with no quotes.
            yield from _references(table.section(key), f"{above}{key}.")
            continue
        path = table.get(key, partial(_template, key))
        with table.at(key, on_key=True):
            yield _field_path(above + key), path or ""


def _template(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise Invalid(f'{printable(key)} must be a path in quotes, like "textures/{{}}"')
    try:
        Template.parse(value)
    except ValueError as wanted:
        raise Invalid(f"the path {quoted(value)} {wanted}") from None
    return value


def _field_path(text: str) -> FieldPath:
    matches = list(re.finditer(_STEP, text))
    if not text or "".join(each[0] for each in matches) != text:
        raise Invalid(f'{quoted(text)} is no field; write it like "layers[].color"')
    return FieldPath(text, tuple(_step(*each.groups()) for each in matches))


def _step(key: str | None, index: str | None) -> object:
    if key is None:
        return int(index) if index else ANY_ITEM
    return ANY_KEY if key == "*" else re.sub(r"\\(.)", r"\1", key)
