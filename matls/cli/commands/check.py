"""`matlint check`, which is also what `matlint` alone does."""

from __future__ import annotations

import sys
from collections.abc import Sequence

from matls.check.checker import Checker
from matls.cli import console, output
from matls.cli.arguments import Arguments, parse_arguments
from matls.cli.console import UsageError, shown_path
from matls.cli.obstacles import show_obstacles
from matls.cli.paths import absolute, expanded, pattern
from matls.cli.runner import Outcome, check_all
from matls.cli.selection import Selection, why_skipped
from matls.config import CONFIG_NAME, Config
from matls.workspace import Workspace, disk


def run(argv: Sequence[str]) -> int:
    arguments = parse_arguments(argv)
    if arguments.explain is not None:
        from matls.cli.inspection import explain

        return explain(arguments.explain)
    config = _config(arguments)
    paths = expanded(arguments.paths or ([] if arguments.pre_commit else ["."]))
    if arguments.watch:
        from matls.cli.watch import watch

        return watch(paths, config, arguments)
    workspace = Workspace(use_cache=not arguments.no_cache)
    checker = Checker(workspace, config)
    if arguments.show is not None:
        from matls.cli.inspection import show

        return show(checker, arguments.show)
    if arguments.stdin_filename is not None:
        paths = [absolute(arguments.stdin_filename)]
        workspace.buffers[paths[0]] = sys.stdin.buffer.read(
            -1 if arguments.fix else disk.MAX_TEXT + 1
        )
    changes = None
    if arguments.is_about_changes:
        from matls.cli.changes import ChangeRun

        changes = ChangeRun(checker, config, paths, arguments.changed_since)
    selection = changes.selection if changes else Selection(checker, paths)
    if not arguments.write_baseline:
        selection.require_sound_baselines()
    if arguments.show_files:
        from matls.cli.inspection import show_files

        return show_files(checker, selection)

    def check(checker: Checker) -> Outcome:
        outcome = check_all(checker, selection, quiet=arguments.quiet)
        if changes:
            changes.narrow(checker, outcome)
        show_obstacles(checker, config, selection, outcome)
        if selection.baselines and not changes:
            from matls.cli.baselines import Tally

            tally = Tally(checker, selection, outcome)
            outcome.mended = sum(tally.mended(b).total() for b in selection.baselines.values())
        return outcome

    outcome = check(checker)
    if not (arguments.quiet or changes):
        _explain_skips(checker, selection, outcome)
    is_empty = not (outcome.checked or outcome.reports or arguments.allow_empty or changes)
    if arguments.fix or arguments.diff:
        from matls.cli.fix import fix_and_report

        status = fix_and_report(check, outcome, workspace, config, arguments)
    else:
        if (arguments.write_baseline or arguments.prune_baseline) and not is_empty:
            _change_baseline(checker, selection, outcome, arguments)
        status = output.report(outcome, arguments, sys.stdout)
    if is_empty:
        raise UsageError(
            "no material file found (--show-files says why; --allow-empty accepts this)"
        )
    return status


def _change_baseline(
    checker: Checker, selection: Selection, outcome: Outcome, arguments: Arguments
) -> None:
    from matls.cli.baselines import Tally

    tally = Tally(checker, selection, outcome)
    if arguments.write_baseline:
        outcome.reports = tally.write()
    else:
        tally.prune()
    outcome.mended = 0


def _config(arguments: Arguments) -> Config:
    file = arguments.config and absolute(arguments.config)
    if not (arguments.select or arguments.ignore or arguments.exclude):
        return Config(
            with_info=arguments.with_info, file=file, with_baseline=not arguments.no_baseline
        )
    from matls.config.reading import require_code
    from matls.config.values import Invalid

    try:
        return Config(
            with_info=arguments.with_info,
            file=file,
            with_baseline=not arguments.no_baseline,
            select=[require_code(code) for code in arguments.select],
            ignore=[require_code(code) for code in arguments.ignore],
            exclude=list(map(pattern, arguments.exclude)),
        )
    except Invalid as error:
        raise UsageError(str(error)) from None


def _explain_skips(checker: Checker, selection: Selection, outcome: Outcome) -> None:
    for folder, names in selection.folders.items():
        for each in checker.settings(folder).declarations if CONFIG_NAME in names else ():
            if each.name not in outcome.formats and not checker.settings(folder).is_narrowed:
                where = f"[schemas.{each.name}] in {shown_path(each.config)}"
                console.say(f"matlint: no file fits the patterns of {where}")
    for path in selection.named:
        if path not in outcome.named_and_checked and path not in selection.used:
            console.say(f"matlint: skipped {shown_path(path)}: {why_skipped(checker, path)}")
