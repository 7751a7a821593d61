"""What a check of one file comes to, as the front ends get it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from matls import catalog
from matls.core.findings import ERROR, Fix, Related, Route, Severity, Unverified
from matls.core.text import Span

WHOLE_FILE = Span(0, 0)


class Sort(NamedTuple):
    """What findings are counted by."""

    code: str
    severity: Severity
    has_safe_fix: bool


class Diagnostic(NamedTuple):
    """A finding as it is reported. One that `stands_for` others counts as them."""

    span: Span
    severity: Severity
    code: str
    message: str
    path: str = ""
    offset: int | None = None
    fixes: Sequence[Fix] = ()
    related: Sequence[Related] = ()
    hides_others: bool = False
    keys: Route = ()
    stands_for: Mapping[Sort, int] | None = None

    @property
    def sort(self) -> Sort:
        return Sort(self.code, self.severity, any(fix.safe for fix in self.fixes))

    @property
    def text(self) -> str:
        """The message with the path before it and the offset after it, as people read it."""
        text = f"{self.path}: {self.message}" if self.path else self.message
        return text if self.offset is None else f"{text} (at byte {self.offset})"


class FileReport(NamedTuple):
    """`data` is the text that the spans are in; it is kept only if there are findings."""

    path: str
    format: str
    diagnostics: Sequence[Diagnostic]
    data: bytes = b""
    lone_cr_ends_line: bool = False
    unverified: Sequence[Unverified] = ()
    held_up_by: Sequence[str] = ()
    # The findings that the baseline accepts. They are not among `diagnostics`.
    accepted: Sequence[Diagnostic] = ()


def unreadable_folder(folder: str, reason: str) -> FileReport:
    message = f"cannot read the folder: {reason}"
    return FileReport(folder, "", [Diagnostic(WHOLE_FILE, ERROR, catalog.UNREADABLE.code, message)])
