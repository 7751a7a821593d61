"""Python's own pattern matching, with a deadline. A thread could not be stopped."""

from __future__ import annotations

import json
import os
from functools import lru_cache

from matls.core.workers import Failure, Pool

DEADLINE = 2.0
# A pattern that has run away once may do so in every file of the library.
_LATER_DEADLINE = 0.05
_failed: set[str] = set()
_pool = Pool(os.path.join(os.path.dirname(__file__), "pattern_worker.py"))


@lru_cache(maxsize=1024)
def search(pattern: str, text: str) -> bool | Failure:
    deadline = _LATER_DEADLINE if pattern in _failed else DEADLINE
    answer: bool | Failure = _pool.ask(json.dumps([pattern, text]).encode(), deadline)
    if isinstance(answer, Failure):
        _failed.add(pattern)
    return answer
