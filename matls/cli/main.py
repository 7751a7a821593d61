"""Runs what the command line asks for."""

from __future__ import annotations

import sys
from collections.abc import Sequence

from matls.check.checker import Checker
from matls.cli import console, output
from matls.cli.arguments import Arguments, parse_arguments
from matls.cli.console import UsageError, shown_path
from matls.cli.paths import absolute, expanded, pattern, settle_current_folder
from matls.cli.runner import Outcome, check_all
from matls.cli.selection import Selection, why_skipped
from matls.config import Config
from matls.core.text import printable
from matls.workspace import Workspace, disk


def main(argv: Sequence[str]) -> int:
    console.prepare()
    try:
        return _dispatch(parse_arguments(argv))
    except UsageError as error:
        console.say(f"matlint: {error}")
    except OSError as error:
        console.say(f"matlint: {printable(str(error))}")
    except Exception as error:
        console.say(f"matlint: internal fault; please report it: {printable(repr(error))}")
    return 2


def _dispatch(arguments: Arguments) -> int:
    if arguments.explain is not None:
        from matls.cli.inspection import explain

        return explain(arguments.explain)
    settle_current_folder()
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
    committed: Sequence[str] = ()
    if arguments.pre_commit:
        from matls.cli.commit import deleted_files

        committed = [*deleted_files(), *paths]
    selection = Selection(checker, paths, committed)
    if arguments.show_files:
        from matls.cli.inspection import show_files

        return show_files(checker, selection)
    outcome = check_all(checker, selection, quiet=arguments.quiet)
    if not (arguments.quiet or arguments.pre_commit):
        _explain_skips(checker, selection, outcome)
    if arguments.fix or arguments.diff:
        from matls.cli.fix import fix_and_report

        status = fix_and_report(selection, outcome, workspace, config, arguments)
    else:
        status = output.report(outcome, arguments, sys.stdout)
    if not (outcome.checked or outcome.reports or arguments.allow_empty or arguments.pre_commit):
        raise UsageError(
            "no material file found (--show-files says why; --allow-empty accepts this)"
        )
    return status


def _config(arguments: Arguments) -> Config:
    file = arguments.config and absolute(arguments.config)
    if not (arguments.select or arguments.ignore or arguments.exclude):
        return Config(with_info=arguments.with_info, file=file)
    from matls.config.reading import Invalid, require_code

    try:
        return Config(
            with_info=arguments.with_info,
            file=file,
            select=[require_code(code) for code in arguments.select],
            ignore=[require_code(code) for code in arguments.ignore],
            exclude=list(map(pattern, arguments.exclude)),
        )
    except Invalid as error:
        raise UsageError(str(error)) from None


def _explain_skips(checker: Checker, selection: Selection, outcome: Outcome) -> None:
    for path in selection.named:
        if path not in outcome.named_and_checked and path not in selection.used:
            console.say(f"matlint: skipped {shown_path(path)}: {why_skipped(checker, path)}")
