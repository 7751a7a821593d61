"""Keeps a whole project checked as it changes, in steps small enough to fit between keystrokes."""

from __future__ import annotations

import os
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import partial
from typing import NamedTuple

from matls.check.checker import Checker
from matls.check.discovery import WalkEntry
from matls.check.reports import FileReport, unreadable_folder
from matls.config import Config
from matls.formats.base import Lookalike
from matls.workspace.live import LiveWorkspace, Post
from matls.workspace.paths import is_within
from matls.workspace.watching import Watcher

# Under constant change there is never a quiet moment to extend the watch in.
_LONGEST_UNWATCHED_SECONDS = 5


class _Contents(NamedTuple):
    """What a walk finds in one folder: its likely files' names, and the rest as in `WalkEntry`."""

    names: frozenset[str] = frozenset()
    folders: frozenset[str] = frozenset()
    implied: frozenset[str] = frozenset()
    fault: str | None = None


_NOTHING = _Contents()


class IncrementalChecker:
    """Checks the files under `roots`, and the `named` ones wherever they are.

    `on_report` hears of each file whose report has changed, and of a named one after every check.
    `on_disk_change` hears of the files and folders that changed, before any is checked again.
    """

    def __init__(
        self,
        config: Config,
        post: Post,
        on_report: Callable[[str, FileReport | None], None],
        on_disk_change: Callable[[set[str]], None] = lambda paths: None,
        *,
        use_cache: bool = True,
        for_closed_files: Config | None = None,
    ) -> None:
        self.workspace = LiveWorkspace(post, use_cache=use_cache)
        self.checker = Checker(self.workspace, config)
        self._background = Checker(self.workspace, for_closed_files or config)
        self.reports: dict[str, FileReport] = {}
        # The files that are ours, and the format of each.
        self.files: dict[str, str] = {}
        self._on_report = on_report
        self._on_disk_change = on_disk_change
        self._watcher = Watcher(
            lambda *change: post(partial(self.changed, *change)), self.workspace.folders
        )
        self._watched_at = time.monotonic()
        self._roots: set[str] = set()
        self._named: set[str] = set()
        self._visited: dict[str, _Contents] = {}
        self._implied: set[str] = set()
        # For each file, how many others' checks a fault in it holds up.
        self._needed: Counter[str] = Counter()
        self._stale_folders: set[str] = set()
        self._stale_files: set[str] = set()
        self._stale_named: set[str] = set()
        self._revisit = self._stale_folders.add
        self._recheck = self._mark_stale

    def set_roots(self, roots: Iterable[str]) -> None:
        old, self._roots = self._roots, set(roots)
        self.workspace.tops = sorted(self._roots)
        self._stale_folders |= old ^ self._roots

    def open(self, path: str) -> None:
        self._named.add(path)
        self._mark_stale(path)

    def close(self, path: str) -> None:
        self._named.discard(path)
        self._stale_named.discard(path)
        self._check(path, always_tell=True)

    def changed(self, paths: set[str], within: Collection[str] = ()) -> None:
        self.workspace.changed(paths, within=within)
        self._on_disk_change(paths | set(within))

    @property
    def backlog(self) -> int:
        return len(self._stale_folders) + len(self._stale_files) + len(self._stale_named)

    @property
    def is_settled(self) -> bool:
        return not self.backlog and not self.workspace.awaits_jobs

    def state(self) -> object:
        """Equal for as long as a report of the project would be."""
        return len(self.files), {path: _gist(each) for path, each in self.reports.items()}

    def check_now(self, path: str) -> None:
        """Bring one named file up to date."""
        if path in self._stale_named:
            self._stale_named.remove(path)
            self._check(path)

    def step(self) -> bool:
        """Do one piece of the work. False if none is left."""
        is_overdue = time.monotonic() - self._watched_at > _LONGEST_UNWATCHED_SECONDS
        if self._stale_named:
            self._check(self._stale_named.pop())
        elif self._stale_folders:
            self._visit(self._stale_folders.pop())
        elif self.workspace.folders.unwatched and (is_overdue or not self._stale_files):
            self._watched_at = time.monotonic()
            self._watcher.watch(self.workspace.folders.take_new(), self._roots)
        elif self.workspace.index_some():
            pass
        elif self._stale_files:
            self._check(self._stale_files.pop())
        else:
            return False
        return True

    def stop_watching(self) -> None:
        self._watcher.close()

    def _mark_stale(self, path: str) -> None:
        (self._stale_named if path in self._named else self._stale_files).add(path)

    def _is_walked(self, folder: str) -> bool:
        return (
            folder in self._roots
            or folder in self._visited.get(os.path.dirname(folder), _NOTHING).folders
        )

    def _visit(self, folder: str) -> None:
        old, new = self._visited.pop(folder, _NOTHING), _NOTHING
        if self._is_walked(folder):
            look = partial(self._look, folder)
            new = self._visited[folder] = self.workspace.track((self._revisit, folder), look)
        else:
            self.workspace.forget((self._revisit, folder))
        self._stale_folders |= new.folders ^ old.folders
        self._implied = self._implied - old.implied | new.implied
        for path in new.implied ^ old.implied:
            self._mark_stale(path)
        for name in new.names ^ old.names:
            self._mark_stale(os.path.join(folder, name))
        self._tell(folder, unreadable_folder(folder, new.fault) if new.fault else None)

    def _look(self, folder: str) -> _Contents:
        top = max(
            (each for each in self._roots if is_within(folder, each)), key=len, default=folder
        )
        entry = WalkEntry(self._background, folder, top)
        names = frozenset(self._background.likely(folder, entry.files))
        return _Contents(names, frozenset(entry.entered), frozenset(entry.implied), entry.fault)

    def _check(self, path: str, always_tell: bool = False) -> None:
        folder, name = os.path.split(path)
        is_named = path in self._named
        self.files.pop(path, None)
        is_met = name in self._visited.get(folder, _NOTHING).names
        if is_named or is_met or path in self._implied or self._needed[path]:
            self.workspace.urgent = is_named
            report = self.workspace.track(
                (self._recheck, path), partial(self._judge, path, is_named)
            )
        else:
            self.workspace.forget((self._recheck, path))
            report = None
        self._tell(path, report, always_tell or is_named)

    def _judge(self, path: str, is_named: bool) -> FileReport | None:
        self.workspace.depend_on(path)
        checker = self.checker if is_named else self._background
        recognised = checker.recognise(path, named=is_named, needed=self._needed[path] > 0)
        if recognised is None or isinstance(recognised.kind, Lookalike):
            return checker.check_config(path)
        self.files[path] = recognised.format
        return checker.check(recognised.file, recognised.format, recognised.kind)

    def _tell(self, path: str, report: FileReport | None, always: bool = False) -> None:
        old = self.reports.pop(path, None)
        if report:
            self.reports[path] = report
        for each, change in ((report, 1), (old, -1)):
            for needed in each.held_up_by if each else ():
                self._needed[needed] += change
                if self._needed[needed] == max(change, 0):
                    self._mark_stale(needed)
        if always or _gist(old) != _gist(report):
            self._on_report(path, report)


def _gist(report: FileReport | None) -> object:
    return report and (
        report.data,
        [
            (*each[:6], [(r.message, r.where, r.path) for r in each.related])
            for each in (*report.diagnostics, *report.accepted)
        ],
        len(report.accepted),
    )
