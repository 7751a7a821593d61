"""Takes values of the right sort out of `matlint.toml`."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Sequence
from typing import Any

from matls.core.settings import PathTest
from matls.core.spelling import did_you_mean, nearest
from matls.core.text import listed, printable, quoted


class Invalid(Exception):
    """`word` is the text to point at, which stands in the declaration `within`, if that is set."""

    def __init__(self, message: str, word: str = "", within: str = "") -> None:
        super().__init__(message)
        self.word = word
        self.within = within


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


def section_of(table: dict[str, Any], name: str) -> dict[str, Any]:
    section = table.get(name, {})
    if not isinstance(section, dict):
        raise Invalid(f"{name} must be a table: write [{name}] on a line of its own", name)
    return section


def strings(value: Any, name: str) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
        raise Invalid(f'{printable(name)} must be a list of strings, like ["a", "b"]', name)
    return value


def require_one_of(noun: str, word: Any, known: Collection[str], near: str = "") -> str:
    if isinstance(word, str) and word in known:
        return word
    text = word if isinstance(word, str) else str(word).lower()
    choices = f"; want {listed(map(quoted, known))}" if known else "; there are none"
    hint = did_you_mean(nearest(text, known)) or choices
    raise Invalid(f"unknown {noun} {quoted(text)}{hint}", near or text)
