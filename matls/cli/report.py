"""Findings with their lines and columns, in the order that every output shows them."""

from collections.abc import Iterable
from typing import NamedTuple

from matls.cli.console import relative
from matls.engine import Problem, Verdict
from matls.text import LineIndex, Span


class Extent(NamedTuple):
    """Counted from 1, in characters."""

    line: int
    column: int
    end_line: int
    end_column: int


class Entry(NamedTuple):
    file: str
    format: str
    problem: Problem
    extent: Extent
    lines: LineIndex


def extent_of(span: Span, lines: LineIndex) -> Extent:
    (line, column), (end_line, end_column) = lines.position(span.start), lines.position(span.end)
    return Extent(line + 1, max(column, 0) + 1, end_line + 1, max(end_column, 0) + 1)


def entries_of(verdicts: Iterable[Verdict]) -> list[Entry]:
    entries = []
    for file, verdict in sorted(
        ((relative(each.path), each) for each in verdicts), key=lambda pair: pair[0]
    ):
        lines = LineIndex(verdict.data, lone_cr_ends_line=verdict.lone_cr_ends_line)
        entries += [
            Entry(file, verdict.format, problem, extent_of(problem.span, lines), lines)
            for problem in verdict.problems
        ]
    return entries
