"""Takes values of the right sort out of `matlint.toml`."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Sequence
from typing import Any

from matls.core.settings import PathTest
from matls.core.spelling import did_you_mean, nearest
from matls.core.text import listed, printable, quoted

# Names with single stars, and `**/` between them.
_PLAIN = r"/?(?:(?:\*\*/)?(?!\*(?:/|\Z))(?:[\w.-]|\*(?!\*))++(?:/|\Z))++"


class Invalid(Exception):
    """`word` is the text to point at, which stands in the declaration `within`, if that is set."""

    def __init__(self, message: str, word: str = "", within: str = "") -> None:
        super().__init__(message)
        self.word = word
        self.within = within


def path_test(base: str, patterns: Sequence[str]) -> PathTest:
    """Patterns are those of `.gitignore`, relative to `base`."""
    prefix = os.path.join(base, "")
    lines = [
        re.sub(r"^\./", "/", each.replace(prefix, "/", each.startswith(prefix)))
        for each in patterns
    ]
    if lines and all(re.fullmatch(_PLAIN, each) for each in lines):
        return _plain_test(prefix, lines)
    from pathspec import PathSpec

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


def _plain_test(prefix: str, lines: Sequence[str]) -> PathTest:
    """Most patterns are plain, and loading `pathspec` takes as long as checking 1,000 files."""
    slash = re.escape(os.sep)
    folders = f"(?:.+{slash})?"
    meanings = {"**/": folders, "*": f"[^{slash}]*", "/": slash}

    def translated(line: str) -> str:
        pieces = re.findall(r"\*\*/|.", line.removeprefix("/"))
        body = "".join(meanings.get(each) or re.escape(each) for each in pieces)
        start = "" if "/" in line[:-1] else folders
        return start + body + ("" if line.endswith("/") else rf"(?:{slash}|\Z)")

    fits = re.compile(f"{re.escape(prefix)}(?:{'|'.join(map(translated, lines))})").match
    return lambda path: fits(path) is not None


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
