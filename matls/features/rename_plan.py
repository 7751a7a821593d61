"""The edits that make every reference follow a rename, and the files that cannot take them."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Iterator, Mapping

from matls.check.checker import Checker
from matls.core.findings import TextEdit
from matls.core.text import listed, printable, quoted
from matls.features.baseline_moves import baseline_edits
from matls.features.file_moves import FileMoves
from matls.features.navigation import Symbol, users_of
from matls.features.referrers import BROKEN, Referrer, on_disk
from matls.workspace.file_names import FileNames
from matls.workspace.names import Mention, Namespace, Target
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
        self.about_to_be_saved: set[str] = set()
        self._left_alone: dict[str, str] = {}
        self._referrers: dict[str, Referrer] = {}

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
        for fault in dict.fromkeys(
            fault
            for path in self.moves
            for format in checker.formats_near(path)
            for fault in format.move_faults(checker.file(path), self.moves)
        ):
            (self.refusals if fault.is_obstacle else self._caveats).append(fault.text)
        self.edits |= baseline_edits(checker, self.moves, self.edits)

    def warn(self, caveat: str) -> None:
        self._caveats.append(caveat)

    def note_move(self, checker: Checker, source: str, destination: str) -> None:
        """The paths to and from the file follow in `finish`, when all the moves are known."""
        self.moves[source] = destination
        for symbol in self.paths.note(checker, source):
            self._note_unsaved(checker, symbol)

    def _note_unsaved(self, checker: Checker, symbol: Symbol) -> None:
        for path in _behind_buffers(checker, symbol):
            if path not in self.about_to_be_saved:
                self._left_alone[path] = "it is different on disk"

    def _referrer(self, checker: Checker, path: str) -> Referrer:
        if path not in self._referrers:
            self._referrers[path] = Referrer(checker, path)
        return self._referrers[path]

    def _follow_paths_in(self, checker: Checker, path: str) -> str | None:
        referrer = self._referrer(checker, path)
        if referrer.mentions is None:
            return referrer.why_unreadable if path in self.paths.referrers else None
        paths = [each for each in referrer.mentions.all if isinstance(each.namespace, FileNames)]
        changes = dict(self.paths.new_names(referrer.mentions.file, paths))
        if not changes and path in self.paths.referrers and referrer.is_broken:
            return referrer.obstacle or BROKEN
        return self._rewrite(referrer, {each.name for each in changes}, changes)

    def follow(self, checker: Checker, symbol: Symbol, new_name: str) -> None:
        unread = symbol.namespace.users(symbol.file, UNREAD) or ()
        for path in _distinct_files(checker, [*users_of(symbol), *unread]):
            if reason := self._follow_in(checker, path, symbol, new_name):
                self._left_alone[path] = reason
        self._note_unsaved(checker, symbol)
        if caveat := symbol.namespace.rename_caveat(symbol.file, symbol.name):
            self.warn(caveat)

    def _follow_in(self, checker: Checker, path: str, symbol: Symbol, new_name: str) -> str | None:
        """Returns why the old name may be left there."""
        referrer = self._referrer(checker, path)
        mentions = referrer.mentions.of(symbol) if referrer.mentions else []
        if symbol.target == Target(path) and not mentions:
            return None
        moved_to = symbol.namespace.moved(symbol.file, symbol.target, new_name)
        changes = {}
        for mention in mentions:
            assert referrer.mentions
            name = mention.namespace.respelt(
                referrer.mentions.file, mention.name, new_name, moved_to
            )
            if name is None:
                return "it cannot name the file in its new place"
            changes[mention] = name
        return self._rewrite(referrer, {symbol.name}, changes)

    def _rewrite(
        self, referrer: Referrer, old_names: Iterable[str], changes: Mapping[Mention, str]
    ) -> str | None:
        edits, reason = referrer.edits(old_names, changes)
        if edits:
            self.edits.setdefault(referrer.path, []).extend(edits)
        return reason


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
        if is_near and name not in data and name in on_disk(path):
            yield path
