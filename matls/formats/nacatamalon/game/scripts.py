"""The game's code, which can load keys and add built-in effects. Only its strings are seen."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence

from matls.core.text import listed, printable
from matls.formats.nacatamalon.game.folders import Game, files_ending, project_of
from matls.workspace import Workspace
from matls.workspace.disk import Unreadable
from matls.workspace.file import File
from matls.workspace.uses import Scanner

_ENDINGS = (".ts", ".tsx", ".js")
_LONGEST_NAME = 200
_MOST_NAMED = 5


class _Scripts(Scanner):
    def files(self, workspace: Workspace, owner: Game) -> Iterable[str]:
        return files_ending(workspace, owner, _ENDINGS)

    def scan(self, workspace: Workspace, owner: Game, path: str) -> Iterable[str]:
        try:
            text = workspace.read(path).decode(errors="replace")
        except Unreadable:
            return ()
        # All that stands between two quotes, since an apostrophe in a comment upsets any pairing.
        pieces = (piece for quote in "\"'`" for piece in text.split(quote)[1:-1])
        return {each for each in pieces if len(each) <= _LONGEST_NAME and "\n" not in each}


_SCRIPTS = _Scripts()


def quoting(file: File, name: str) -> Sequence[str] | None:
    """The scripts that have the name in quotes. None while they are being read."""
    return file.workspace.users(_SCRIPTS, project_of(file), name)


def may_define(file: File, name: str) -> bool:
    return quoting(file, name) != []


def caveat(file: File, *names: str) -> str | None:
    """For a rename, which edits no script."""
    found = sorted({path for name in names for path in quoting(file, name) or ()})
    shown = [printable(os.path.basename(path)) for path in found[:_MOST_NAMED]]
    shown += ["more"] * (len(found) > _MOST_NAMED)
    return (
        f"Game code is not changed, and {listed(shown, 'and')} may hold the old name."
        if found
        else None
    )
