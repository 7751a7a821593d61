"""Reads one `matlint.toml`."""

from __future__ import annotations

import os
import re
import tomllib
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from matls import catalog
from matls.core.findings import ERROR, INFO, WARNING, Severity
from matls.core.settings import ConfigFault, Option, PathTest, Settings
from matls.core.spelling import did_you_mean, nearest
from matls.core.text import Span, listed, printable, quoted
from matls.formats import ROWS
from matls.workspace import Workspace
from matls.workspace.disk import Unreadable

_LEVELS: dict[str, Severity | None] = {"off": None, INFO: INFO, WARNING: WARNING, ERROR: ERROR}
_KEYS = ("exclude", "indent", "rules", "per-file-ignores", "formats", *ROWS)


class Invalid(Exception):
    """`word` is the text to point at."""

    def __init__(self, message: str, word: str = "") -> None:
        super().__init__(message)
        self.word = word


def read_settings(workspace: Workspace, path: str) -> Settings:
    data = b""
    try:
        data = workspace.read(path)
        return _settings(tomllib.loads(data.decode("utf-8-sig")), os.path.dirname(path))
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
        word = error.word.encode()
        start = data.find(word)
        message, span = str(error), Span(start, start + len(word)) if start >= 0 else Span(0, 0)
    return Settings(fault=ConfigFault(path, data, span, message))


def path_test(base: str, patterns: Sequence[str]) -> PathTest:
    """Patterns are those of `.gitignore`, relative to `base`."""
    from pathspec import PathSpec

    prefix = os.path.join(base, "")
    lines = [
        re.sub(r"^\./", "/", each.replace(prefix, "/", each.startswith(prefix)))
        for each in patterns
    ]
    try:
        spec = PathSpec.from_lines("gitignore", lines, backend="simple")
    except (ValueError, re.error) as error:
        raise Invalid(f"bad pattern: {printable(str(error))}") from None
    # A folder, whose path ends in a separator, may hold a file that a `!` lets back in.
    takes_back = any(each.startswith("!") for each in lines)

    def matches(path: str) -> bool:
        is_open = takes_back and path.endswith(os.sep)
        return not is_open and path.startswith(prefix) and spec.match_file(path[len(prefix) :])

    return matches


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


def _settings(table: dict[str, Any], base: str) -> Settings:
    for key in table:
        _require_one_of("key", key, _KEYS)
    excludes = _strings(table.get("exclude", []), "exclude")
    return Settings(
        excludes=[path_test(base, excludes)] if excludes else [],
        indent=_indent(table.get("indent")),
        levels={
            require_code(code): _LEVELS[_require_one_of("level", level, _LEVELS, code)]
            for code, level in _section(table, "rules").items()
        },
        ignores=[
            (path_test(base, [pattern]), frozenset(map(require_code, _strings(codes, pattern))))
            for pattern, codes in _section(table, "per-file-ignores").items()
        ],
        formats=[
            (path_test(base, [pattern]), _require_one_of("format", name, [*ROWS, "none"], pattern))
            for pattern, name in _section(table, "formats").items()
        ],
        options={
            option: value
            for id in ROWS
            for option, value in _options(id, _section(table, id), base)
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
        option = known[_require_one_of(f"{id} setting", name, known)]
        try:
            yield option, option.parse(value, base)
        except ValueError as wanted:
            raise Invalid(f"{id}.{name} must be {wanted}", name) from None


def _section(table: dict[str, Any], name: str) -> dict[str, Any]:
    section = table.get(name, {})
    if not isinstance(section, dict):
        raise Invalid(f"{name} must be a table: write [{name}] on a line of its own", name)
    return section


def _strings(value: Any, name: str) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
        raise Invalid(f'{printable(name)} must be a list of strings, like ["a", "b"]', name)
    return value


def _require_one_of(noun: str, word: Any, known: Collection[str], near: str = "") -> str:
    if isinstance(word, str) and word in known:
        return word
    text = word if isinstance(word, str) else str(word).lower()
    choices = f"; want {listed(map(quoted, known))}" if known else "; there are none"
    hint = did_you_mean(nearest(text, known)) or choices
    raise Invalid(f"unknown {noun} {quoted(text)}{hint}", near or text)
