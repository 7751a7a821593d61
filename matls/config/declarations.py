"""Reads the `[schemas.NAME]` tables, which declare a team's own formats."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from matls.config.values import Invalid, path_test, require_one_of, section_of, strings
from matls.core.settings import ANY_ITEM, ANY_KEY, Declaration, FieldPath
from matls.core.text import printable, quoted
from matls.formats import DECLARED, ROWS
from matls.workspace.templates import Template

_KEYS = ("files", "schema", "colors", "allow-comments", "references")
_STEP = r"(?:(?:\A|(?<!\A)\.)((?:[^.\[\]\\]|\\.)+))|\[([0-9]{0,9})\]"
# Declarations are compared, so that an edit elsewhere in the file keeps what was worked out.
_same_test = lru_cache(maxsize=256)(path_test)


def declarations_in(table: dict[str, Any], config: str) -> Iterator[Declaration]:
    for name, own in section_of(table, "schemas").items():
        if not isinstance(own, dict):
            raise Invalid("a format needs a name: write [schemas.NAME] above its keys", "schemas")
        if name in ("", "none", DECLARED, *ROWS) or not name.isprintable():
            raise Invalid(f"{quoted(name)} is taken; give the format another name", name, name)
        try:
            yield _declaration(name, own, config)
        except Invalid as error:
            raise Invalid(f"schemas.{name}: {error}", error.word or name, name) from None


def _declaration(name: str, table: dict[str, Any], config: str) -> Declaration:
    for key in table:
        require_one_of("key", key, _KEYS)
    root, schema = os.path.dirname(config), table.get("schema")
    files, comments = strings(table.get("files", []), "files"), table.get("allow-comments", False)
    if not files:
        raise Invalid('say which files are its own, like files = ["materials/**/*.json"]')
    if not (isinstance(schema, str) and schema and schema.isprintable()):
        raise Invalid('give the path of its schema, like schema = "tools/material.schema.json"')
    if re.match(r"[a-zA-Z][\w+.-]+://", schema):
        raise Invalid("a schema is never fetched; keep a copy, and give its path", schema)
    if not isinstance(comments, bool):
        raise Invalid("allow-comments must be true or false", "allow-comments")
    return Declaration(
        name,
        config,
        _same_test(root, tuple(files)),
        os.path.normpath(os.path.join(root, schema.replace("\\", "/"))),
        comments,
        tuple(map(_field_path, strings(table.get("colors", []), "colors"))),
        tuple(_references(section_of(table, "references"))),
    )


def _references(table: dict[str, Any], above: str = "") -> Iterator[tuple[FieldPath, str]]:
    for key, template in table.items():
        if isinstance(template, dict) and above.count(".") < 32:  # A dotted key with no quotes.
            yield from _references(template, f"{above}{key}.")
            continue
        if not isinstance(template, str):
            raise Invalid(f'{printable(key)} must be a path in quotes, like "textures/{{}}"', key)
        try:
            Template.parse(template)
        except ValueError as wanted:
            raise Invalid(f"the path {quoted(template)} {wanted}", key) from None
        yield _field_path(above + key), template


def _field_path(text: str) -> FieldPath:
    matches = list(re.finditer(_STEP, text))
    if not text or "".join(each[0] for each in matches) != text:
        raise Invalid(f'{quoted(text)} is no field; write it like "layers[].color"', text)
    return FieldPath(text, tuple(_step(*each.groups()) for each in matches))


def _step(key: str | None, index: str | None) -> object:
    if key is None:
        return int(index) if index else ANY_ITEM
    return ANY_KEY if key == "*" else re.sub(r"\\(.)", r"\1", key)
