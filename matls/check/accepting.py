"""Tells the findings that a baseline accepts from the rest."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from matls import catalog
from matls.check.reports import Diagnostic
from matls.config.baseline import Baseline, Entry, faulty_text
from matls.core.findings import INFO
from matls.syntax.rules import MERGE_CONFLICT, NOT_CHECKED

# Each says that the file's own faults are out of sight.
NEVER_ACCEPTED = frozenset(
    [NOT_CHECKED.code, MERGE_CONFLICT.code, catalog.UNREADABLE.code, *catalog.FAILURES]
)


def entry_of(name: str, diagnostic: Diagnostic, data: bytes) -> Entry:
    return Entry(name, diagnostic.code, diagnostic.path, faulty_text(data, diagnostic.span))


def can_be_accepted(diagnostic: Diagnostic) -> bool:
    return diagnostic.severity != INFO and diagnostic.code not in NEVER_ACCEPTED


def split_accepted(
    baseline: Baseline, path: str, diagnostics: Sequence[Diagnostic], data: bytes
) -> tuple[list[Diagnostic], list[Diagnostic]]:
    """The new ones, and the accepted ones."""
    new: list[Diagnostic] = []
    accepted: list[Diagnostic] = []
    name = baseline.name_of(path)
    seen: Counter[Entry] = Counter()
    for each in diagnostics:
        entry = entry_of(name, each, data)
        seen[entry] += 1
        is_old = can_be_accepted(each) and seen[entry] <= baseline.counts.get(entry, 0)
        (accepted if is_old else new).append(each)
    return new, accepted
