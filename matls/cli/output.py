"""Shows a run's findings and its summary, and works out its exit status."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TextIO

from matls import catalog
from matls.catalog import INTERNAL_ERROR
from matls.check.reports import Sort
from matls.cli import console, text_output
from matls.cli.arguments import Arguments
from matls.cli.entries import Entry, entries_of
from matls.cli.runner import Outcome
from matls.core.findings import ERROR, INFO, WARNING, Severity
from matls.core.text import counted, listed
from matls.formats import DECLARED, ROWS


def report(outcome: Outcome, arguments: Arguments, stream: TextIO, fixed: int | None = None) -> int:
    """Returns the exit status."""
    entries = entries_of(outcome.reports)
    shown = _shown(entries, arguments)
    is_for_people = arguments.output_format in ("full", "concise")
    if arguments.output_file is not None:
        console.save(arguments.output_file, _text(outcome, arguments).encode(errors="replace"))
    if arguments.statistics:
        counts = _by_rule(entries, arguments)
        rows = (f"{count:>6,}  {level:<7}  {code}\n" for (code, level), count in counts)
        console.write(stream, "".join(rows))
    elif is_for_people or arguments.output_file is not None:
        lay_out = text_output.concise if arguments.output_format == "concise" else text_output.full
        console.write_styled(stream, lay_out(shown))
    else:
        console.write(stream, _text(outcome, arguments).encode(errors="backslashreplace"))
    # The hook's output is always shown, so a clean commit must have none.
    if not (arguments.quiet or (arguments.pre_commit and not entries and not fixed)):
        console.say(_summary(entries, outcome, fixed, arguments.select))
    return exit_status(outcome, arguments)


def exit_status(outcome: Outcome, arguments: Arguments) -> int:
    diagnostics = [diagnostic for report in outcome.reports for diagnostic in report.diagnostics]
    if any(each.code == INTERNAL_ERROR.code for each in diagnostics):
        return 2
    return int(any(each.severity in arguments.failing for each in diagnostics))


def _shown(entries: Sequence[Entry], arguments: Arguments) -> Sequence[Entry]:
    return [each for each in entries if _is_shown(each.diagnostic.severity, arguments)]


def _is_shown(severity: Severity, arguments: Arguments) -> bool:
    return not arguments.quiet or severity in arguments.failing


def _text(outcome: Outcome, arguments: Arguments) -> str:
    format = arguments.output_format
    if format in ("full", "concise"):
        entries = _shown(entries_of(outcome.reports), arguments)
        return console.plain(getattr(text_output, format)(entries))
    from matls.cli.machine_output import WRITERS, namer_for

    name = namer_for(format)
    return WRITERS[format](
        _shown(entries_of(outcome.reports, name), arguments), outcome.checked, name
    )


def _sorts(entries: Sequence[Entry]) -> Iterator[Sort]:
    """One for each finding, shown or not."""
    for entry in entries:
        others = entry.diagnostic.stands_for
        yield from Counter(others).elements() if others else [entry.diagnostic.sort]


def _by_rule(entries: Sequence[Entry], arguments: Arguments) -> list[tuple[tuple[str, str], int]]:
    counts = Counter(
        (each.code, str(each.severity))
        for each in _sorts(entries)
        if _is_shown(each.severity, arguments)
    )
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def _summary(
    entries: Sequence[Entry], outcome: Outcome, fixed: int | None, selected: Sequence[str]
) -> str:
    sorts = list(_sorts(entries))
    counts = Counter(each.severity for each in sorts)
    nouns: dict[Severity, str] = {ERROR: "error", WARNING: "warning", INFO: "info message"}
    found = ", ".join(
        counted(counts[level], noun) for level, noun in nouns.items() if counts[level]
    )
    idle = [code for code in selected if not _applies(code, outcome)]
    if not found and idle and len(idle) == len(selected):
        found = "nothing was looked for"
    accepted = sum(len(report.accepted) for report in outcome.reports)
    nothing = "no new problems" if accepted else "no problems"
    text = f"Checked {counted(outcome.checked, 'file')}: {found or nothing}."
    if not (outcome.checked or entries):
        text = "Checked 0 files."
    fixable = sum(each.has_safe_fix for each in sorts)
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
    if accepted or outcome.mended:
        text += f"\nThe baseline accepts {counted(accepted, 'finding')}"
        text += f"; {outcome.mended:,} mended (--prune-baseline)." if outcome.mended else "."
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
    met = {None, *(each if each in ROWS else DECLARED for each in outcome.formats)}
    return any(rule.format in met for rule in rules)
