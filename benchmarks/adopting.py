"""The baseline, `--changed-since` and `format`, each beside a plain check of the same project."""

from __future__ import annotations

import subprocess
from collections.abc import Iterator
from pathlib import Path

from benchmarks.engines.veduta import write_project
from benchmarks.timing import Row, matlint, race, run_once


def _beside(work: str, ours: float, plain: float) -> Row:
    return Row(work, f"{ours:,.0f} ms; a plain check {plain:,.0f} ms; **{ours / plain:.2f}x**")


def rows(scratch: Path, seed: int) -> Iterator[Row]:
    root = scratch / "faulty"
    write_project(root, 10_000, seed, 0.1)
    run_once(matlint("--write-baseline"), root)
    ours, plain = race([matlint(), matlint("--no-baseline", status=1)], root)
    yield _beside("10,000 materials, a baseline of 1,000", ours.ms, plain.ms)
    root = scratch / "clean"
    write_project(root, 10_000, seed)
    run_once(matlint("format"), root)
    ours, plain = race([matlint("format", "--check"), matlint()], root)
    yield _beside("`format --check`", ours.ms, plain.ms)
    git = ["git", "-c", "user.name=a", "-c", "user.email=a@example.com", "-c", "gc.auto=0"]
    for step in (["init"], ["add", "."], ["commit", "-m", "all"]):
        subprocess.run([*git, *step], cwd=root, check=True, capture_output=True)
    for ending in (".vmat", ".vtex"):
        path = min(root.rglob(f"*{ending}"))
        text = path.read_text()
        path.write_text(text + "\n")
        ours, plain = race([matlint("--changed-since", "HEAD"), matlint()], root)
        yield _beside(f"`--changed-since`, one `{ending}` changed", ours.ms, plain.ms)
        path.write_text(text)
    root = scratch / "thousand"
    write_project(root, 1000, seed)
    drawn = run_once(matlint("report", "-o", "page.html"), root)
    yield Row("A report of 1,000 materials", f"{drawn.ms / 1000:.1f} s", "10 s", drawn.ms < 10_000)
