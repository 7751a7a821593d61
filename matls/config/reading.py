"""Reads one `matlint.toml`."""

from __future__ import annotations

import os
import tomllib
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from matls import catalog
from matls.config.declarations import SCHEMAS, declarations_in
from matls.config.values import STRING, STRINGS, Invalid, Key, Table, path_test, require_one_of
from matls.core.findings import ERROR, INFO, WARNING, Severity
from matls.core.settings import ConfigFault, Declarations, Option, PathTest, Settings
from matls.core.spelling import did_you_mean, nearest
from matls.core.text import Span, quoted
from matls.formats import ROWS
from matls.workspace import Workspace
from matls.workspace.disk import Unreadable

_LEVELS: dict[str, tuple[Severity | None, str]] = {
    "off": (None, "The rule is not reported."),
    INFO: (INFO, "Advice, which never fails a run."),
    WARNING: (WARNING, "Reported, but the run still passes without `--strict`."),
    ERROR: (ERROR, "Reported, and the run fails."),
}
_FORMATS = {
    **{id: f"The files are checked as `{id}`'s, whatever they hold." for id in ROWS},
    "none": "The files are no engine's, and are not checked.",
}


@cache
def _rule_docs() -> dict[str, str]:
    from matls.catalog.pages import meaning

    return {
        code: "\n\n".join(map(meaning, rules))
        for code, rules in catalog.rules_by_code().items()
        if code not in catalog.FAILURES
    }


@cache
def _rule_keys() -> dict[str, Key]:
    levels = {name: doc for name, (_, doc) in _LEVELS.items()}
    return {code: Key(doc, STRING, levels.copy) for code, doc in _rule_docs().items()}


def _option_keys(id: str) -> dict[str, Key]:
    return {
        each.name: Key(each.doc, STRING)
        if each.default is None
        else Key(f"{each.doc} The default is {each.default}.", f"${{1:{each.default}}}")
        for each in ROWS[id].load().options
    }


_KEYS = {
    "exclude": Key(
        "The files to skip, as patterns of `.gitignore`. They still exist for the files that refer"
        " to them.",
        STRINGS,
    ),
    "indent": Key(
        'For formatting: 1 to 8 spaces, or `"tab"`. By default each file keeps its own.',
        "$0",
        lambda: {"2": "Two spaces.", "4": "Four spaces.", "tab": "One tab."},
    ),
    "rules": Key("The severity of each rule, by its code.", keys=_rule_keys),
    "per-file-ignores": Key(
        "The rules to leave out for some files.",
        named=Key(
            "The rules to leave out for the files that match this pattern.",
            STRINGS,
            _rule_docs,
            example="legacy/**",
        ),
    ),
    "formats": Key(
        "Forces or refuses recognition. The last line that matches a file wins.",
        named=Key(
            "The engine of the files that match this pattern.",
            STRING,
            _FORMATS.copy,
            example="vendor/**",
        ),
    ),
    "schemas": SCHEMAS,
    **{id: Key(f"The settings of `{id}`.", keys=partial(_option_keys, id)) for id in ROWS},
}
ROOT = Key("", keys=_KEYS.copy)


def read_settings(workspace: Workspace, path: str) -> Settings:
    """With any fault, the defaults."""
    try:
        data = sound = workspace.read(path)
        text = data.decode()
    except Unreadable as error:
        return Settings(fault=ConfigFault(path, b"", Span(0, 0), f"cannot be read: {error}"))
    except UnicodeDecodeError as error:
        span = Span(error.start, error.end)
        return Settings(fault=ConfigFault(path, data, span, "is not UTF-8; save it as UTF-8"))
    faults: list[ConfigFault] = []
    try:
        values = tomllib.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError):
        from matls.config.faults import sound_part

        values, sound, faults = sound_part(path, data)
    table = Table(values, (), [])
    settings = _settings(table, path)
    if not (faults or table.faults):
        return settings
    from matls.config.faults import placed

    faults += (each._replace(data=data) for each in placed(path, sound, table.faults))
    first, *others = sorted(faults, key=lambda each: each.span)[: catalog.MOST_FINDINGS]
    return Settings(fault=first._replace(others=others))


def require_code(code: str) -> str:
    if code in catalog.FAILURES:
        raise Invalid(f"{quoted(code)} is no rule, and cannot be turned on or off")
    if not catalog.is_code(code):
        if code in _KEYS and _KEYS[code].value:
            raise Invalid(f"{code} must stand above the first [table], or it is part of that")
        guess = nearest(code, catalog.rules_by_code())
        hint = did_you_mean(guess) or "; `matlint --explain` lists the rules"
        raise Invalid(f"unknown rule {quoted(code)}{hint}", guess=guess)
    return code


def _settings(table: Table, path: str) -> Settings:
    base = os.path.dirname(path)
    table.require_keys("key", _KEYS)
    excludes = table.patterns("exclude", partial(path_test, base))
    return Settings(
        excludes=[excludes] if excludes else [],
        indent=table.get("indent", _indent),
        levels=dict(_levels(table.section("rules"))),
        ignores=list(_ignores(table.section("per-file-ignores"), base)),
        formats=list(_formats(table.section("formats"), base)),
        declarations=Declarations(declarations_in(table.section("schemas"), path)),
        options=dict(each for id in ROWS for each in _options(id, table.section(id), base)),
    )


def _indent(value: object) -> str | None:
    if type(value) is int and 1 <= value <= 8:
        return " " * value
    if value not in (None, "tab"):
        raise Invalid('indent must be a number of spaces, 1 to 8, or "tab"')
    return "\t" if value else None


def _levels(rules: Table) -> Iterator[tuple[str, Severity | None]]:
    for code, level in rules.values.items():
        with rules.at(code, on_key=True):
            require_code(code)
        # The value of a key that has strayed from the top is no level at all.
        if code not in _KEYS:
            with rules.at(code):
                yield code, _LEVELS[require_one_of("level", level, _LEVELS)][0]


def _ignores(table: Table, base: str) -> Iterator[tuple[PathTest, frozenset[str]]]:
    for pattern in table.values:
        codes = frozenset(table.strings(pattern, require_code))
        with table.at(pattern, on_key=True):
            yield path_test(base, [pattern]), codes


def _formats(table: Table, base: str) -> Iterator[tuple[PathTest, str]]:
    for pattern in table.values:
        name = table.get(pattern, lambda value: require_one_of("format", value, _FORMATS))
        with table.at(pattern, on_key=True):
            yield path_test(base, [pattern]), name or "none"


def _options(id: str, table: Table, base: str) -> Iterator[tuple[Option[Any], Any]]:
    known = {each.name: each for each in ROWS[id].load().options} if table.values else {}
    table.require_keys(f"{id} setting", known)
    for name in known.keys() & table.values.keys():
        with table.at(name):
            try:
                yield known[name], known[name].parse(table.values[name], base)
            except ValueError as wanted:
                raise Invalid(f"{id}.{name} must be {wanted}") from None
