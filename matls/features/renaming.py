"""The edits that make every reference follow a rename, and the files that cannot take them."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Iterator, Mapping

from matls.check.checker import Checker
from matls.core.findings import TextEdit
from matls.core.text import Span, listed, printable, quoted
from matls.features.baseline_moves import baseline_edits
from matls.features.file_moves import FileMoves
from matls.features.navigation import Symbol, mentions_in, users_of
from matls.formats.base import Kind
from matls.formats.base.keyed import KeyedKind
from matls.syntax.conflicts import merge_conflict
from matls.syntax.encoding import is_utf8, legible
from matls.workspace import disk
from matls.workspace.disk import Missing, Unreadable
from matls.workspace.file import File
from matls.workspace.file_names import FileNames
from matls.workspace.names import Namespace, Target
from matls.workspace.uses import UNREAD

_MOST_NAMED = 10


class Renaming:
    """`edits` are in the files as they are now, before `move`, which is from and to.

    `stranded` has, for each file that is moving without its references, the path that they name.
    """

    def __init__(self) -> None:
        self.edits: dict[str, list[TextEdit]] = {}
        self.move: tuple[str, str] | None = None
        # The old and new path of every file that moves.
        self.moves: dict[str, str] = {}
        self.paths = FileMoves(self.moves)
        self.stranded: dict[str, str] = {}
        # The new names that files of this same move have taken.
        self.taken: set[tuple[Namespace, Hashable, str]] = set()
        # Why the references of some moving files cannot follow them.
        self.refusals: list[str] = []
        self._caveats: list[str] = []
        self._left_alone: dict[str, str] = {}

    @property
    def caveats(self) -> list[str]:
        """What the user must still see to."""
        files = [
            f"{printable(os.path.basename(path))} ({reason})"
            for path, reason in sorted(self._left_alone.items())
        ]
        if len(files) > _MOST_NAMED:
            files[_MOST_NAMED:] = [f"{len(files) - _MOST_NAMED:,} more"]
        missed = [f"The old name may still stand in {listed(files, 'and')}."] if files else []
        refusals = [f"{each} Its references were not changed." for each in self.refusals]
        return list(dict.fromkeys(missed + refusals + self._caveats))

    @property
    def obstacles(self) -> list[str]:
        """Why some reference would no longer stand for what it did."""
        files = sorted(self._left_alone.items())
        return [
            *self.refusals,
            *(f"{printable(path)} cannot be edited: {why}." for path, why in files),
        ]

    def finish(self, checker: Checker) -> None:
        """Call it once, after the last reference has been followed."""
        for path in _distinct_files(checker, [*self.paths.referrers, *self.paths.movers]):
            if reason := self._follow_paths_in(checker, path):
                self._left_alone[path] = reason
        for path, refusal in self.paths.refusals.items():
            self.refusals.append(refusal)
            if path in self.moves:
                self.stranded[self.moves[path]] = self.paths.origins.get(path, path)
        self._caveats += self.paths.caveats
        self.edits |= baseline_edits(checker, self.moves, self.edits)

    def warn(self, caveat: str) -> None:
        self._caveats.append(caveat)

    def note_move(self, checker: Checker, source: str, destination: str) -> None:
        """The paths to and from the file follow in `finish`, when all the moves are known."""
        self.moves[source] = destination
        for symbol in self.paths.note(checker, source):
            for path in _behind_buffers(checker, symbol):
                self._left_alone[path] = "it is different on disk"

    def _follow_paths_in(self, checker: Checker, path: str) -> str | None:
        opened = checker.open(path, even_excluded=True)
        if opened is None:
            return _why_unreadable(checker, path) if path in self.paths.referrers else None
        file, kind = opened
        mentions = [each for each in kind.mentions(file) if isinstance(each.namespace, FileNames)]
        changes = dict(self.paths.new_names(file, mentions))
        names = {each.name for each in changes}
        reason = self._rewrite(
            checker, path, opened, names, {e.span: n for e, n in changes.items()}
        )
        is_unsure = not changes and path in self.paths.referrers and _is_broken(file)
        return "it has a syntax error" if is_unsure else reason

    def follow(self, checker: Checker, symbol: Symbol, new_name: str) -> None:
        unread = symbol.namespace.users(symbol.file, UNREAD) or ()
        for path in _distinct_files(checker, [*users_of(symbol), *unread]):
            if reason := self._follow_in(checker, path, symbol, new_name):
                self._left_alone[path] = reason
        for path in _behind_buffers(checker, symbol):
            self._left_alone[path] = "it is different on disk"
        if caveat := symbol.namespace.rename_caveat(symbol.file, symbol.name):
            self.warn(caveat)

    def _follow_in(self, checker: Checker, path: str, symbol: Symbol, new_name: str) -> str | None:
        """Returns why the old name may be left there."""
        opened = checker.open(path, even_excluded=True)
        spans = [each.span for each in mentions_in(*opened, symbol)] if opened else []
        if symbol.target == Target(path) and not spans:
            return None
        if opened is None and (reason := _why_unreadable(checker, path)) is not None:
            return reason
        return self._rewrite(checker, path, opened, {symbol.name}, dict.fromkeys(spans, new_name))

    def _rewrite(
        self,
        checker: Checker,
        path: str,
        opened: tuple[File, Kind] | None,
        old_names: Iterable[str],
        changes: Mapping[Span, str],
    ) -> str | None:
        try:
            data = opened[0].read() if opened else checker.workspace.read(path)
        except Unreadable:
            return None
        written = sum(legible(data).count(quoted(name).encode()) for name in old_names)
        new_text = "".join(changes.values())
        if (changes or written) and (obstacle := _obstacle(checker, path, data, new_text)):
            return obstacle
        if opened is None:
            return "it is not checked" if written else None
        file, kind = opened
        for span, name in changes.items():
            text = kind.syntax.literal(name)[1:-1] if isinstance(kind, KeyedKind) else name
            self.edits.setdefault(path, []).append(TextEdit(span, text))
        return "it has a syntax error" if _is_broken(file) and written > len(changes) else None


def _is_broken(file: File) -> bool:
    return file.document is not None and not (file.document.intact and file.document.root)


def _why_unreadable(checker: Checker, path: str) -> str | None:
    try:
        checker.workspace.read(path)
    except Unreadable as error:
        return None if isinstance(error, Missing) else str(error)
    return None


def _distinct_files(checker: Checker, paths: Iterable[str]) -> Iterable[str]:
    """One name for each file, an open one if possible: editors keep one buffer for linked names."""

    def preference(path: str) -> tuple[bool, bool]:
        return path in checker.workspace.buffers, not os.path.islink(path)

    files: dict[Hashable, str] = {}
    for path in paths:
        try:
            status = os.stat(path)
            identity: Hashable = (status.st_dev, status.st_ino) if status.st_ino else path
        except OSError:
            identity = path
        files[identity] = max(files.get(identity, path), path, key=preference)
    return files.values()


def _behind_buffers(checker: Checker, symbol: Symbol) -> Iterator[str]:
    """The open files that have the name on disk, and not in the editor."""
    name, scope = quoted(symbol.name).encode(), symbol.namespace.scope
    for path, data in checker.workspace.buffers.items():
        is_near = scope(symbol.file) and scope(checker.file(path)) == scope(symbol.file)
        if is_near and name not in data and name in _on_disk(path):
            yield path


def _on_disk(path: str) -> bytes:
    try:
        return disk.read(path, disk.MAX_TEXT)
    except Unreadable:
        return b""


def _obstacle(checker: Checker, path: str, data: bytes, new_name: str) -> str | None:
    """Why a file cannot be edited exactly."""
    # An editor would read such bytes its own way, and then save what it read.
    if not is_utf8(data) or path in checker.workspace.misread:
        return "it is not saved as UTF-8"
    if not (new_name.isascii() or is_utf8(_on_disk(path))):
        return "it is not saved as UTF-8"
    if merge_conflict(data):
        return "it has a merge conflict"
    return "it is read-only" if os.path.exists(path) and not os.access(path, os.W_OK) else None
