"""Tells the findings that a baseline accepts from the rest."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from matls import catalog
from matls.check.reports import Diagnostic
from matls.config.baseline import Baseline, Entry, faulty_text
from matls.core.findings import INFO
from matls.syntax.rules import (
    BYTE_ORDER_MARK,
    JSON_COMMENT,
    MERGE_CONFLICT,
    MISSING_COMMA,
    NOT_CHECKED,
    TRAILING_COMMA,
)

# Each says that the file's own faults are out of sight.
NEVER_ACCEPTED = frozenset(
    [NOT_CHECKED.code, MERGE_CONFLICT.code, catalog.UNREADABLE.code, *catalog.FAILURES]
)
# The syntax faults after which the rest of a file is still checked.
_READ_PAST = {each.code for each in (BYTE_ORDER_MARK, JSON_COMMENT, MISSING_COMMA, TRAILING_COMMA)}
_INDEX = re.compile(r"\[\d+]")


def entry_of(name: str, diagnostic: Diagnostic, data: bytes) -> Entry:
    """With no index in its path, so that it outlasts a new item in a list."""
    keys = (each for each in diagnostic.keys if isinstance(each, str))
    path = ".".join(filter(None, [_INDEX.sub("[]", diagnostic.path), *keys]))
    text = faulty_text(data, diagnostic.span)
    if diagnostic.hides_others and diagnostic.code not in _READ_PAST:
        text += f" in {_digest(data)}"
    return Entry(name, diagnostic.code, path, text)


@lru_cache(maxsize=1)
def _digest(data: bytes) -> str:
    """A new fault could hide behind such a finding, so it stands only for this very text."""
    from zlib import crc32

    return f"{crc32(b''.join(data.split())):08x}"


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
