"""`--fix` and `--diff`."""

from __future__ import annotations

import difflib
import io
import os
import re
import shutil
import sys
import tempfile
from contextlib import suppress

from matls.catalog import MOST_FINDINGS
from matls.cli import console, output
from matls.cli.arguments import Arguments
from matls.cli.runner import Outcome, check_all
from matls.cli.selection import Selection
from matls.config import Config
from matls.engine import Engine
from matls.fixing import Fixer, automatic_fix
from matls.text import counted, printable
from matls.workspace import Workspace, disk

# Fixing one file can open a fix in another, as when a texture becomes readable.
_MOST_ROUNDS = 5


def fix_and_report(
    selection: Selection,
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
        outcome = check_all(Engine(workspace, config), selection, quiet=arguments.quiet)
    if arguments.stdin_filename is None:
        return output.report(outcome, arguments, sys.stdout, total)
    console.write(sys.stdout, workspace.buffers[next(iter(selection.named))])
    return output.report(outcome, arguments, sys.stderr, total)


def _repairs(
    outcome: Outcome, workspace: Workspace, config: Config, arguments: Arguments
) -> list[tuple[str, bytes, bytes, int]]:
    """Each file that can be mended: its path, its text, its new text and the number of fixes."""
    unsafe = arguments.unsafe_fixes
    fixer = Fixer(workspace, config, unsafe=unsafe)
    repairs = []
    for verdict in sorted(outcome.verdicts, key=lambda verdict: verdict.path):
        is_asked = arguments.stdin_filename is None or verdict.path in workspace.buffers
        is_capped = len(verdict.problems) > MOST_FINDINGS
        if is_asked and (
            is_capped or any(automatic_fix(each, unsafe=unsafe) for each in verdict.problems)
        ):
            fixed = fixer.fix(verdict.path, verdict.data)
            if fixed.data != verdict.data:
                repairs.append((verdict.path, verdict.data, *fixed))
    return repairs


def replace_file(path: str, old: bytes, new: bytes) -> str | None:
    """Write `new` in one step, so that the file is always whole. Returns why it did not."""
    if os.path.islink(path):
        return "it is a link, which may lead out of the project; fix the file itself"
    if not os.access(path, os.W_OK):
        return "it is read-only"
    try:
        descriptor, temporary = tempfile.mkstemp(".tmp", ".matlint-", os.path.dirname(path))
    except OSError as error:
        return error.strerror
    try:
        with open(descriptor, "wb") as file:
            file.write(new)
            file.flush()
            os.fsync(descriptor)
        _copy_owner(path, temporary)
        shutil.copymode(path, temporary)
        if disk.read(path, disk.MAX_TEXT) != old:
            return "it changed since it was read"
        os.replace(temporary, path)
    except (OSError, disk.Unreadable) as error:
        return printable(str(error))
    finally:
        with suppress(FileNotFoundError):
            os.unlink(temporary)
    return None


def _copy_owner(source: str, destination: str) -> None:
    """It matters when root, in a container, fixes someone's checkout."""
    if sys.platform != "win32":
        status = os.stat(source)
        with suppress(PermissionError):
            os.chown(destination, status.st_uid, status.st_gid)


def _diff(outcome: Outcome, workspace: Workspace, config: Config, arguments: Arguments) -> int:
    repairs = _repairs(outcome, workspace, config, arguments)
    patch = b"".join(_patch(console.relative(path), old, new) for path, old, new, _ in repairs)
    if console.is_terminal(sys.stdout):
        styles = {"+": "green", "-": "red", "@": "cyan"}
        lines = patch.decode(errors="replace").replace("\t", "    ").split("\n")[:-1]
        shown = (printable(line.removesuffix("\r")) + "\n" for line in lines)
        console.write_styled(sys.stdout, ((line, styles.get(line[0], "")) for line in shown))
    else:
        console.write(sys.stdout, patch)
    if not arguments.quiet:
        fixes = sum(count for *_, count in repairs)
        console.say(f"Would fix {counted(fixes, 'problem')} in {counted(len(repairs), 'file')}.")
    return output.exit_status(outcome, arguments) or int(bool(repairs))


def _patch(name: str, old: bytes, new: bytes) -> bytes:
    """A patch that `git apply` takes, byte for byte."""
    before, after = (io.BytesIO(data).readlines() for data in (old, new))
    lines = difflib.diff_bytes(
        difflib.unified_diff, before, after, _label(f"a/{name}"), _label(f"b/{name}")
    )
    unended = b"\n\\ No newline at end of file\n"
    return b"".join(line if line.endswith(b"\n") else line + unended for line in lines)


def _label(name: str) -> bytes:
    raw = os.fsencode(name)
    if name.isprintable() and not {'"', "\\"} & set(name):
        return raw
    return b'"%s"' % re.sub(rb"[^ !#-\[\]-~]", lambda match: b"\\%03o" % match[0][0], raw)
