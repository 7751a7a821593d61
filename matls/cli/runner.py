"""Checks a selection of files, on as many processes and threads as pay."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterable, Sequence

from matls.cli import console, processes
from matls.cli.selection import Selection
from matls.engine import Engine, Verdict
from matls.formats.base import Lookalike

# A folder, some of its files' names, and whether the user named them.
Batch = tuple[str, Sequence[str], bool]

_BATCH_SIZE = 128
# Starting a process costs about as much as checking a few hundred small files.
_FILES_PER_PROCESS = 600
# Each thread may hold a whole decoded image.
_MOST_THREADS = 4
_SECONDS_BEFORE_PROGRESS = 0.5


class Outcome:
    def __init__(self) -> None:
        self.checked = 0
        self.lookalikes = 0
        self.formats: set[str] = set()
        self.verdicts: list[Verdict] = []
        self.named_and_checked: set[str] = set()
        # Files whose checks are heavy, and are left for threads: each path, and if it was named.
        self.heavy: list[tuple[str, bool]] = []


def batches_of(selection: Selection) -> list[Batch]:
    batches: list[Batch] = [
        (folder, names[start : start + _BATCH_SIZE], False)
        for folder, names in selection.folders.items()
        for start in range(0, len(names), _BATCH_SIZE)
    ]
    for paths, named in ((selection.named, True), (selection.implied, False)):
        batches += [(folder, [name], named) for folder, name in map(os.path.split, paths)]
    return batches


def check_all(engine: Engine, selection: Selection, *, quiet: bool = False) -> Outcome:
    batches = batches_of(selection)
    files = sum(len(names) for _, names, _ in batches)
    shares = max(1, min(processes.available(), files // _FILES_PER_PROCESS))
    outcome, *others = processes.run(lambda share: _check(engine, batches[share::shares]), shares)
    for other in others:
        outcome.checked += other.checked
        outcome.lookalikes += other.lookalikes
        outcome.verdicts += other.verdicts
        outcome.heavy += other.heavy
        outcome.formats |= other.formats
        outcome.named_and_checked |= other.named_and_checked
    if outcome.heavy:
        outcome.verdicts += _check_heavy(engine, outcome.heavy, quiet)
    outcome.verdicts += selection.unreadable
    needed = {path for verdict in outcome.verdicts for path in verdict.held_up_by}
    for path in needed.difference(verdict.path for verdict in outcome.verdicts):
        if verdict := engine.check_path(path, needed=True):
            outcome.checked += 1
            outcome.verdicts.append(verdict)
    return outcome


def _check(engine: Engine, batches: Sequence[Batch]) -> Outcome:
    outcome = Outcome()
    for folder, names, named in batches:
        for file, format, kind in engine.claims(folder, names, named=named):
            if isinstance(kind, Lookalike):
                outcome.lookalikes += not named and bool(format)
                continue
            outcome.checked += 1
            outcome.formats.add(format)
            if named:
                outcome.named_and_checked.add(file.path)
            if kind.is_heavy:
                outcome.heavy.append((file.path, named))
            elif verdict := engine.check(file, format, kind):
                outcome.verdicts.append(verdict)
    return outcome


def _check_heavy(engine: Engine, files: Sequence[tuple[str, bool]], quiet: bool) -> list[Verdict]:
    if len(files) == 1:
        verdict = engine.check_path(files[0][0], named=files[0][1])
        return [verdict] if verdict else []
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(min(processes.cores(), _MOST_THREADS))
    try:
        results = pool.map(lambda each: engine.check_path(each[0], named=each[1]), files)
        verdicts, started = [], time.monotonic()
        for verdict in results:
            verdicts.append(verdict)
            is_long = time.monotonic() - started > _SECONDS_BEFORE_PROGRESS
            if is_long and not quiet and console.is_terminal(sys.stderr):
                verdicts += _with_progress(results, len(verdicts), len(files))
        return [verdict for verdict in verdicts if verdict]
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _with_progress(
    results: Iterable[Verdict | None], done: int, total: int
) -> list[Verdict | None]:
    from rich.console import Console
    from rich.progress import track

    terminal = Console(stderr=True)
    return list(track(results, "Checking", total, completed=done, console=terminal, transient=True))
