"""Every feature of one engine through both front ends, on small and on ten times larger input."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from benchmarks.editing import Latency, repeated
from benchmarks.server import connected, first_check
from benchmarks.timing import Row, Timing, matlint, race

_MOST_GROWTH = 12
_TARGET = f"{_MOST_GROWTH}x at most"

_STRUCTURE = ("folding", "selection", "highlights", "hints", "format a range", "fixes")
_COMMANDS = {
    "check": ["--no-cache"],
    "check, with advice": ["--no-cache", "--verbose"],
    "format": ["format", "--check", "--allow-empty"],
    "report": ["report", "--output-format", "json"],
}


def grown(work: str, small: Timing, large: Timing) -> Row:
    time, memory = large.ms / small.ms, large.peak_mb / small.peak_mb
    figure = (
        f"{small.ms:,.0f} ms, {large.ms:,.0f} ms: {time:.1f}x the time, {memory:.1f}x the memory"
    )
    return Row(work, figure, _TARGET, max(time, memory) <= _MOST_GROWTH)


def rows(engine: ModuleType, scratch: Path, seed: int) -> Iterator[Row]:
    counts = [getattr(engine, "LARGE_PROJECT", 10_000) // each for each in (10, 1)]
    for name, arguments in _COMMANDS.items():
        # Drawing is a hundred times the work of checking.
        sizes = [each // 10 for each in counts] if name == "report" else counts
        for count in sizes:
            if not (scratch / f"files{count}").exists():
                engine.write_project(scratch / f"files{count}", count, seed)
        commands = [matlint(*arguments, f"files{count}", status=None) for count in sizes]
        yield grown("{:,} and {:,} materials: {}".format(*sizes, name), *race(commands, scratch, 1))
    shutil.rmtree(os.environ["MATLINT_CACHE_DIR"], ignore_errors=True)  # The report has filled it.
    loads = [first_check(scratch / f"files{count}") for count in counts]
    yield grown("The same: the server's first check", *loads)
    top = getattr(engine, "LARGEST_SCALE", 100)
    documents = {
        scale: engine.write_document(scratch / f"scale{scale}", scale, seed)
        for scale in {1, 10, top // 10, top}
    }
    timings = race(
        [matlint("--no-cache", documents[scale].path) for scale in (top // 10, top)], scratch, 3
    )
    kilobytes = [documents[each].path.stat().st_size / 1000 for each in (1, top // 10, top)]
    yield grown("One file of {1:,.0f} kB and of {2:,.0f} kB".format(*kilobytes), *timings)
    measured: list[dict[str, Latency]] = []
    for scale, times in ((1, 200), (10, 30)):
        with connected(scratch / f"scale{scale}", documents[scale]) as (_, editing):
            found = {"edit": repeated(editing.edit, times)}
            measured.append(
                found
                | {
                    name: editing.after_edits(each, times)
                    for name, each in editing.features().items()
                }
            )
    small, large = measured
    for name in ("edit", "completion", "hover"):
        yield Row(
            f"Server, {kilobytes[0]:.1f} kB: {name}",
            f"{small[name]}; ten times as long, {large[name]}",
        )
    newest = max(_STRUCTURE, key=lambda name: small[name].p99)
    yield Row(
        f"The slowest request about structure: {newest}",
        str(small[newest]),
        "p99 5 ms",
        small[newest].p99 < 5,
    )
    slowest = max(small.keys() - {"edit", "completion", "hover"}, key=lambda name: large[name].p50)
    yield Row(
        f"The slowest other feature: {slowest}",
        f"{small[slowest]}; ten times as long, {large[slowest]}",
    )
    worst = max(small, key=lambda name: large[name].p50 / small[name].p50)
    # The larger file is only roughly ten times the smaller.
    lengths = documents[10].path.stat().st_size / documents[1].path.stat().st_size
    growth = large[worst].p50 / small[worst].p50 * 10 / max(lengths, 10)
    yield Row(
        f"The feature that grows most: {worst}", f"{growth:.1f}x", _TARGET, growth <= _MOST_GROWTH
    )
