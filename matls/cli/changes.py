"""`--changed-since` and the hook: changed files in full, and what the change brought to others."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from matls.check import discovery
from matls.check.accepting import entry_of
from matls.check.checker import Checker
from matls.check.reports import Diagnostic, FileReport
from matls.cli import console
from matls.cli.console import UsageError
from matls.cli.runner import Outcome
from matls.cli.selection import Selection
from matls.config import CONFIG_NAME, Config
from matls.config.baseline import BASELINE_NAME
from matls.core.text import printable
from matls.formats import DECLARED
from matls.formats.base import Format, Lookalike
from matls.workspace import history
from matls.workspace.file import File
from matls.workspace.history import Changes, EarlierWorkspace, GitFails
from matls.workspace.paths import is_within, parts_below

# Beyond this many changes, checking every file is quicker than finding each one's users.
_MANY = 200
_FEW_NAMES = 50


class ChangeRun:
    """With no `ref` it is the hook, whose `paths` are the commit's files."""

    def __init__(
        self, checker: Checker, config: Config, paths: Sequence[str], ref: str | None
    ) -> None:
        self._checker = checker
        self._config = config
        checker.workspace.searches_left = _FEW_NAMES
        start = os.getcwd() if ref is None else paths[0]
        top = checker.workspace.folder_above(start, ".git")
        if top is None:
            option = "--pre-commit" if ref is None else "--changed-since"
            raise UsageError(f"{option} needs a git repository")
        try:
            self._changes = Changes(top, _base(top, ref), with_untracked=ref is not None)
        except GitFails as error:
            raise UsageError(str(error)) from None
        changed = self._changes.added | self._changes.earlier
        if ref is None:
            self._within, self._whole = [start], set(paths)
            changed = self._whole | {each for each in changed if not os.path.lexists(each)}
        else:
            self._within, self._whole = list(paths), changed
        self.selection = self._select(changed)
        self.selection.is_of_changes = True

    def _select(self, changed: Collection[str]) -> Selection:
        for path in self._within:
            if not os.path.lexists(path):
                raise UsageError(f"{console.shown_path(path)}: no such file or folder")
        if len(changed) > _MANY or any(map(self._may_affect_any, changed)):
            self._checker.workspace.searches_left = 0
            return Selection(self._checker, self._within)
        selection = Selection(self._checker, [])
        self._checker.workspace.tops = list(
            filter(os.path.isdir, map(os.path.abspath, self._within))
        )
        reached = (each for each in self._with_dependants(changed) if self._is_in_scope(each))
        selection.add_as_if_walked(reached)
        return selection

    @cached_property
    def _earlier(self) -> Checker:
        workspace = EarlierWorkspace(self._changes)
        workspace.tops = self._checker.workspace.tops
        return Checker(workspace, self._config)

    @cached_property
    def _declaring_folders(self) -> list[str]:
        configs = history.files_called(self._changes.top, CONFIG_NAME)
        folders = map(os.path.dirname, configs)
        return [each for each in folders if self._checker.settings(each).declarations]

    def _views(self, checker: Checker, path: str) -> Iterator[tuple[Format, File]]:
        """A declared format's schema and references may lie outside its folder."""
        yield from ((format, checker.file(path)) for format in checker.formats_near(path))
        recognised = checker.recognise(path) if os.path.lexists(path) else None
        if recognised is None or isinstance(recognised.kind, Lookalike):
            for folder in (each for each in self._declaring_folders if not is_within(path, each)):
                file = File(checker.workspace, *os.path.split(path), checker.settings(folder))
                yield checker.format(DECLARED), file

    def _may_affect_any(self, path: str) -> bool:
        if os.path.basename(path) in (CONFIG_NAME, BASELINE_NAME) or os.path.isdir(path):
            return True
        return any(format.governs(file) for format, file in self._views(self._checker, path))

    def _with_dependants(self, changed: Iterable[str]) -> set[str]:
        reached, pending = set(changed), list(changed)
        while pending:
            path = pending.pop()
            # What named a deleted file can be found only where that file still is.
            is_gone = path in self._changes.earlier and not os.path.lexists(path)
            for checker in (self._checker, self._earlier) if is_gone else (self._checker,):
                for format, file in self._views(checker, path):
                    others = {
                        *format.affected_by(file),
                        *format.rivals_of(file),
                        *format.users_of(file),
                    }
                    pending += others - reached
                    reached |= others
        return reached

    def _is_in_scope(self, path: str) -> bool:
        """Whether a walk of the named folders would meet it."""
        top = next((each for each in self._within if is_within(path, each)), None)
        if top is None or not os.path.lexists(path):
            return False
        parts = (parts_below(top, path) or [])[:-1]
        folders = [os.path.join(top, *parts[:depth]) for depth in range(len(parts) + 1)]
        return all(
            discovery.why_not_entered(self._checker, outer, os.path.basename(inner), top) is None
            for outer, inner in pairwise(folders)
        )

    def narrow(self, checker: Checker, outcome: Outcome) -> None:
        """Drop what an untouched file had before the change."""
        for index, report in enumerate(outcome.reports):
            if report.path not in self._whole:
                outcome.reports[index] = report = report._replace(held_up_by=())
            if report.path not in self._whole and report.diagnostics:
                now = checker.check_path(report.path, needed=True, capped=False) or report
                before = self._earlier.check_path(report.path, needed=True, capped=False)
                outcome.reports[index] = report._replace(diagnostics=_brought(now, before))


def _base(top: str, ref: str | None) -> str | None:
    head = "HEAD"
    if ref is None:
        ref, head = (os.environ.get(f"PRE_COMMIT_{side}_REF", "") for side in ("FROM", "TO"))
        if not (ref and head):
            return history.last_commit(top)
    base, is_merge_base = history.base_of(top, ref, head)
    if not is_merge_base:
        console.say(f"matlint: with no merge base, all that differs from {printable(ref)} counts")
    return base


def _brought(now: FileReport, before: FileReport | None) -> list[Diagnostic]:
    had = Counter(
        (entry_of("", each, now.data), each.severity)
        for each in (before.diagnostics if before else ())
    )
    brought = []
    for each in now.diagnostics:
        had[key := (entry_of("", each, now.data), each.severity)] -= 1
        if had[key] < 0:
            brought.append(each)
    return brought
