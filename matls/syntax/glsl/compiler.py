"""Compiles one stage of GLSL with `glslangValidator`, a program that the user may not have."""

from __future__ import annotations

import contextlib
import os
import re
import shutil
import subprocess
import sys
from functools import cache
from typing import Literal, NamedTuple

from matls.core.workers import Failure
from matls.syntax.wgsl import compiler as tint
from matls.syntax.wgsl.worker import MOST_MEMORY

Stage = Literal["vert", "frag"]

PROGRAM = "glslangValidator"
_NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)
_PLACED = re.compile(r"(?m)^ERROR: (-?\d+):(-?\d+): '(.*?)' : +(.*?)\s*$")
_LINKING = re.compile(r"(?m)^ERROR: Linking \w+ stage: (.*?):?\s*$(?:\n +(\w+)\()?")


class Fault(NamedTuple):
    """`part` and `line` are as the last `#line` set them; both are 0 if linking found it."""

    part: int
    line: int
    token: str
    text: str


def find_program() -> str | None:
    """The first that starts: on the PATH, or beside the interpreter, where a bundle has it."""
    name = PROGRAM + ".exe" * (sys.platform == "win32")
    # Given a bare name, Windows would look in the current folder first, which is the user's game.
    for folder in filter(os.path.isabs, [*os.get_exec_path(), os.path.dirname(sys.executable)]):
        if (found := shutil.which(os.path.join(folder, name))) and _starts(found):
            return found
    return None


@cache
def _starts(program: str) -> bool:
    """One that was built for a newer system does not, and that is no fault of a shader."""
    try:
        done = subprocess.run(
            [program, "--version"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=tint.DEADLINE,
            creationflags=_NO_WINDOW,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return done.returncode == 0


def compile_stage(program: str, stage: Stage, code: bytes) -> Fault | Failure | None:
    """The first error; those after it are mostly its echoes."""
    try:
        process = subprocess.Popen(
            [program, "--stdin", "-S", stage, "-l"],  # Only linking finds recursion.
            cwd=os.path.dirname(os.path.abspath(__file__)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=_NO_WINDOW,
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
