"""Reads one `matlint.toml`."""

from __future__ import annotations

import os
import re
import tomllib
from collections.abc import Iterator
from typing import Any

from matls import catalog
from matls.config.declarations import declarations_in
from matls.config.values import Invalid, path_test, require_one_of, section_of, strings
from matls.core.findings import ERROR, INFO, WARNING, Severity
from matls.core.settings import ConfigFault, Declarations, Option, Settings, span_in_declaration
from matls.core.spelling import did_you_mean, nearest
from matls.core.text import Span, printable, quoted
from matls.formats import ROWS
from matls.workspace import Workspace
from matls.workspace.disk import Unreadable

_LEVELS: dict[str, Severity | None] = {"off": None, INFO: INFO, WARNING: WARNING, ERROR: ERROR}
_KEYS = ("exclude", "indent", "rules", "per-file-ignores", "formats", "schemas", *ROWS)


def read_settings(workspace: Workspace, path: str) -> Settings:
    data = b""
    try:
        data = workspace.read(path)
        return _settings(tomllib.loads(data.decode("utf-8-sig")), path)
    except Unreadable as error:
        message, span = f"cannot be read: {error}", Span(0, 0)
    except UnicodeDecodeError as error:
        message, span = "is not UTF-8; save it as UTF-8", Span(error.start, error.end)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        line = re.search(r"line (\d+), column (\d+)", str(error))
        start = len(b"".join(data.splitlines(keepends=True)[: int(line[1]) - 1])) if line else 0
        start += int(line[2]) - 1 if line else 0
        message, span = f"is not valid TOML: {printable(str(error))}", Span(start, start)
    except Invalid as error:
        message, span = str(error), span_in_declaration(data, error.within, error.word)
    return Settings(fault=ConfigFault(path, data, span, message))


def require_code(code: str) -> str:
    if code in catalog.FAILURES:
        raise Invalid(f"{quoted(code)} is no rule, and cannot be turned on or off", code)
    if not catalog.is_code(code):
        if code in ("exclude", "indent"):
            raise Invalid(f"{code} must stand above the first [table], or it is part of that", code)
        guess = nearest(code, catalog.rules_by_code())
        hint = did_you_mean(guess) or "; `matlint --explain` lists the rules"
        raise Invalid(f"unknown rule {quoted(code)}{hint}", code)
    return code


def _settings(table: dict[str, Any], path: str) -> Settings:
    base = os.path.dirname(path)
    for key in table:
        require_one_of("key", key, _KEYS)
    excludes = strings(table.get("exclude", []), "exclude")
    return Settings(
        excludes=[path_test(base, excludes)] if excludes else [],
        indent=_indent(table.get("indent")),
        levels={
            require_code(code): _LEVELS[require_one_of("level", level, _LEVELS, code)]
            for code, level in section_of(table, "rules").items()
        },
        ignores=[
            (path_test(base, [pattern]), frozenset(map(require_code, strings(codes, pattern))))
            for pattern, codes in section_of(table, "per-file-ignores").items()
        ],
        formats=[
            (path_test(base, [pattern]), require_one_of("format", name, [*ROWS, "none"], pattern))
            for pattern, name in section_of(table, "formats").items()
        ],
        declarations=Declarations(declarations_in(table, path)),
        options={
            option: value
            for id in ROWS
            for option, value in _options(id, section_of(table, id), base)
        },
    )


def _indent(value: object) -> str | None:
    if type(value) is int and 1 <= value <= 8:
        return " " * value
    if value not in (None, "tab"):
        raise Invalid('indent must be a number of spaces, 1 to 8, or "tab"', "indent")
    return "\t" if value else None


def _options(id: str, section: dict[str, Any], base: str) -> Iterator[tuple[Option[Any], Any]]:
    known = {each.name: each for each in ROWS[id].load().options} if section else {}
    for name, value in section.items():
        option = known[require_one_of(f"{id} setting", name, known)]
        try:
            yield option, option.parse(value, base)
        except ValueError as wanted:
            raise Invalid(f"{id}.{name} must be {wanted}", name) from None
