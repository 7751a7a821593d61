"""The actions that show something and check nothing: `--explain`, `--show-files`, `--show`."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence

from matls import catalog
from matls.catalog import pages
from matls.check.checker import Checker
from matls.cli import console
from matls.cli.console import UsageError, shown_path
from matls.cli.runner import batches_of
from matls.cli.selection import Selection, why_skipped
from matls.config.reading import require_code
from matls.config.values import Invalid
from matls.core.text import printable
from matls.formats.base import Lookalike
from matls.workspace.disk import Unreadable


def explain(code: str) -> int:
    rules = catalog.rules_by_code()
    if not code:
        rows = [
            (code, rule.severity, rule.format or "any", pages.summary(rule))
            for code, variants in rules.items()
            for rule in variants
        ]
        _write_table([("code", "severity", "format", "meaning"), *rows])
        return 0
    try:
        page = pages.page(rules.get(code) or rules[require_code(code)])
    except Invalid as error:
        raise UsageError(str(error)) from None
    if console.is_terminal(sys.stdout):
        from rich.console import Console
        from rich.markdown import Markdown

        Console().print(Markdown(page))
    else:
        console.write(sys.stdout, page)
    return 0


def show_files(checker: Checker, selection: Selection) -> int:
    notes = {path + os.sep: f"skipped: {reason}" for path, reason in selection.skipped_folders}
    for folder, names, named in batches_of(selection):
        for file, format, kind in checker.recognise_all(folder, names, named=named):
            notes[file.path] = (
                f"skipped: {kind.reason}"
                if isinstance(kind, Lookalike)
                else f"{format} ({kind.title})"
            )
    for path in selection.named.keys() - notes.keys():
        is_used = path in selection.used
        notes[path] = (
            "checked through its users" if is_used else f"skipped: {why_skipped(checker, path)}"
        )
    lines = sorted(f"{shown_path(path)}: {printable(note)}\n" for path, note in notes.items())
    console.write(sys.stdout, "".join(lines))
    return 0


def show(checker: Checker, name: str) -> int:
    path = os.path.abspath(name)
    recognised = checker.recognise(path, named=True)
    try:
        checker.workspace.head(path, 1)
        table = (
            None
            if recognised is None or isinstance(recognised.kind, Lookalike)
            else recognised.kind.show(recognised.file)
        )
    except Unreadable as error:
        raise UsageError(f"{shown_path(path)}: {error}") from None
    if table is None:
        raise UsageError(f"{shown_path(path)}: --show is for binary bundles, and this is none")
    _write_table([[printable(cell) for cell in row] for row in table])
    report = checker.check_path(path, named=True)
    if report and any(diagnostic.severity == "error" for diagnostic in report.diagnostics):
        console.say("The file has errors, so this may be incomplete: run matlint on it.")
        return 1
    return 0


def _write_table(rows: Sequence[Sequence[str]]) -> None:
    """The first row is the headings."""
    if console.is_terminal(sys.stdout):
        from rich.console import Console
        from rich.table import Column, Table
        from rich.text import Text

        table = Table(*(Column(heading, overflow="fold") for heading in rows[0]), box=None)
        for row in rows[1:]:
            table.add_row(*map(Text, row))
        Console().print(table)
        return
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in rows)
    console.write(sys.stdout, "".join(lines))
