"""Findings with their lines and columns, in the order that every output shows them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from matls.check.reports import Diagnostic, FileReport
from matls.cli.console import relative
from matls.core.text import LineIndex, Span


class Extent(NamedTuple):
    """Counted from 1, in characters."""

    line: int
    column: int
    end_line: int
    end_column: int


class Entry(NamedTuple):
    file: str
    format: str
    diagnostic: Diagnostic
    extent: Extent
    lines: LineIndex


def extent_of(span: Span, lines: LineIndex) -> Extent:
    (line, column), (end_line, end_column) = lines.position(span.start), lines.position(span.end)
    return Extent(line + 1, max(column, 0) + 1, end_line + 1, max(end_column, 0) + 1)


def entries_of(reports: Iterable[FileReport], name: Callable[[str], str] = relative) -> list[Entry]:
    entries = []
    for file, report in sorted(
        ((name(each.path), each) for each in reports if each.diagnostics), key=lambda pair: pair[0]
    ):
        lines = LineIndex(report.data, lone_cr_ends_line=report.lone_cr_ends_line)
        entries += [
            Entry(file, report.format, diagnostic, extent_of(diagnostic.span, lines), lines)
            for diagnostic in report.diagnostics
        ]
    return entries
