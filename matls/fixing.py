"""Fixes all that can be fixed in one file's text: `--fix`, and the editor's fix-all."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from matls import edits
from matls.config import Config
from matls.engine import Engine, Problem
from matls.findings import DECLARED_RULES, ERROR, Fix, Splice
from matls.workspace import Workspace

# One pass applies every fix that does not touch another, so a few suffice, except where the
# engine stops at the first fault and each pass can mend only that.
_MOST_PASSES = 1000


class Fixed(NamedTuple):
    data: bytes
    applied: int


def automatic_fix(problem: Problem, *, unsafe: bool) -> Fix | None:
    """The fix to apply without asking. One that creates a file is left to the editor."""
    usable = [fix for fix in problem.fixes if all(isinstance(each, Splice) for each in fix.edits)]
    return next((fix for fix in usable if fix.safe), usable[0] if unsafe and usable else None)


class Fixer:
    """Tries fixes on a workspace of its own, where the text under repair stands in for the file."""

    def __init__(self, workspace: Workspace, config: Config, *, unsafe: bool) -> None:
        self._workspace = Workspace(use_cache=workspace.use_cache)
        self._workspace.buffers.update(workspace.buffers)
        self._engine = Engine(self._workspace, config)
        self._unsafe = unsafe

    def fix(self, path: str, data: bytes) -> Fixed:
        problems, count, seen = self._check(path, data), 0, {data}
        for _ in range(_MOST_PASSES):
            step = self._step(path, data, problems)
            if step is None or step[0] in seen:
                break
            data, problems, applied = step
            seen.add(data)
            count += applied
        self._workspace.buffers[path] = data
        return Fixed(data, count)

    def _step(
        self, path: str, data: bytes, problems: Sequence[Problem]
    ) -> tuple[bytes, Sequence[Problem], int] | None:
        """Apply all the fixes at once or, if that makes a new error, the first that makes none."""
        offers = [
            (each, fix) for each in problems if (fix := automatic_fix(each, unsafe=self._unsafe))
        ]
        # Until the text parses, errors that it holds may be out of sight; showing them is no harm.
        hiding = {rule.code for rule in DECLARED_RULES if rule.hides_others}
        syntax = [offer for offer in offers if offer[0].code in hiding]
        tries = [syntax] if syntax else [offers, *([offer] for offer in offers if len(offers) > 1)]
        for batch in filter(None, tries):
            splices = edits.compatible(fix for _, fix in batch)
            changed = edits.apply(data, splices)
            after = self._check(path, changed)
            if syntax or not _errors(after) - _errors(problems):
                taken = set(splices)
                return changed, after, sum(fix.edits[0] in taken for _, fix in batch)
        return None

    def _check(self, path: str, data: bytes) -> Sequence[Problem]:
        self._workspace.buffers[path] = data
        verdict = self._engine.check_path(path, named=True, capped=False)
        return verdict.problems if verdict else ()


def _errors(problems: Sequence[Problem]) -> Counter[str]:
    return Counter(each.code for each in problems if each.severity == ERROR)
