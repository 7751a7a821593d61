"""Every feature of one engine through both front ends, on small and on ten times larger input."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from benchmarks.editing import Latency, repeated
from benchmarks.server import connected
from benchmarks.timing import Row, Timing, matlint, race

_MOST_GROWTH = 12
_TARGET = f"{_MOST_GROWTH}x at most"


def _grown(work: str, small: Timing, large: Timing) -> Row:
    time, memory = large.ms / small.ms, large.peak_mb / small.peak_mb
    figure = (
        f"{small.ms:,.0f} ms, {large.ms:,.0f} ms: {time:.1f}x the time, {memory:.1f}x the memory"
    )
    return Row(work, figure, _TARGET, max(time, memory) <= _MOST_GROWTH)


def rows(engine: ModuleType, scratch: Path, seed: int) -> Iterator[Row]:
    counts = [getattr(engine, "LARGE_PROJECT", 10_000) // each for each in (10, 1)]
    for count in counts:
        engine.write_project(scratch / f"files{count}", count, seed)
    timings = race([matlint("--no-cache", f"files{count}") for count in counts], scratch, 3)
    yield _grown("{:,} and {:,} materials".format(*counts), *timings)
    top = getattr(engine, "LARGEST_SCALE", 100)
    documents = {
        scale: engine.write_document(scratch / f"scale{scale}", scale, seed)
        for scale in {1, 10, top // 10, top}
    }
    timings = race(
        [matlint("--no-cache", documents[scale].path) for scale in (top // 10, top)], scratch, 3
    )
    sizes = [documents[each].path.stat().st_size / 1000 for each in (1, top // 10, top)]
    yield _grown("One file of {1:,.0f} kB and of {2:,.0f} kB".format(*sizes), *timings)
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
            f"Server, {sizes[0]:.1f} kB: {name}", f"{small[name]}; ten times as long, {large[name]}"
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
