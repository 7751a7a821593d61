"""What each engine's module in `benchmarks/engines/` provides.

write_project(root, count, seed) -> None
    A project of `count` valid files (no error), of the size and variety that real ones have.
write_document(root, scale, seed) -> Document
    One valid file to edit, with whatever it refers to. Its length grows in step with `scale`;
    at 1 it is a typical file.
comparisons(scratch, seed) -> Iterator[timing.Row]
    The engine's own targets, measured beside its peer or baseline.
LARGE_PROJECT, LARGEST_SCALE
    Optional: the largest `count` and `scale` to try, in place of 10,000 and 100.
"""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Document:
    """Swapping the text `right` for `wrong` gives the file an error.

    The cursor goes just after the first occurrence of `complete_after`, of `hover_after`, and of
    `name_after`, which must leave it on a name that can be renamed to `new_name`.
    """

    path: Path
    right: str
    wrong: str
    complete_after: str
    hover_after: str
    name_after: str | None = None
    new_name: str = "renamed"
