"""Finds names across a project."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator
from itertools import chain, islice
from typing import NamedTuple

from matls.check.checker import Checker
from matls.core.text import Span
from matls.features.navigation import Location, symbols_of_file
from matls.workspace.names import Namespace

_MOST = 200
# Parsing every file that merely holds the query would take seconds in a large project.
_MOST_FILES_PARSED = 100


class Found(NamedTuple):
    name: str
    namespace: Namespace
    location: Location


def search(checker: Checker, files: Collection[str], query: str) -> list[Found]:
    """The names that hold `query`, in any letter case: files' names, then names in files."""
    paths, query = sorted(files), query.lower()
    return list(
        islice(chain(_of_files(checker, paths, query), _in_files(checker, paths, query)), _MOST)
    )


def _of_files(checker: Checker, paths: list[str], query: str) -> Iterator[Found]:
    for path in paths:
        # A file is called by its own name or by its folder's.
        if query in os.sep.join(path.rsplit(os.sep, 2)[1:]).lower():
            for symbol in symbols_of_file(checker, path):
                if query in symbol.name.lower():
                    yield Found(symbol.name, symbol.namespace, Location(path, Span(0, 0)))


def _in_files(checker: Checker, paths: list[str], query: str) -> Iterator[Found]:
    opened = filter(None, map(checker.open, paths))
    holding = (
        (file, kind)
        for file, kind in opened
        if kind.defines_names and query in file.read().decode(errors="replace").lower()
    )
    for file, kind in islice(holding, _MOST_FILES_PARSED):
        for mention in kind.mentions(file):
            if mention.defines and query in mention.name.lower():
                yield Found(mention.name, mention.namespace, Location(file.path, mention.span))
