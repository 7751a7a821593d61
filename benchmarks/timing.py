"""Races commands against each other, interleaved, so that the machine's moods hit all alike."""

from __future__ import annotations

import os
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Timing:
    ms: float
    peak_mb: float


@dataclass(frozen=True)
class Row:
    """One line of the report. `met` is None where there is no target."""

    work: str
    figure: str
    target: str = ""
    met: bool | None = None


@dataclass(frozen=True)
class Command:
    """`status` is what it must exit with: a run that fails early must not win. None takes any."""

    argv: Sequence[str | Path]
    status: int | None = 0
    before: Callable[[], object] | None = None


def program(name: str) -> str:
    """A program of this environment, or else on the PATH."""
    found = shutil.which(name, path=os.path.dirname(sys.executable)) or shutil.which(name)
    if found is None:
        raise SystemExit(f"{name} is not installed; see docs/performance.md")
    return found


def matlint(*arguments: str | Path, status: int | None = 0) -> Command:
    return Command([program("matlint"), *arguments], status)


def run_once(command: Command, cwd: Path) -> Timing:
    """Its output goes into a pipe."""
    if command.before:
        command.before()
    launcher = [sys.executable, "-IS", Path(__file__).with_name("launcher.py"), *command.argv]
    done = subprocess.run(launcher, cwd=cwd, capture_output=True, check=True)
    status, ms, peak_mb = map(float, done.stdout.split())
    if command.status not in (None, status):
        raise SystemExit(f"{command.argv[:3]} exited with {status:g}: {done.stderr!r}")
    return Timing(ms, peak_mb)


def race(commands: Sequence[Command], cwd: Path, rounds: int = 7) -> list[Timing]:
    """The median of each command, after one round to warm the file cache."""
    samples = [[run_once(each, cwd) for each in commands] for _ in range(rounds + 1)][1:]
    return [
        Timing(statistics.median(run.ms for run in runs), max(run.peak_mb for run in runs))
        for runs in zip(*samples, strict=True)
    ]


def faster(work: str, ours: float, theirs: float, peer: str, target: float | None = None) -> Row:
    figure = f"{ours:,.0f} ms; {peer} {theirs:,.0f} ms; **{theirs / ours:.2f}x**"
    if target is None:
        return Row(work, figure)
    return Row(work, figure, f"{target:g}x", theirs / ours >= target)
