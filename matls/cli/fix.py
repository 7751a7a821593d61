"""`--fix` and `--diff`."""

from __future__ import annotations

import sys
from collections.abc import Callable

from matls.catalog import MOST_FINDINGS
from matls.check.checker import Checker
from matls.check.fixing import Fixer, automatic_fix
from matls.cli import console, output
from matls.cli.arguments import Arguments
from matls.cli.runner import Outcome
from matls.config import Config
from matls.core.text import counted
from matls.workspace import Workspace
from matls.workspace.patches import patch_of
from matls.workspace.writing import replace_file

# Fixing one file can open a fix in another, as when a texture becomes readable.
_MOST_ROUNDS = 5


def fix_and_report(
    check: Callable[[Checker], Outcome],
    outcome: Outcome,
    workspace: Workspace,
    config: Config,
    arguments: Arguments,
) -> int:
    if arguments.diff:
        return _diff(outcome, workspace, config, arguments)
    total = 0
    left_alone: set[str] = set()
    for _ in range(_MOST_ROUNDS):
        count = 0
        for path, old, new, fixes in _repairs(outcome, workspace, config, arguments):
            if path in workspace.buffers:
                workspace.buffers[path] = new
            elif path in left_alone:
                continue
            elif reason := replace_file(path, old, new):
                left_alone.add(path)
                console.say(f"matlint: did not fix {console.shown_path(path)}: {reason}")
                continue
            count += fixes
        if not count:
            break
        total += count
        buffers, workspace = workspace.buffers, Workspace(use_cache=workspace.use_cache)
        workspace.buffers = buffers
        outcome = check(Checker(workspace, config))
    if arguments.stdin_filename is None:
        return output.report(outcome, arguments, sys.stdout, total)
    console.write(sys.stdout, next(iter(workspace.buffers.values())))
    return output.report(outcome, arguments, sys.stderr, total)


def _repairs(
    outcome: Outcome, workspace: Workspace, config: Config, arguments: Arguments
) -> list[tuple[str, bytes, bytes, int]]:
    """Each file that can be mended: its path, its text, its new text and the number of fixes."""
    unsafe = arguments.unsafe_fixes
    fixer = Fixer(Checker(workspace, config), unsafe=unsafe)
    repairs = []
    for report in sorted(outcome.reports, key=lambda report: report.path):
        is_asked = arguments.stdin_filename is None or report.path in workspace.buffers
        is_capped = len(report.diagnostics) > MOST_FINDINGS
        if is_asked and (
            is_capped or any(automatic_fix(each, unsafe=unsafe) for each in report.diagnostics)
        ):
            fixed = fixer.fix(report.path, report.data)
            if fixed.data != report.data:
                repairs.append((report.path, report.data, *fixed))
    return repairs


def _diff(outcome: Outcome, workspace: Workspace, config: Config, arguments: Arguments) -> int:
    repairs = _repairs(outcome, workspace, config, arguments)
    patch = b"".join(patch_of(console.relative(path), old, new) for path, old, new, _ in repairs)
    console.write_patch(patch)
    if not arguments.quiet:
        fixes = sum(count for *_, count in repairs)
        console.say(f"Would fix {counted(fixes, 'problem')} in {counted(len(repairs), 'file')}.")
    return output.exit_status(outcome, arguments) or int(bool(repairs))
