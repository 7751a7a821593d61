"""Shows a run's findings and its summary, and works out its exit status."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from typing import TextIO

from matls import catalog
from matls.catalog import INTERNAL_ERROR
from matls.cli import console, text_output
from matls.cli.arguments import Arguments
from matls.cli.entries import Entry, entries_of
from matls.cli.runner import Outcome
from matls.core.findings import ERROR, INFO, WARNING, Severity
from matls.core.text import counted, listed, printable


def report(outcome: Outcome, arguments: Arguments, stream: TextIO, fixed: int | None = None) -> int:
    """Returns the exit status."""
    entries = entries_of(outcome.reports)
    failing = arguments.failing
    shown = (
        [each for each in entries if each.diagnostic.severity in failing]
        if arguments.quiet
        else entries
    )
    _write_findings(shown, outcome.checked, arguments, stream)
    if arguments.statistics:
        for (code, severity), count in _by_rule(shown):
            console.say(f"{count:>6,}  {severity:<7}  {code}")
    if not arguments.quiet:
        console.say(_summary(entries, outcome, fixed, arguments.select))
    return exit_status(outcome, arguments)


def exit_status(outcome: Outcome, arguments: Arguments) -> int:
    diagnostics = [diagnostic for report in outcome.reports for diagnostic in report.diagnostics]
    if any(each.code == INTERNAL_ERROR.code for each in diagnostics):
        return 2
    return int(any(each.severity in arguments.failing for each in diagnostics))


def _write_findings(
    entries: Sequence[Entry], checked: int, arguments: Arguments, stream: TextIO
) -> None:
    if arguments.output_format in ("full", "concise"):
        pieces = getattr(text_output, arguments.output_format)(entries)
        if arguments.output_file is None:
            console.write_styled(stream, pieces)
            return
        text = console.plain(pieces)
    else:
        from matls.cli.machine_output import WRITERS

        text = WRITERS[arguments.output_format](entries, checked)
    if arguments.output_file is None:
        console.write(stream, text.encode(errors="backslashreplace"))
    else:
        _save(arguments.output_file, text)


def _save(path: str, text: str) -> None:
    try:
        os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
        with open(path, "w", encoding="utf-8", newline="\n") as file:
            file.write(text)
    except OSError as error:
        raise console.UsageError(f"cannot write {printable(path)}: {error.strerror}") from None


def _by_rule(entries: Sequence[Entry]) -> list[tuple[tuple[str, str], int]]:
    counts = Counter((each.diagnostic.code, str(each.diagnostic.severity)) for each in entries)
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def _summary(
    entries: Sequence[Entry], outcome: Outcome, fixed: int | None, selected: Sequence[str]
) -> str:
    counts = Counter(each.diagnostic.severity for each in entries)
    nouns: dict[Severity, str] = {ERROR: "error", WARNING: "warning", INFO: "info message"}
    found = ", ".join(
        counted(counts[level], noun) for level, noun in nouns.items() if counts[level]
    )
    idle = [code for code in selected if not _applies(code, outcome)]
    if not found and idle and len(idle) == len(selected):
        found = "nothing was looked for"
    text = f"Checked {counted(outcome.checked, 'file')}: {found or 'no problems'}."
    if not (outcome.checked or entries):
        text = "Checked 0 files."
    fixable = sum(any(fix.safe for fix in each.diagnostic.fixes) for each in entries)
    if fixed:
        text += f" Fixed {fixed:,}."
    if fixable and fixed is None:
        text += f" --fix can mend {fixable:,}."
    elif fixable:
        text += (
            f" {fixable:,} not fixed: that would show another error, or the file was left alone."
        )
    if outcome.lookalikes:
        text += f" Skipped {counted(outcome.lookalikes, 'file')} of other tools (--show-files)."
    unverified = Counter(each for report in outcome.reports for each in report.unverified)
    for (noun, remedy), count in sorted(unverified.items()):
        text += f"\n{counted(count, noun)} not verified: {remedy}."
    for code in idle if outcome.checked else ():
        from matls.catalog import pages

        engines = listed(map(pages.scope, catalog.rules_by_code()[code]), "and")
        text += f"\n{code} applies to none of these files: it is a rule for {engines}."
    return text


def _applies(code: str, outcome: Outcome) -> bool:
    rules = catalog.rules_by_code()[code]
    return any(rule.format is None or rule.format in outcome.formats for rule in rules)
