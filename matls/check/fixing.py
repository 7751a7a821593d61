"""Fixes all that can be fixed in one file's text: `--fix`, and the editor's fix-all."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Sequence
from typing import NamedTuple

from matls.check.checker import Checker
from matls.check.reports import Diagnostic
from matls.core import edits
from matls.core.findings import ERROR, Fix

# One pass applies every fix that does not touch another, so a few suffice, except where the
# engine stops at the first fault and each pass can mend only that.
_MOST_PASSES = 1000

# A text, its findings, and how many fixes made it.
_Step = tuple[bytes, Sequence[Diagnostic], int]
_Candidate = tuple[Diagnostic, Fix]


class Fixed(NamedTuple):
    data: bytes
    applied: int


def automatic_fix(diagnostic: Diagnostic, *, unsafe: bool) -> Fix | None:
    """The fix to apply without asking."""
    usable = [fix for fix in diagnostic.fixes if not fix.on_request]
    return next((fix for fix in usable if fix.safe), usable[0] if unsafe and usable else None)


class Fixer:
    """Tries fixes on a workspace of its own, where the text under repair stands in for the file."""

    def __init__(self, checker: Checker, *, unsafe: bool) -> None:
        self._checker = checker.on_copy()
        self._workspace = self._checker.workspace
        self._unsafe = unsafe
        # The paths and titles of the fixes that made a new error in this file.
        self._rejected: set[tuple[str, str]] = set()

    def fix(self, path: str, data: bytes) -> Fixed:
        diagnostics, count, seen = self._check(path, data), 0, {data}
        self._rejected.clear()
        for _ in range(_MOST_PASSES):
            step = self._step(path, data, diagnostics)
            if step is None or step[0] in seen:
                break
            data, diagnostics, applied = step
            seen.add(data)
            count += applied
        self._workspace.buffers[path] = data
        return Fixed(data, count)

    def _step(self, path: str, data: bytes, diagnostics: Sequence[Diagnostic]) -> _Step | None:
        candidates = [
            (each, fix)
            for each in diagnostics
            if (fix := automatic_fix(each, unsafe=self._unsafe))
            and (each.path, fix.title) not in self._rejected
        ]
        # Until the text parses, errors that it holds may be out of sight; showing them is no harm.
        if syntax := [candidate for candidate in candidates if candidate[0].hides_others]:
            return self._apply(path, data, syntax)
        # All at once or, if that makes a new error, as many as can be found that make none.
        batches = [candidates] if candidates else []
        while batches:
            batch = batches.pop()
            step = self._apply(path, data, batch)
            new = _errors(step[1]) - _errors(diagnostics)
            if not new:
                return step
            batches += self._without_culprits(batch, _owners(step[1], diagnostics, new))
        return None

    def _without_culprits(
        self, batch: list[_Candidate], owners: set[str]
    ) -> list[list[_Candidate]]:
        """The batches to try in place of one that made new errors in those objects.

        A fix that is alone in such an object is to blame, so one check can refuse very many.
        """
        by_owner: dict[str, list[_Candidate]] = {}
        for candidate in batch:
            by_owner.setdefault(_owner(candidate[0].path), []).append(candidate)
        nearest = {_nearest_of(each, by_owner) for each in owners}
        suspects = [by_owner[each] for each in nearest if each in by_owner]
        guilty = batch if len(batch) == 1 else [each[0] for each in suspects if len(each) == 1]
        self._rejected.update((diagnostic.path, fix.title) for diagnostic, fix in guilty)
        if guilty:
            parts = [[e for e in batch if (e[0].path, e[1].title) not in self._rejected]]
        elif suspects:
            parts = [[e for group in by_owner.values() for e in group[half::2]] for half in (1, 0)]
        else:
            parts = [batch[len(batch) // 2 :], batch[: len(batch) // 2]]
        return list(filter(None, parts))

    def _apply(self, path: str, data: bytes, candidates: Sequence[tuple[Diagnostic, Fix]]) -> _Step:
        text_edits = set(edits.compatible(fix for _, fix in candidates))
        changed = edits.apply(data, text_edits)
        return (
            changed,
            self._check(path, changed),
            sum(fix.edits[0] in text_edits for _, fix in candidates),
        )

    def _check(self, path: str, data: bytes) -> Sequence[Diagnostic]:
        self._workspace.buffers[path] = data
        report = self._checker.check_path(path, named=True, needed=True, capped=False)
        return report.diagnostics if report else ()


def _errors(diagnostics: Sequence[Diagnostic]) -> Counter[str]:
    return Counter(each.code for each in diagnostics if each.severity == ERROR)


def _owners(
    now: Sequence[Diagnostic], before: Sequence[Diagnostic], codes: Container[str]
) -> set[str]:
    """The objects that have gained a finding with one of the codes."""
    places = [Counter(_owner(e.path) for e in each if e.code in codes) for each in (now, before)]
    return set(places[0] - places[1])


def _owner(path: str) -> str:
    """The path of the object that a key is in."""
    return path.rpartition(".")[0]


def _nearest_of(path: str, owners: Container[str]) -> str:
    """A mended key brings all below it into view. The root holds all, so proves nothing."""
    while path not in owners and _owner(path):
        path = _owner(path)
    return path
