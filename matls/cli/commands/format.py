"""`matlint format`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import NamedTuple

from matls.check.checker import Checker
from matls.cli import console, runner
from matls.cli.commands.options import checker_for, parser_for
from matls.cli.console import UsageError, shown_path
from matls.cli.paths import absolute, expanded
from matls.cli.selection import Selection
from matls.core import edits
from matls.core.text import counted, printable
from matls.features.formatting import CannotFormat, format_edits
from matls.formats.base.keyed import KeyedKind
from matls.workspace.disk import Unreadable
from matls.workspace.patches import patch_of
from matls.workspace.writing import replace_file

_EPILOG = """It changes white space alone. Exit status: 1 if a file cannot be parsed or written or,
with --check or --diff, would change; 2 for bad usage; otherwise 0."""


class _Change(NamedTuple):
    """With an `obstacle`, the file stays as it is."""

    path: str
    old: bytes = b""
    new: bytes = b""
    obstacle: str | None = None


def run(argv: Sequence[str]) -> int:
    parser = parser_for("format", _EPILOG, takes_paths=True)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="name the files that would change")
    mode.add_argument("--diff", action="store_true", help="show what would change")
    parser.add_argument("--stdin-filename", metavar="PATH", help="format standard input, as PATH")
    parser.add_argument("--allow-empty", action="store_true", help="succeed if there is no file")
    arguments = parser.parse_args(argv) if "--" in argv else parser.parse_intermixed_args(argv)
    checker, paths = checker_for(arguments), expanded(arguments.paths or ["."])
    buffers = checker.workspace.buffers
    if arguments.stdin_filename:
        paths = [absolute(arguments.stdin_filename)]
        buffers[paths[0]] = sys.stdin.buffer.read()
    selection = Selection(checker, paths)
    selection.implied.clear()
    shares = runner.in_processes(lambda batches: _changes(checker, batches), selection)
    total = sum(count for count, _ in shares)
    changed, left = 0, len(selection.unreadable)
    for report in selection.unreadable:
        console.say(f"matlint: {shown_path(report.path)}: {report.diagnostics[0].message}")
    for path, old, new, obstacle in sorted(each for _, changes in shares for each in changes):
        if obstacle is None and arguments.diff:
            console.write_patch(patch_of(console.relative(path), old, new))
        elif obstacle is None and arguments.check:
            console.write(sys.stdout, f"Would format {shown_path(path)}\n")
        elif obstacle is None and buffers:
            buffers[path] = new
        elif obstacle := obstacle or replace_file(path, old, new):
            console.say(f"matlint: cannot format {shown_path(path)}: {printable(obstacle)}")
        changed, left = changed + (not obstacle), left + bool(obstacle)
    is_dry = arguments.check or arguments.diff
    if buffers and not is_dry:
        console.write(sys.stdout, buffers[paths[0]])
    elif not (total or left or arguments.allow_empty or buffers):
        raise UsageError("no JSON or TML file of an engine found (--allow-empty accepts this)")
    else:
        summary = (
            f"{'Would format' if is_dry else 'Formatted'} {changed:,} of {counted(total, 'file')}"
        )
        console.say(summary + (f"; {left:,} left alone." if left else "."))
    return int(bool(left or (is_dry and changed)))


def _changes(checker: Checker, batches: Sequence[runner.Batch]) -> tuple[int, list[_Change]]:
    """How many files can be laid out, and those that are not."""
    count, changes = 0, []
    for folder, names, named in batches:
        for file, _, kind in checker.recognise_all(folder, names, named=named):
            if isinstance(kind, KeyedKind):
                count += 1
                try:
                    if text_edits := format_edits(file, kind):
                        old = file.read()
                        changes.append(_Change(file.path, old, edits.apply(old, text_edits)))
                except (CannotFormat, Unreadable) as error:
                    changes.append(_Change(file.path, obstacle=str(error)))
    return count, changes
