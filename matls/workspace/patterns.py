"""Compiles the patterns of `.gitignore`. Import it late: `pathspec` is slow to load."""

from __future__ import annotations

import re
import warnings
from collections.abc import Sequence
from typing import Any

from pathspec import GitIgnoreSpec, PathSpec

Patterns = PathSpec[Any]


def compiled(lines: Sequence[str], *, as_git: bool) -> Patterns:
    """`as_git` follows git where a `!` meets an ignored folder. Raises ValueError."""
    try:
        # `re` warns of such classes as `[[]`, which are sound here.
        with warnings.catch_warnings(action="ignore"):
            if as_git:
                return GitIgnoreSpec.from_lines(lines, backend="simple")
            return PathSpec.from_lines("gitignore", lines, backend="simple")
    except re.error as error:
        raise ValueError(error) from None
