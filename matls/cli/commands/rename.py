"""`matlint rename`."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Mapping, Sequence

from matls.check.checker import Checker
from matls.cli import console
from matls.cli.commands.options import checker_for, parser_for
from matls.cli.console import UsageError, shown_path
from matls.cli.paths import absolute
from matls.cli.selection import Selection
from matls.core import edits
from matls.core.text import counted, printable
from matls.features.rename import follow_move, is_same_file
from matls.features.rename_plan import Renaming
from matls.workspace.patches import git_patch_of
from matls.workspace.paths import is_within
from matls.workspace.writing import replace_file, why_not_writable

_EPILOG = """If NEW is a folder, OLD moves into it. Exit status: 0 when done; 1 if a reference could
not follow, and so nothing was changed; 2 for bad usage."""

# Each file's text before and after.
_Texts = Mapping[str, tuple[bytes, bytes]]


def run(argv: Sequence[str]) -> int:
    parser = parser_for("rename", _EPILOG)
    parser.add_argument("old", metavar="OLD")
    parser.add_argument("new", metavar="NEW")
    parser.add_argument("--diff", action="store_true", help="show the change, and make none")
    arguments = parser.parse_args(argv)
    checker = checker_for(arguments)
    old = absolute(arguments.old)
    Selection(checker, [old]).require_sound_baselines()
    new = _destination(old, arguments.new)
    renaming = Renaming()
    follow_move(checker, old, new, renaming, {})
    renaming.finish(checker)
    texts = _texts(checker, renaming)
    obstacles = renaming.obstacles + [
        f"{shown_path(path)} cannot be edited: {reason}."
        for path in texts
        if (reason := why_not_writable(path))
    ]
    if not obstacles and arguments.diff:
        top = checker.workspace.folder_above(os.getcwd(), ".git") or os.getcwd()
        console.write_patch(_patch(renaming.moves, texts, top))
        paths = (*texts, *renaming.moves, *renaming.moves.values())
        if top != os.getcwd() and not all(is_within(each, os.getcwd()) for each in paths):
            console.say(f"Apply it in {shown_path(top)}: here git would skip a part of it.")
    elif obstacles := obstacles or _carry_out(old, new, texts):
        for obstacle in obstacles:
            console.say(f"matlint: {obstacle.replace(os.getcwd() + os.sep, '')}")
        console.say("Nothing was changed.")
        return 1
    for caveat in renaming.caveats:
        console.say(caveat)
    done = "Would move" if arguments.diff else "Moved"
    console.say(
        f"{done} {shown_path(old)} to {shown_path(new)}, with {counted(len(texts), 'file')} edited."
    )
    return 0


def _destination(old: str, typed: str) -> str:
    folder, name = os.path.split(os.path.abspath(typed))
    new = os.path.join(absolute(folder), name)
    is_respelling = new != old and os.path.lexists(new) and is_same_file(new, old)
    if not is_respelling and (os.path.isdir(new) or typed.endswith(("/", os.sep))):
        is_new_name = os.path.isdir(old) and not os.path.isdir(new)
        new = new if is_new_name else os.path.join(absolute(new), os.path.basename(old))
    if os.path.lexists(new) and not is_respelling:
        raise UsageError(f"{shown_path(new)} exists")
    if is_within(new, old) and not is_respelling:
        raise UsageError(f"{shown_path(old)} cannot move into itself")
    if os.path.islink(old) and os.path.dirname(new) != os.path.dirname(old):
        raise UsageError(f"{shown_path(old)} is a link, which might lead nowhere from there")
    return new


def _texts(checker: Checker, renaming: Renaming) -> _Texts:
    return {
        path: (data, edits.apply(data, text_edits))
        for path, text_edits in sorted(renaming.edits.items())
        for data in [checker.workspace.read(path, sys.maxsize)]
    }


def _patch(moves: Mapping[str, str], texts: _Texts, top: str) -> bytes:
    """Only git's form can move a file, and git reads its paths from the repository's top."""

    def name(path: str) -> str:
        return os.path.relpath(path, top).replace(os.sep, "/")

    return b"".join(
        git_patch_of(name(path), name(moves.get(path, path)), *texts.get(path, (b"", b"")))
        for path in sorted({*texts, *moves})
    )


def _carry_out(old: str, new: str, texts: _Texts) -> list[str]:
    """Returns why it did not, having undone its edits.

    The move comes last. So if we are killed, each file is whole, and the same command finishes.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    edited: list[str] = []
    try:
        for path, (before, after) in texts.items():
            edited.append(path)
            if reason := replace_file(path, before, after):
                return [f"{shown_path(edited.pop())} cannot be edited: {reason}."]
        os.makedirs(os.path.dirname(new), exist_ok=True)
        os.rename(old, new)
    except OSError as error:
        return [f"{shown_path(old)} cannot be moved: {printable(error.strerror or str(error))}."]
    finally:
        has_moved = os.path.basename(new) in _names_in(os.path.dirname(new))
        for path in () if has_moved else edited:
            replace_file(path, texts[path][1], texts[path][0])
    return []


def _names_in(folder: str) -> list[str]:
    return os.listdir(folder) if os.path.isdir(folder) else []
