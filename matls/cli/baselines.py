"""Counts what a run has mended of the baselines, and writes them."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Sequence

from matls import catalog
from matls.check.accepting import NEVER_ACCEPTED, can_be_accepted, entry_of
from matls.check.checker import Checker
from matls.check.reports import FileReport
from matls.cli import console
from matls.cli.console import UsageError, shown_path
from matls.cli.runner import Outcome
from matls.cli.selection import Selection
from matls.config.baseline import BASELINE_NAME, Baseline, Entry, baseline_text, pruned_text
from matls.core.text import counted
from matls.workspace.paths import is_within
from matls.workspace.writing import create_file, replace_file


class Tally:
    """A run says nothing of the files and rules that it left out, so their entries are kept."""

    def __init__(self, checker: Checker, selection: Selection, outcome: Outcome) -> None:
        self._checker = checker
        self._selection = selection
        self._reports = outcome.reports
        self._obstacles = outcome.obstacles
        self._unsure = [each.path for each in outcome.reports if _is_partial(each)]
        self._unsure += outcome.obstacles

    def _covered(self, baseline: Baseline) -> Iterator[Entry]:
        folder = os.path.dirname(baseline.path)
        unsure = {baseline.name_of(each) for each in self._unsure if is_within(each, folder)}
        for entry in baseline.counts:
            path = os.path.join(folder, *entry.file.split("/"))
            if entry.file not in unsure and self._selection.covers(path):
                settings = self._checker.settings(folder)
                if not settings.is_narrowed or (
                    settings.enables(entry.code, path) and not settings.is_excluded(path)
                ):
                    yield entry

    def mended(self, baseline: Baseline) -> Counter[Entry]:
        accepted = Counter(
            entry_of(baseline.name_of(report.path), each, report.data)
            for report in self._reports
            if report.accepted and self._checker.baseline(os.path.dirname(report.path)) is baseline
            for each in report.accepted
        )
        gone = Counter({each: baseline.counts[each] for each in self._covered(baseline)}) - accepted
        return Counter({each: n for each, n in gone.items() if self._is_served(each, baseline)})

    def _is_served(self, entry: Entry, baseline: Baseline) -> bool:
        """Not if its file has a nearer baseline."""
        folder = os.path.join(os.path.dirname(baseline.path), *entry.file.split("/")[:-1])
        return self._checker.baseline(folder) is baseline

    def prune(self) -> None:
        if not self._selection.baselines:
            raise UsageError(f"there is no {BASELINE_NAME} to prune")
        for baseline in self._selection.baselines.values():
            mended = self.mended(baseline)
            left = Counter(baseline.counts) - mended
            _save(baseline, pruned_text(baseline, left))
            console.say(
                f"Dropped {counted(mended.total(), 'mended finding')} from"
                f" {shown_path(baseline.path)}, which accepts {left.total():,}."
            )

    def write(self) -> list[FileReport]:
        """Returns what cannot be accepted. A file that has a nearer baseline goes into that."""
        here = os.getcwd()
        own = self._checker.baseline(here)
        if own is None or os.path.dirname(own.path) != here:
            own = Baseline(os.path.join(here, BASELINE_NAME), _taken_over(own, here))
        nearer = (each for each in self._selection.baselines.values() if is_within(each.path, here))
        baselines = {each.path: each for each in (*nearer, own)}
        counts = {path: self._uncovered(each) for path, each in baselines.items()}
        left = []
        for report in self._reports:
            every = [*report.diagnostics, *report.accepted]
            if len(report.diagnostics) > catalog.MOST_FINDINGS:
                whole = self._checker.check_path(report.path, named=True, capped=False) or report
                every = [*whole.diagnostics, *whole.accepted]
            if is_within(report.path, here) and report.path not in self._obstacles:
                nearest = self._checker.baseline(os.path.dirname(report.path))
                baseline = baselines.get(nearest.path if nearest else "", own)
                name = baseline.name_of(report.path)
                wanted = filter(can_be_accepted, every)
                counts[baseline.path] |= Counter(entry_of(name, e, report.data) for e in wanted)
                every = [each for each in every if not can_be_accepted(each)]
            left.append(report._replace(diagnostics=every, accepted=()))
        for path, baseline in baselines.items():
            _save(baseline, baseline_text(counts[path]))
            console.say(f"{shown_path(path)} accepts {counted(counts[path].total(), 'finding')}.")
        return left

    def _uncovered(self, baseline: Baseline) -> Counter[Entry]:
        covered = set(self._covered(baseline))
        return Counter({each: n for each, n in baseline.counts.items() if each not in covered})


def _taken_over(outer: Baseline | None, folder: str) -> dict[Entry, int]:
    """A new baseline in `folder` hides the outer one from the files there."""
    if outer is None:
        return {}
    start = outer.name_of(os.path.join(folder, ""))
    return {
        entry._replace(file=entry.file.removeprefix(start)): count
        for entry, count in outer.counts.items()
        if entry.file.startswith(start)
    }


def _is_partial(report: FileReport) -> bool:
    codes: Sequence[str] = [each.code for each in report.diagnostics]
    return bool(report.unverified or report.held_up_by or NEVER_ACCEPTED.intersection(codes))


def _save(baseline: Baseline, data: bytes) -> None:
    if not os.path.lexists(baseline.path):
        reason = create_file(baseline.path, data)
    else:
        reason = replace_file(baseline.path, baseline.data, data) if data != baseline.data else None
    if reason:
        raise UsageError(f"cannot write {shown_path(baseline.path)}: {reason}")
