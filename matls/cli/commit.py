"""Asks git what a commit deletes, which pre-commit does not pass on."""

from __future__ import annotations

import os
import subprocess

from matls.cli.console import UsageError
from matls.core.text import printable


def deleted_files() -> list[str]:
    """Those of the staged changes, or of the range that pre-commit was given."""
    start, end = (os.environ.get(f"PRE_COMMIT_{side}_REF") for side in ("FROM", "TO"))
    changes = ["--end-of-options", f"{start}...{end}"] if start and end else ["--cached"]
    listing = ["git", "diff", "--name-only", "--relative", "--no-renames", "--diff-filter=D", "-z"]
    done = subprocess.run([*listing, *changes], capture_output=True, check=False)
    if done.returncode:
        reason = os.fsdecode(done.stderr).partition("\n")[0]
        raise UsageError(f"--pre-commit needs a git repository: {printable(reason)}")
    return [os.path.abspath(os.fsdecode(name)) for name in done.stdout.split(b"\0") if name]
