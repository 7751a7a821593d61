"""`--watch`: reports again after each change, having checked only what the change affects."""

from __future__ import annotations

import gc
import os
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue

from matls.check.incremental import IncrementalChecker
from matls.cli import console, output
from matls.cli.arguments import Arguments
from matls.cli.runner import Outcome
from matls.cli.selection import Selection
from matls.config import Config

_CLEAR_SCREEN = "\x1b[2J\x1b[H"


def watch(paths: Sequence[str], config: Config, arguments: Arguments) -> int:
    """Runs until Ctrl-C."""
    gc.set_threshold(10_000)
    inbox: SimpleQueue[Callable[[], None]] = SimpleQueue()
    incremental = IncrementalChecker(
        config, inbox.put, lambda path, report: None, use_cache=not arguments.no_cache
    )
    selection = Selection(incremental.checker, paths)
    incremental.set_roots(os.path.abspath(path) for path in paths if os.path.isdir(path))
    for path in [*selection.named, *selection.implied]:
        incremental.open(path)
    tops = {
        each if os.path.isdir(each) else os.path.dirname(each)
        for each in map(os.path.abspath, paths)
    }
    faulty_configs: set[str] = set()
    shown: object = None
    try:
        while True:
            while not inbox.empty():
                inbox.get()()
            if incremental.step():
                continue
            # The walk does not meet a configuration that is above it.
            for top in tops:
                fault = incremental.checker.settings(top).fault
                if fault and fault.path not in faulty_configs:
                    faulty_configs.add(fault.path)
                    incremental.open(fault.path)
            if incremental.is_settled and (state := incremental.state()) != shown:
                shown = state
                _report(incremental, arguments)
            # On Windows, Ctrl-C does not end a wait that has no timeout.
            with suppress(Empty):
                inbox.get(timeout=0 if incremental.backlog else 0.5)()
    finally:
        incremental.stop_watching()


def _report(incremental: IncrementalChecker, arguments: Arguments) -> None:
    if console.is_terminal(sys.stdout) and arguments.output_file is None:
        console.write(sys.stdout, _CLEAR_SCREEN)
    outcome = Outcome()
    outcome.checked, outcome.reports = len(incremental.files), list(incremental.reports.values())
    outcome.formats = set(incremental.files.values())
    output.report(outcome, arguments, sys.stdout)
    if not arguments.quiet:
        console.say(f"[{time.strftime('%H:%M:%S')}] Watching for changes; Ctrl-C stops.")
