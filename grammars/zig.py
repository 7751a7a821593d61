"""Compiles the parsers with zig, which comes from PyPI and builds for any system."""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path

_FOLDER = Path(__file__).parent
SOURCES = [_FOLDER / "binding.c", *sorted(_FOLDER.glob("*/src/parser.c"))]
# By Python's names for the system and the processor.
TRIPLES = {
    ("linux", "x86_64"): "x86_64-linux-gnu.2.28",
    ("linux", "aarch64"): "aarch64-linux-gnu.2.28",
    ("darwin", "x86_64"): "x86_64-macos.11.0",
    ("darwin", "arm64"): "aarch64-macos.11.0",
    ("win32", "AMD64"): "x86_64-windows-gnu",
    ("win32", "ARM64"): "aarch64-windows-gnu",
}


def compile_parsers(triple: str, python_home: Path, output: Path) -> None:
    """`python_home` is the folder of the Python that is to load it; only Windows needs that."""
    if "windows" in triple:
        linking = [str(python_home / "libs/python3.lib")]
    elif "macos" in triple:
        linking = ["-undefined", "dynamic_lookup"]
    else:
        # Editors load this library too, and have none of Python's functions.
        linking = ["-Wl,-z,lazy"]
    output.parent.mkdir(parents=True, exist_ok=True)
    zig = [sys.executable, "-m", "ziglang", "cc", "-target", triple, "-shared", "-O2", "-s"]
    subprocess.run([*zig, *map(str, SOURCES), *linking, "-o", str(output)], check=True)
