"""Checks a selection of files, on as many processes and threads as pay."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from matls.check.checker import Checker
from matls.check.reports import FileReport
from matls.cli import console, processes
from matls.cli.selection import Selection
from matls.formats.base import Lookalike

T = TypeVar("T")
R = TypeVar("R")
# A folder, some of its files' names, and whether the user named them.
Batch = tuple[str, Sequence[str], bool]

_BATCH_SIZE = 128
# Starting a process costs about as much as checking a few hundred small files.
_FILES_PER_PROCESS = 600
# Each thread may hold a whole decoded image.
_MOST_THREADS = 4
_HEAVY_FILES_PER_PROCESS = 100
_SECONDS_BEFORE_PROGRESS = 0.5


class Outcome:
    def __init__(self) -> None:
        self.checked = 0
        self.lookalikes = 0
        # How many of the baseline's findings are gone.
        self.mended = 0
        self.formats: set[str] = set()
        self.reports: list[FileReport] = []
        # The files whose errors keep others from being checked.
        self.obstacles: set[str] = set()
        self.named_and_checked: set[str] = set()
        # Files whose checks are heavy, and are left for threads: each path, and if it was named.
        self.heavy: list[tuple[str, bool]] = []


def batches_of(selection: Selection, size: int = _BATCH_SIZE) -> list[Batch]:
    batches: list[Batch] = [
        (folder, names[start : start + size], False)
        for folder, names in selection.folders.items()
        for start in range(0, len(names), size)
    ]
    for paths, named in ((selection.named, True), (selection.implied, False)):
        batches += [(folder, [name], named) for folder, name in map(os.path.split, paths)]
    return batches


def in_processes(
    work: Callable[[Sequence[Batch]], T],
    selection: Selection,
    files_per_process: int = _FILES_PER_PROCESS,
) -> list[T]:
    """`work` on each share of the files."""
    batches = batches_of(selection, min(_BATCH_SIZE, files_per_process))
    files = sum(len(names) for _, names, _ in batches)
    shares = max(1, min(processes.available(), files // files_per_process))
    return processes.run(lambda share: work(batches[share::shares]), shares)


def check_all(checker: Checker, selection: Selection, *, quiet: bool = False) -> Outcome:
    outcome, *others = in_processes(lambda batches: _check(checker, batches), selection)
    for other in others:
        outcome.checked += other.checked
        outcome.lookalikes += other.lookalikes
        outcome.reports += other.reports
        outcome.heavy += other.heavy
        outcome.formats |= other.formats
        outcome.named_and_checked |= other.named_and_checked
    if outcome.heavy:
        outcome.reports += _check_heavy(checker, outcome.heavy, quiet)
    outcome.reports += selection.unreadable
    needed = {path for report in outcome.reports for path in report.held_up_by}
    for path in needed.difference(report.path for report in outcome.reports):
        if report := checker.check_path(path, needed=True):
            outcome.checked += 1
            outcome.reports.append(report)
    return outcome


def _check(checker: Checker, batches: Sequence[Batch]) -> Outcome:
    outcome = Outcome()
    for folder, names, named in batches:
        for file, format, kind in checker.recognise_all(folder, names, named=named):
            if isinstance(kind, Lookalike):
                outcome.lookalikes += not named and bool(format)
                continue
            outcome.checked += 1
            outcome.formats.add(format)
            if named:
                outcome.named_and_checked.add(file.path)
            if kind.is_heavy:
                outcome.heavy.append((file.path, named))
            elif report := checker.check(file, format, kind):
                outcome.reports.append(report)
    return outcome


def _check_heavy(
    checker: Checker, files: Sequence[tuple[str, bool]], quiet: bool
) -> list[FileReport]:
    if len(files) == 1:
        report = checker.check_path(files[0][0], named=files[0][1])
        return [report] if report else []
    shows_progress = not quiet and console.is_terminal(sys.stderr)
    # Threads gain only while libraries work, and with many small files they mostly wait in turn.
    shares = min(processes.available(), len(files) // _HEAVY_FILES_PER_PROCESS) or 1

    def check(each: tuple[str, bool]) -> FileReport | None:
        return checker.check_path(each[0], named=each[1])

    def check_share(share: int) -> list[FileReport]:
        own = files[share::shares]
        results = map(check, own) if shares > 1 else _on_threads(check, own)
        reports, started = [], time.monotonic()
        for report in results:
            reports.append(report)
            if (
                shows_progress
                and not share
                and time.monotonic() - started > _SECONDS_BEFORE_PROGRESS
            ):
                reports += console.tracked(results, "Checking", len(own), len(reports))
        return [report for report in reports if report]

    return [report for reports in processes.run(check_share, shares) for report in reports]


def _on_threads(work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(min(processes.cores(), _MOST_THREADS))
    try:
        yield from pool.map(work, items)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
