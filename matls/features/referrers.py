"""A file that may have a name which is being changed: whether it can be edited, and how."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from functools import cached_property

from matls.check.checker import Checker
from matls.core.findings import TextEdit
from matls.core.text import quoted
from matls.features.navigation import Mentions
from matls.formats.base.keyed import KeyedKind
from matls.syntax.conflicts import merge_conflict
from matls.syntax.encoding import is_utf8, legible
from matls.workspace import disk
from matls.workspace.disk import Missing, Unreadable
from matls.workspace.names import Mention

BROKEN = "it has a syntax error"
_NOT_UTF8 = "it is not saved as UTF-8"


class Referrer:
    """It is read once, since a moving folder may hold thousands of the files that it names."""

    def __init__(self, checker: Checker, path: str) -> None:
        self.path = path
        self._is_misread = path in checker.workspace.misread
        opened = checker.open(path, even_excluded=True)
        # None for a file that we cannot check.
        self.mentions = Mentions(*opened) if opened else None
        self.why_unreadable: str | None = None
        self._data = b""
        try:
            self._data = opened[0].read() if opened else checker.workspace.read(path)
        except Unreadable as error:
            self.why_unreadable = None if isinstance(error, Missing) else str(error)

    @property
    def is_broken(self) -> bool:
        document = self.mentions.file.document if self.mentions else None
        return document is not None and not (document.intact and document.root)

    def edits(
        self, old_names: Iterable[str], changes: Mapping[Mention, str]
    ) -> tuple[list[TextEdit], str | None]:
        """Those that give each mention its new name, and why an old one may be left."""
        is_foreign = not "".join(changes.values()).isascii()
        obstacle = self.obstacle or (is_foreign and not self._is_utf8_on_disk and _NOT_UTF8)
        if self.mentions is None or obstacle:
            is_named = changes or self._times_written(old_names)
            return [], (obstacle or "it is not checked") if is_named else self.why_unreadable
        kind = self.mentions.kind
        edits = [
            TextEdit(
                each.span, kind.syntax.literal(name)[1:-1] if isinstance(kind, KeyedKind) else name
            )
            for each, name in changes.items()
        ]
        is_some_left = self.is_broken and self._times_written(old_names) > len(changes)
        return edits, BROKEN if is_some_left else None

    @cached_property
    def _legible(self) -> bytes:
        return legible(self._data)

    def _times_written(self, names: Iterable[str]) -> int:
        return sum(self._legible.count(quoted(name).encode()) for name in names)

    @cached_property
    def _is_utf8_on_disk(self) -> bool:
        return is_utf8(on_disk(self.path))

    @cached_property
    def obstacle(self) -> str | None:
        """Why it cannot be edited exactly."""
        # An editor would read such bytes its own way, and then save what it read.
        if not is_utf8(self._data) or self._is_misread:
            return _NOT_UTF8
        if merge_conflict(self._data):
            return "it has a merge conflict"
        is_locked = os.path.exists(self.path) and not os.access(self.path, os.W_OK)
        return "it is read-only" if is_locked else None


def on_disk(path: str) -> bytes:
    try:
        return disk.read(path, disk.MAX_TEXT)
    except Unreadable:
        return b""
