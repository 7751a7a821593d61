"""What the commands beside `check` share."""

from __future__ import annotations

import argparse

from matls.check.checker import Checker
from matls.cli.arguments import COMMANDS
from matls.cli.console import UsageError
from matls.cli.paths import absolute, pattern
from matls.config import Config
from matls.config.values import Invalid
from matls.workspace import Workspace


def parser_for(command: str, epilog: str, *, takes_paths: bool = False) -> argparse.ArgumentParser:
    description = COMMANDS[command][0].upper() + COMMANDS[command][1:] + "."
    parser = argparse.ArgumentParser(
        f"matlint {command}", description=description, epilog=epilog, allow_abbrev=False
    )
    parser.add_argument("--config", metavar="FILE", help="use this in place of matlint.toml")
    parser.set_defaults(exclude=[])
    if takes_paths:
        parser.add_argument("paths", nargs="*", metavar="PATH", help="(default: .)")
        parser.add_argument(
            "--exclude", metavar="PATTERN", action="append", help="skip the files that match"
        )
    return parser


def checker_for(
    arguments: argparse.Namespace, *, with_info: bool = False, with_baseline: bool = True
) -> Checker:
    file, exclude = arguments.config and absolute(arguments.config), arguments.exclude
    try:
        config = Config(
            with_info=with_info,
            file=file,
            with_baseline=with_baseline,
            exclude=list(map(pattern, exclude)),
        )
    except Invalid as error:
        raise UsageError(str(error)) from None
    return Checker(Workspace(), config)
