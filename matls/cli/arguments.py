"""The command line."""

from __future__ import annotations

import os
from collections.abc import Sequence

from matls import __version__

COMMANDS = {
    "check": "check files (the default)",
    "format": "lay out JSON and TML files",
    "rename": "move a file or folder, and rewrite its references",
    "preview": "draw a material or a texture",
    "report": "put a whole library on one page",
}
OUTPUT_FORMATS = ("full", "concise", "json", "github", "gitlab", "sarif")
_EPILOG = """\
exit status: 0 for no error; 1 for an error, or a warning under --strict; 2 for bad usage or
configuration, a missing path, an internal fault, or no material file found."""


class Arguments:
    paths: Sequence[str] = ()
    output_format = "full"
    output_file: str | None = None
    config: str | None = None
    select: Sequence[str] = ()
    ignore: Sequence[str] = ()
    exclude: Sequence[str] = ()
    stdin_filename: str | None = None
    explain: str | None = None
    show: str | None = None
    changed_since: str | None = None
    write_baseline = prune_baseline = no_baseline = False
    strict = quiet = verbose = statistics = allow_empty = no_cache = False
    fix = diff = unsafe_fixes = watch = show_files = pre_commit = False

    @property
    def failing(self) -> Sequence[str]:
        """The severities that fail the run."""
        return ("error", "warning") if self.strict else ("error",)

    @property
    def with_info(self) -> bool:
        return not self.quiet and (self.verbose or bool(self.select))

    @property
    def is_about_changes(self) -> bool:
        return self.pre_commit or self.changed_since is not None


def parse_arguments(argv: Sequence[str]) -> Arguments:
    arguments = Arguments()
    if not any(each.startswith("-") for each in argv):
        arguments.paths = argv  # The usual call, which is spared loading the parser.
        return arguments
    import argparse

    parser = argparse.ArgumentParser(
        prog="matlint",
        description="Check game engines' material files, as the engines themselves would.",
        epilog="commands, each with its own --help:\n"
        + "".join(f"  matlint {name:<8} {doc}\n" for name, doc in COMMANDS.items())
        + f"\n{_EPILOG}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files and folders (default: .)")
    parser.add_argument("--version", action="version", version=f"matlint {__version__}")

    def flag(group: argparse._ActionsContainer, *names: str, help: str) -> None:
        group.add_argument(*names, action="store_true", help=help)

    def words(text: str) -> list[str]:
        return [word.strip() for word in text.split(",") if word.strip()]

    arguments.select, arguments.ignore, arguments.exclude = [], [], []
    rules = parser.add_argument_group("what to check")
    rules.add_argument(
        "--config", metavar="FILE", help="use this in place of the nearest matlint.toml"
    )
    rules.add_argument(
        "--select",
        metavar="CODES",
        action="extend",
        type=words,
        help="report only these rules (comma-separated)",
    )
    rules.add_argument(
        "--ignore", metavar="CODES", action="extend", type=words, help="do not report these rules"
    )
    rules.add_argument(
        "--exclude",
        metavar="PATTERN",
        action="append",
        help="skip the files that match, even if named; may be repeated",
    )
    rules.add_argument(
        "--stdin-filename", metavar="PATH", help="check standard input as if it were this file"
    )
    rules.add_argument(
        "--changed-since",
        metavar="REF",
        help="check what differs from the merge base with REF, and what that breaks elsewhere",
    )
    flag(rules, "--no-baseline", help="report the findings that the baseline accepts too")
    flag(rules, "--strict", help="fail on warnings too")
    flag(rules, "--allow-empty", help="succeed when no material file is found")
    flag(
        rules,
        "--pre-commit",
        help="as a git hook: also check what the commit could break; no PATH means none",
    )
    flag(rules, "--no-cache", help="neither read nor write the cache of image measurements")

    output = parser.add_argument_group("output")
    output.add_argument("--output-format", choices=OUTPUT_FORMATS, help="(default: full)")
    output.add_argument(
        "--output-file", metavar="FILE", help="write the findings here, besides showing them"
    )
    volume = output.add_mutually_exclusive_group()
    flag(volume, "-q", "--quiet", help="show errors only, and no summary")
    flag(volume, "-v", "--verbose", help="show advice (info) too")
    flag(output, "--statistics", help="show only how many findings each rule has")

    actions = parser.add_argument_group("other actions")
    action = actions.add_mutually_exclusive_group()
    flag(action, "--fix", help="apply the safe fixes, then report what is left")
    flag(action, "--diff", help="show what --fix would change, and change nothing")
    flag(actions, "--unsafe-fixes", help="with --fix or --diff: apply guesses too")
    flag(action, "--write-baseline", help="accept today's findings, in matlint-baseline.json")
    flag(action, "--prune-baseline", help="drop the mended findings from the baseline")
    flag(action, "--watch", help="keep checking as files change")
    flag(action, "--show-files", help="list what is checked as what, and what is skipped")
    action.add_argument(
        "--explain", metavar="CODE", nargs="?", const="", help="explain a rule, or list them all"
    )
    action.add_argument(
        "--show", metavar="FILE", help="print a binary bundle's materials as a table"
    )

    # After `--` everything is a path, which intermixed parsing does not honour.
    parse = parser.parse_args if "--" in argv else parser.parse_intermixed_args
    parse(argv, arguments)
    if arguments.unsafe_fixes and not (arguments.fix or arguments.diff):
        parser.error("--unsafe-fixes needs --fix or --diff")
    changes_baseline = arguments.write_baseline or arguments.prune_baseline
    is_whole_run = not (arguments.is_about_changes or arguments.stdin_filename is not None)
    if changes_baseline and (arguments.no_baseline or not is_whole_run):
        parser.error("a baseline is written from the files on disk, in a run with no other mode")
    if arguments.changed_since is not None and (
        arguments.pre_commit or arguments.watch or arguments.stdin_filename is not None
    ):
        parser.error("--changed-since takes no --pre-commit, --watch or --stdin-filename")
    if arguments.diff and (arguments.output_file or arguments.output_format != "full"):
        parser.error("--diff prints a patch, and takes no --output-file or --output-format")
    if arguments.stdin_filename is not None and os.path.isdir(arguments.stdin_filename or "."):
        parser.error("--stdin-filename must name a file")
    if arguments.stdin_filename is not None and (arguments.watch or set(arguments.paths) - {"-"}):
        parser.error("--stdin-filename takes no other path, and no --watch")
    return arguments
