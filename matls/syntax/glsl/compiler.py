"""Compiles one stage of GLSL with `glslangValidator`, a program that the user may not have."""

from __future__ import annotations

import contextlib
import os
import re
import shutil
import subprocess
import sys
from typing import Literal, NamedTuple

from matls.syntax.wgsl import compiler as tint
from matls.syntax.wgsl.compiler import Failure
from matls.syntax.wgsl.worker import MOST_MEMORY

Stage = Literal["vert", "frag"]

PROGRAM = "glslangValidator"
_PLACED = re.compile(r"(?m)^ERROR: (-?\d+):(-?\d+): '(.*?)' : +(.*?)\s*$")
_LINKING = re.compile(r"(?m)^ERROR: Linking \w+ stage: (.*?):?\s*$(?:\n +(\w+)\()?")


class Fault(NamedTuple):
    """`part` and `line` are as the last `#line` set them; both are 0 if linking found it."""

    part: int
    line: int
    token: str
    text: str


def find_program() -> str | None:
    """On the PATH, or else beside the interpreter, where a standalone bundle has it."""
    name = PROGRAM + ".exe" * (sys.platform == "win32")
    # Given a bare name, Windows would look in the current folder first, which is the user's game.
    for folder in filter(os.path.isabs, [*os.get_exec_path(), os.path.dirname(sys.executable)]):
        if found := shutil.which(os.path.join(folder, name)):
            return found
    return None


def compile_stage(program: str, stage: Stage, code: bytes) -> Fault | Failure | None:
    """The first error; those after it are mostly its echoes."""
    try:
        process = subprocess.Popen(
            [program, "--stdin", "-S", stage, "-l"],  # Only linking finds recursion.
            cwd=os.path.dirname(os.path.abspath(__file__)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as error:
        return Failure(f"could not start ({error.strerror})")
    with process:
        _limit_resources(process.pid)
        try:
            output, _ = process.communicate(code, tint.DEADLINE)
        except subprocess.TimeoutExpired:
            process.kill()
            return Failure(f"took more than {tint.DEADLINE:g} s")
    return _first_fault(output.decode(errors="replace")) if process.returncode else None


def _limit_resources(process: int) -> None:
    """It waits for its input, so this comes in time. Only Linux can limit another process."""
    if sys.platform == "linux":
        import resource

        for limit, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, MOST_MEMORY)):
            with contextlib.suppress(ValueError, OSError):
                resource.prlimit(process, limit, (most, most))


def _first_fault(output: str) -> Fault | Failure:
    if placed := _PLACED.search(output):
        return Fault(int(placed[1]), int(placed[2]), placed[3], placed[4])
    if linking := _LINKING.search(output):
        return Fault(0, 0, linking[2] or "", linking[1])
    return Failure("stopped without a verdict; it may have run out of memory")
