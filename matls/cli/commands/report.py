"""`matlint report`."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable, Sequence

from matls.check.checker import Checker
from matls.cli import console, runner
from matls.cli.commands.options import checker_for, parser_for
from matls.cli.console import UsageError
from matls.cli.paths import expanded
from matls.cli.report.facts import facts_of
from matls.cli.report.page import page_of
from matls.cli.selection import Selection
from matls.core.text import counted, printable
from matls.features.library import Item, items_in, relate

_EPILOG = "Exit status: 0 when it is written, whatever it finds; 2 for bad usage, or no material."
# Drawing a file takes as long as checking a hundred.
_FILES_PER_PROCESS = 16


def run(argv: Sequence[str]) -> int:
    parser = parser_for("report", _EPILOG, takes_paths=True)
    parser.add_argument("-o", "--output-file", metavar="OUT.html")
    parser.add_argument("--output-format", choices=("html", "json"), default="html")
    arguments = parser.parse_args(argv) if "--" in argv else parser.parse_intermixed_args(argv)
    is_page, out = arguments.output_format == "html", arguments.output_file
    if is_page and not (out or "").lower().endswith((".html", ".htm")):
        parser.error("name the page with -o OUT.html")
    checker = checker_for(arguments, with_info=True, with_baseline=False)
    paths = expanded(arguments.paths or ["."])
    selection = Selection(checker, paths)
    parent = os.getpid()
    shares = runner.in_processes(
        lambda batches: _items(checker, batches, is_page, shows_progress=os.getpid() == parent),
        selection,
        _FILES_PER_PROCESS,
    )
    items = sorted((each for share in shares for each in share), key=lambda item: item.path)
    if not items:
        raise UsageError("no material or texture found")
    relate(checker, items)
    facts = facts_of(items, runner.check_all(checker, selection).reports)
    if is_page:
        title = printable(os.path.basename(paths[0] if len(paths) == 1 else os.getcwd()))
        text = page_of(title, facts, [each.picture for each in items])
    else:
        text = json.dumps(facts) + "\n"
    if out is None:
        console.write(sys.stdout, text)
    else:
        console.save(out, text.encode())
        console.say(f"Wrote {printable(out)}, with {counted(len(items), 'asset')}.")
    return 0


def _items(
    checker: Checker, batches: Sequence[runner.Batch], with_pictures: bool, *, shows_progress: bool
) -> list[Item]:
    """The shares are alike, so the progress of one stands for all."""
    tracked: Iterable[runner.Batch] = batches
    if shows_progress and console.is_terminal(sys.stderr):
        tracked = console.tracked(batches, "Drawing", len(batches))
    return [
        item
        for folder, names, named in tracked
        for item in items_in(checker, folder, names, named=named, with_pictures=with_pictures)
    ]
