"""Lets the accepted findings follow a rename."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Mapping, Sequence

from matls.check.checker import Checker
from matls.config.baseline import Baseline, Entry, baseline_text
from matls.core import edits
from matls.core.findings import TextEdit
from matls.core.text import line_end_of
from matls.workspace.paths import is_within


def baseline_edits(
    checker: Checker, moves: Mapping[str, str], changes: Mapping[str, Sequence[TextEdit]]
) -> dict[str, list[TextEdit]]:
    """`moves` has each file's old and new path, and `changes` the edits of references."""
    counts: dict[str, tuple[Baseline, Counter[Entry]]] = {}
    by_file: dict[str, dict[str, list[Entry]]] = {}

    def loaded(path: str) -> Baseline | None:
        baseline = checker.baseline(os.path.dirname(path))
        if baseline is None or baseline.fault or baseline.path in moves:
            return None
        if baseline.path not in counts:
            counts[baseline.path] = baseline, Counter(baseline.counts)
            for entry in baseline.counts:
                by_file.setdefault(baseline.path, {}).setdefault(entry.file, []).append(entry)
        return baseline

    for path in dict.fromkeys([*moves, *changes]):
        destination = moves.get(path, path)
        old, new = loaded(path), loaded(destination)
        if not (old and new and is_within(destination, os.path.dirname(new.path))):
            continue
        for entry in by_file.get(old.path, {}).get(old.name_of(path), ()):
            followed = _respelt(entry, checker, path, changes.get(path, ()))
            count = counts[old.path][1].pop(entry)
            counts[new.path][1][followed._replace(file=new.name_of(destination))] += count
    return {
        path: [edits.difference(baseline.data, _text(baseline, now))]
        for path, (baseline, now) in counts.items()
        if now != baseline.counts
    }


def _text(baseline: Baseline, counts: Mapping[Entry, int]) -> bytes:
    return baseline_text(counts).replace(b"\n", line_end_of(baseline.data).encode())


def _respelt(entry: Entry, checker: Checker, path: str, changes: Sequence[TextEdit]) -> Entry:
    """The faulty text may be the very name that changes."""
    data = checker.workspace.read(path) if changes else b""
    names = {data[slice(*span)].decode(errors="replace"): new for span, new in changes}
    parts = (names.get(each, each) for each in entry.text.split('"'))
    steps = (names.get(each, each) for each in entry.path.split("."))
    return entry._replace(text='"'.join(parts), path=".".join(steps))
