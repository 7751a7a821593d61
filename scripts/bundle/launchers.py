"""The two commands, which start the bundle's own Python from wherever the bundle is."""

from __future__ import annotations

import io
import zipfile
from importlib.resources import files
from pathlib import Path

from scripts.bundle.targets import Target

_COMMANDS = {"matlint": "matls.cli", "matls": "matls.server"}
_SCRIPT = """#!/bin/sh
# This file may be reached through links.
case $0 in */*) here=$0 ;; *) here=./$0 ;; esac
while [ -L "$here" ]; do
  next=$(command -p readlink "$here")
  case $next in /*) here=$next ;; *) here=${here%%/*}/$next ;; esac
done
# Python heeds these two even when it is isolated.
unset PYTHONEXECUTABLE __PYVENV_LAUNCHER__
exec "${here%%/*}/runtime/bin/python" -I -c '%s' "$@"
"""


def write_launchers(target: Target, folder: Path) -> None:
    for name, module in _COMMANDS.items():
        code = f"from {module} import run; run()"
        if target.is_windows:
            (folder / f"{name}.exe").write_bytes(_windows_program(code))
        else:
            (folder / name).write_text(_SCRIPT % code, newline="\n")
            (folder / name).chmod(0o755)


def _windows_program(code: str) -> bytes:
    """The launcher that pip uses: a small program, the interpreter's path, and a zipped script."""
    script = io.BytesIO()
    with zipfile.ZipFile(script, "w") as archive:
        archive.writestr("__main__.py", code)
    stub = (files("distlib") / "t64.exe").read_bytes()
    return stub + b"#!<launcher_dir>\\runtime\\python.exe -I\r\n" + script.getvalue()
