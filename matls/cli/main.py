"""Runs what the command line asks for."""

from __future__ import annotations

import sys
from collections.abc import Sequence

from matls.cli import console
from matls.cli.arguments import COMMANDS
from matls.cli.console import UsageError
from matls.cli.paths import settle_current_folder
from matls.core.text import printable


def main(argv: Sequence[str]) -> int:
    console.prepare()
    try:
        settle_current_folder()
        name, *rest = argv if argv and argv[0] in COMMANDS else ("check", *argv)
        __import__(module := f"matls.cli.commands.{name}")
        status: int = sys.modules[module].run(rest)
        return status
    except UsageError as error:
        console.say(f"matlint: {error}")
    except OSError as error:
        console.say(f"matlint: {printable(str(error))}")
    except Exception as error:
        console.say(f"matlint: internal fault; please report it: {printable(repr(error))}")
    return 2
