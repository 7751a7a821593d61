"""The file that a check or a feature is looking at."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Sequence
from typing import Any, TypeVar

from matls.core import spelling
from matls.core.findings import Finding
from matls.core.settings import Settings
from matls.syntax.tree import Document
from matls.syntax.values import Value
from matls.workspace import Workspace
from matls.workspace.disk import MAX_TEXT

T = TypeVar("T")
# More than are ever shown, and few enough that a file of a million typos stays quick.
_MOST_TYPOS = 2000
_DEFAULTS = Settings()


class File:
    """`named`: the user named or opened it. `forced`: the settings say which format it is.

    In a keyed notation `value` is the root value, and `document` the tree if one was needed.
    Its project is no part of it: each engine has a typed `project_of(file)`.
    """

    named = False
    forced = False
    # It is checked because a fault in it holds up the check of a file of ours.
    needed = False
    # The files whose faults hold up a part of this file's check. They are checked too.
    held_up_by: Sequence[str] = ()
    value: Value = None
    document: Document | None = None
    data: bytes | None = None
    # What was found while recognising it, such as a bad name.
    remarks: Sequence[Finding] = ()
    _typos: set[str] | None = None
    _derived: tuple[Value, dict[object, Any]] | None = None

    def __init__(self, workspace: Workspace, folder: str, name: str, settings: Settings) -> None:
        self.workspace = workspace
        self.folder = folder
        self.name = name
        self.path = folder + name if folder[-1] == os.sep else folder + os.sep + name
        self.settings = settings

    @staticmethod
    def at(workspace: Workspace, path: str) -> File:
        """A file that is read for another's sake, and so under no one's settings."""
        return File(workspace, *os.path.split(path), _DEFAULTS)

    def read(self, limit: int = MAX_TEXT) -> bytes:
        """The bytes, read once. An `Unreadable` that escapes a check becomes its one finding."""
        if self.data is None:
            self.data = self.workspace.read(self.path, limit)
        return self.data

    def other(self, path: str) -> File:
        """Another file, under this one's settings."""
        return File(self.workspace, *os.path.split(path), self.settings)

    def derived(self, compute: Callable[[File], T]) -> T:
        """`compute(file)`, for what follows from the text alone. It is kept while `value` is."""
        if self._derived is None or self._derived[0] is not self.value:
            self._derived = self.value, {}
        kept = self._derived[1]
        if compute not in kept:
            kept[compute] = compute(self)
        result: T = kept[compute]
        return result

    def nearest(self, word: str, known: Collection[str]) -> str | None:
        """What a typo in this file meant."""
        # Words are counted and not calls, since a file with findings is judged twice.
        typos = self._typos = self._typos or set()
        if len(typos) < _MOST_TYPOS:
            typos.add(word)
        return spelling.nearest(word, known) if word in typos else None
