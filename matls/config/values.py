"""Describes the keys of `matlint.toml`, and takes values of the right sort out of it."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from matls.core.findings import Route, Step
from matls.core.settings import PathTest
from matls.core.spelling import did_you_mean, nearest
from matls.core.text import listed, printable, quoted

# Names with single stars, and `**/` between them.
_PLAIN = r"/?(?:(?:\*\*/)?(?!\*(?:/|\Z))(?:[\w.-]|\*(?!\*))++(?:/|\Z))++"


T = TypeVar("T")
STRING, STRINGS = '"$0"', '["$0"]'


class Key(NamedTuple):
    """One key of `matlint.toml`, for the reader and the editor alike.

    `value` is the snippet that follows its `=`. A table has none, but has `keys`, or keys that are
    `named` by the author, like their `example`. Keys and choices are functions, since some take
    every engine to list.
    """

    doc: str
    value: str = ""
    choices: Callable[[], Mapping[str, str]] = dict
    keys: Callable[[], Mapping[str, Key]] = dict
    named: Key | None = None
    example: str = ""

    @property
    def is_list(self) -> bool:
        return self.value == STRINGS


class Invalid(Exception):
    """A fault of a value, or `on_key` of its key. `guess` is what may have been meant."""

    def __init__(self, message: str, *, on_key: bool = False, guess: str | None = None) -> None:
        super().__init__(message)
        self.on_key = on_key
        self.guess = guess


class Table:
    """Reading goes on past a fault, which is noted in `faults` and leaves its value out."""

    def __init__(
        self, values: dict[str, Any], route: Route, faults: list[tuple[Route, Invalid]]
    ) -> None:
        self.values = values
        self.route = route
        self.faults = faults

    @contextmanager
    def at(self, *steps: Step, on_key: bool = False) -> Iterator[None]:
        try:
            yield
        except Invalid as error:
            error.on_key |= on_key
            self.faults.append(((*self.route, *steps), error))

    def get(self, name: str, read: Callable[[Any], T]) -> T | None:
        with self.at(name):
            return read(self.values.get(name))
        return None

    def require_keys(self, noun: str, known: Collection[str]) -> None:
        for name in self.values:
            with self.at(name, on_key=True):
                require_one_of(noun, name, known)

    def section(self, name: str) -> Table:
        values, route = self.values.get(name, {}), (*self.route, name)
        if not isinstance(values, dict):
            header = ".".join(map(str, route))
            message = f"{name} must be a table: write [{printable(header)}] on a line of its own"
            self.faults.append((route, Invalid(message)))
        return Table(values if isinstance(values, dict) else {}, route, self.faults)

    def strings(self, name: str, read: Callable[[str], T]) -> list[T]:
        values, found = self.values.get(name, []), []
        fault = Invalid(f'{printable(name)} must be a list of strings, like ["a", "b"]')
        if not isinstance(values, list):
            self.faults.append(((*self.route, name), fault))
            return []
        for index, each in enumerate(values):
            with self.at(name, index):
                if not isinstance(each, str):
                    raise fault
                found.append(read(each))
        return found

    def patterns(self, name: str, compile: Callable[[tuple[str, ...]], T]) -> T | None:
        """None if there are none, or one is bad."""
        known = len(self.faults)
        try:
            patterns = tuple(self.strings(name, str))
            return compile(patterns) if patterns else None
        except Invalid:
            del self.faults[known:]
            self.strings(name, lambda each: compile((each,)))
            return None


def path_test(base: str, patterns: Sequence[str]) -> PathTest:
    """Patterns are those of `.gitignore`, relative to `base`."""
    prefix = os.path.join(base, "")
    lines = [
        re.sub(r"^\./", "/", each.replace(prefix, "/", each.startswith(prefix)))
        for each in patterns
    ]
    if lines and all(re.fullmatch(_PLAIN, each) for each in lines):
        return _plain_test(prefix, lines)
    from matls.workspace.patterns import compiled

    try:
        spec = compiled(lines, as_git=False)
    except ValueError as error:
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


def require_one_of(noun: str, word: Any, known: Collection[str]) -> str:
    if isinstance(word, str) and word in known:
        return word
    text = word if isinstance(word, str) else str(word).lower()
    choices = f"; want {listed(map(quoted, known))}" if known else "; there are none"
    guess = nearest(text, known)
    message = f"unknown {noun} {quoted(text)}{did_you_mean(guess) or choices}"
    raise Invalid(message, guess=guess)
