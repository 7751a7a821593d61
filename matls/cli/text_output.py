"""The `full` and `concise` outputs, for people."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from matls.cli.console import Styled, shown_path
from matls.cli.entries import Entry, extent_of
from matls.core.findings import ERROR, INFO, WARNING, Fix, Related
from matls.core.text import LineIndex, Span, printable

_STYLES = {ERROR: "bold red", WARNING: "bold yellow", INFO: "bold cyan"}
_FRAME = "blue"
# Bytes of a long line to show on each side of the finding, and of the finding itself.
_CONTEXT = 60
_LONGEST_MARK = 100
_MOST_RELATED = 3


def concise(entries: Sequence[Entry]) -> Iterator[Styled]:
    for entry in entries:
        yield from _headline(entry)


def full(entries: Sequence[Entry]) -> Iterator[Styled]:
    for entry in entries:
        diagnostic, lines = entry.diagnostic, entry.lines
        gutter = " " * (len(str(entry.extent.line)) + 2)
        yield from _headline(entry)
        if diagnostic.span.end:
            yield from _excerpt(lines, diagnostic.span, "^", _STYLES[diagnostic.severity], gutter)
        for related in diagnostic.related[:_MOST_RELATED]:
            yield from _related(related, lines, gutter)
        for fix in diagnostic.fixes:
            yield f"{gutter} = ", _FRAME
            yield _fix_label(fix), "green"
            yield f" {printable(fix.title)}\n", ""
        yield "\n", ""


def _headline(entry: Entry) -> Iterator[Styled]:
    diagnostic = entry.diagnostic
    # A line that opens with `::` is a command to GitHub's runner.
    file = printable("./" + entry.file if entry.file.lstrip().startswith("::") else entry.file)
    yield f"{file}:{entry.extent.line}:{entry.extent.column}: ", "bold"
    yield f"{diagnostic.severity}: ", _STYLES[diagnostic.severity]
    yield entry.diagnostic.text, ""
    yield f" [{diagnostic.code}]", "dim"
    yield "\n", ""


def _related(related: Related, lines: LineIndex, gutter: str) -> Iterator[Styled]:
    if related.path is None and isinstance(related.where, Span):
        yield from _excerpt(lines, related.where, "-", _FRAME, gutter, related.message)
    else:
        yield f"{gutter} = ", _FRAME
        where = f": {shown_path(related.path)}" if related.path else ""
        yield f"{printable(related.message)}{where}\n", ""


def _fix_label(fix: Fix) -> str:
    if fix.on_request:
        return "fix (in the editor):"
    return "fix:" if fix.safe else "fix (unsafe):"


def _excerpt(
    lines: LineIndex, span: Span, mark: str, style: str, gutter: str, label: str = ""
) -> Iterator[Styled]:
    number = extent_of(span, lines).line
    line = lines.line_span(number - 1)
    start = min(max(span.start, line.start), line.end)
    end = max(min(span.end, line.end, start + _LONGEST_MARK), start)
    left, right = max(line.start, start - _CONTEXT), min(line.end, end + _CONTEXT)
    before = ("..." if left > line.start else "") + _shown(lines.data[left:start])
    marked = _shown(lines.data[start:end])
    after = _shown(lines.data[end:right]) + ("..." if right < line.end else "")
    yield f"{number:>{len(gutter)}} | ", _FRAME
    yield f"{before}{marked}{after}\n", ""
    yield f"{gutter} | ", _FRAME
    yield (
        f"{' ' * _cells(before)}{mark * max(_cells(marked), 1)} {printable(label)}".rstrip(),
        style,
    )
    yield "\n", ""


def _shown(data: bytes) -> str:
    return printable(data.decode(errors="replace").replace("\t", "    "))


def _cells(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
