"""A faulty schema or vocabulary keeps other files from being checked, so it is always shown."""

from __future__ import annotations

import os

from matls.check.checker import Checker
from matls.cli.runner import Outcome
from matls.cli.selection import Selection
from matls.config import CONFIG_NAME, Config
from matls.core.findings import ERROR


def show_obstacles(
    checker: Checker, config: Config, selection: Selection, outcome: Outcome
) -> None:
    """Whatever `--select`, the baseline or the change would have left out."""
    paths = {path for report in outcome.reports for path in report.held_up_by}
    # A declaration that lists no file holds none up, and may be the cause of that.
    if outcome.checked and not selection.is_of_changes:
        declaring = (each for each, names in selection.folders.items() if CONFIG_NAME in names)
        paths |= {os.path.join(each, CONFIG_NAME) for each in declaring}
    plain = Checker(checker.workspace, config.widened())
    for path in sorted(paths):
        found = plain.check_path(path, needed=True)
        errors = [each for each in found.diagnostics if each.severity == ERROR] if found else []
        if found and errors:
            outcome.obstacles.add(path)
            shown = next((each for each in outcome.reports if each.path == path), None)
            others = [each for each in shown.diagnostics if each.severity != ERROR] if shown else []
            outcome.reports = [each for each in outcome.reports if each is not shown]
            diagnostics = sorted([*errors, *others], key=lambda each: each.span)
            outcome.reports.append(found._replace(diagnostics=diagnostics))
