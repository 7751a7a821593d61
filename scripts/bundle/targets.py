"""The systems that bundles are built for, by each tool's name for them."""

from __future__ import annotations

import platform
import sys
from pathlib import Path
from typing import NamedTuple

PYTHON = "3.14"
CHECKOUT = Path(__file__).resolve().parent.parent.parent


class Target(NamedTuple):
    """`name` is VS Code's, `system` and `machine` are Python's, and `wheels` is uv's."""

    name: str
    system: str
    machine: str
    conda: str
    wheels: str
    debian: str | None = None

    @property
    def is_windows(self) -> bool:
        return self.system == "win32"

    @property
    def interpreter(self) -> str:
        return "python.exe" if self.is_windows else "bin/python"

    @property
    def library(self) -> str:
        return "Lib" if self.is_windows else f"lib/python{PYTHON}"


TARGETS = {
    each.name: each
    for each in (
        Target("win32-x64", "win32", "AMD64", "win-64", "x86_64-pc-windows-msvc"),
        Target("darwin-arm64", "darwin", "arm64", "osx-arm64", "aarch64-apple-darwin"),
        Target("darwin-x64", "darwin", "x86_64", "osx-64", "x86_64-apple-darwin"),
        Target("linux-x64", "linux", "x86_64", "linux-64", "x86_64-manylinux_2_28", "amd64"),
        Target(
            "linux-arm64", "linux", "aarch64", "linux-aarch64", "aarch64-manylinux_2_28", "arm64"
        ),
    )
}


def this_machine() -> Target:
    for each in TARGETS.values():
        if (each.system, each.machine) == (sys.platform, platform.machine()):
            return each
    raise SystemExit("bundles cannot be built on this system")
