"""Fixes all that can be fixed in one file's text: `--fix`, and the editor's fix-all."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from matls import edits
from matls.engine import Engine, Problem
from matls.findings import DECLARED_RULES, ERROR, Fix

# One pass applies every fix that does not touch another, so a few suffice, except where the
# engine stops at the first fault and each pass can mend only that.
_MOST_PASSES = 1000

# A text, its problems, and how many fixes made it.
_Step = tuple[bytes, Sequence[Problem], int]


class Fixed(NamedTuple):
    data: bytes
    applied: int


def automatic_fix(problem: Problem, *, unsafe: bool) -> Fix | None:
    """The fix to apply without asking."""
    usable = [fix for fix in problem.fixes if not fix.on_request]
    return next((fix for fix in usable if fix.safe), usable[0] if unsafe and usable else None)


class Fixer:
    """Tries fixes on a workspace of its own, where the text under repair stands in for the file."""

    def __init__(self, engine: Engine, *, unsafe: bool) -> None:
        self._engine = engine.on_copy()
        self._workspace = self._engine.workspace
        self._unsafe = unsafe
        # The paths and titles of the fixes that made a new error in this file.
        self._rejected: set[tuple[str, str]] = set()

    def fix(self, path: str, data: bytes) -> Fixed:
        problems, count, seen = self._check(path, data), 0, {data}
        self._rejected.clear()
        for _ in range(_MOST_PASSES):
            step = self._step(path, data, problems)
            if step is None or step[0] in seen:
                break
            data, problems, applied = step
            seen.add(data)
            count += applied
        self._workspace.buffers[path] = data
        return Fixed(data, count)

    def _step(self, path: str, data: bytes, problems: Sequence[Problem]) -> _Step | None:
        offers = [
            (each, fix)
            for each in problems
            if (fix := automatic_fix(each, unsafe=self._unsafe))
            and (each.path, fix.title) not in self._rejected
        ]
        # Until the text parses, errors that it holds may be out of sight; showing them is no harm.
        hiding = {rule.code for rule in DECLARED_RULES if rule.hides_others}
        if syntax := [offer for offer in offers if offer[0].code in hiding]:
            return self._apply(path, data, syntax)
        # All at once or, if that makes a new error, as many as halving finds that make none.
        batches = [offers] if offers else []
        while batches:
            batch = batches.pop()
            step = self._apply(path, data, batch)
            if not _errors(step[1]) - _errors(problems):
                return step
            if len(batch) > 1:
                batches += [batch[len(batch) // 2 :], batch[: len(batch) // 2]]
            else:
                self._rejected.add((batch[0][0].path, batch[0][1].title))
        return None

    def _apply(self, path: str, data: bytes, offers: Sequence[tuple[Problem, Fix]]) -> _Step:
        splices = set(edits.compatible(fix for _, fix in offers))
        changed = edits.apply(data, splices)
        return (
            changed,
            self._check(path, changed),
            sum(fix.edits[0] in splices for _, fix in offers),
        )

    def _check(self, path: str, data: bytes) -> Sequence[Problem]:
        self._workspace.buffers[path] = data
        verdict = self._engine.check_path(path, named=True, needed=True, capped=False)
        return verdict.problems if verdict else ()


def _errors(problems: Sequence[Problem]) -> Counter[str]:
    return Counter(each.code for each in problems if each.severity == ERROR)
