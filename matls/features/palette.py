"""The colours that a project already uses."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from matls.check.checker import Checker
from matls.core.answers import Rgba
from matls.formats import TABLE
from matls.formats.base.keyed import KeyedKind
from matls.shapes import ValueContext, walk
from matls.workspace import Workspace
from matls.workspace.disk import Unreadable
from matls.workspace.file import File

_MOST_FILES = 60
_MOST_FOLDERS = 40
_MOST_COLOURS = 24
_LARGEST_FILE = 1 << 16


def palette(checker: Checker, file: File, kind: KeyedKind) -> list[tuple[Rgba, int]]:
    """From this file and those nearest to it, the most used first, with how often."""
    counts = Counter(_colours(file, kind))
    counts.update(file.workspace.memo(_around, checker, file.path))
    return counts.most_common(_MOST_COLOURS)


def _colours(file: File, kind: KeyedKind) -> Iterator[Rgba]:
    root = ValueContext(file, file.value)
    for shape, context in walk.visit(kind.shape_of(file), root, kind.policy.folds_keys):
        if shape.swatch and (rgba := shape.swatch.read(context.value)):
            yield rgba


def _around(workspace: Workspace, checker: Checker, path: str) -> Counter[Rgba]:
    others = (each for each in _nearest(checker, os.path.dirname(path)) if each != path)
    paths = islice(others, _MOST_FILES)
    return Counter(rgba for each in paths for rgba in workspace.memo(_colours_at, checker, each))


def _nearest(checker: Checker, folder: str) -> Iterator[str]:
    """Its own folder first, and then outwards, within its project or else its parent."""
    workspace = checker.workspace
    roots = (workspace.folder_above(folder, row.marker) for row in TABLE if row.marker)
    top = next(filter(None, roots), os.path.dirname(folder))
    pending = [folder]
    for each in islice(pending, _MOST_FOLDERS):
        listing = workspace.listing(each)
        # A few from each folder, so that a large one does not crowd out the rest.
        names = checker.likely(each, listing.files[:_MOST_FILES])[: _MOST_FILES // 3]
        yield from (os.path.join(each, name) for name in names)
        near = [
            os.path.join(each, name) for name in listing.folders[:_MOST_FOLDERS] if name[0] != "."
        ]
        pending += [
            other
            for other in (*near, os.path.dirname(each) if each != top else each)
            if other not in pending
        ]


def _colours_at(workspace: Workspace, checker: Checker, path: str) -> list[Rgba]:
    recognised = checker.recognise(path)
    if recognised is None or not isinstance(kind := recognised.kind, KeyedKind):
        return []
    try:
        recognised.file.value = kind.syntax.read(recognised.file.read(_LARGEST_FILE))
    except Unreadable:
        return []
    return list(_colours(recognised.file, kind))
