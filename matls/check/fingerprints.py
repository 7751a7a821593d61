"""Names for findings that stay the same from run to run."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import sha256

from matls.check.reports import Diagnostic


def fingerprints(findings: Iterable[tuple[str, Diagnostic]]) -> Iterator[str]:
    """One for each file and diagnostic. It is unique, and does not change when lines move."""
    seen: Counter[tuple[str, str, str]] = Counter()
    for file, diagnostic in findings:
        key = file, diagnostic.code, diagnostic.path
        seen[key] += 1
        yield sha256(json.dumps([*key, seen[key]]).encode()).hexdigest()[:32]
