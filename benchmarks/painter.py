"""Veduta's painter against the engine's, on a gradient, four octaves of noise and three shapes."""

from __future__ import annotations

import statistics
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import Command, Row, run_once
from matls.formats.veduta.painter import paint
from matls.syntax.values import Value

# The engine's processor time in ms, by side, without mipmaps. It is on record, and not run here.
_ENGINE_MS = {64: 1, 256: 13, 1024: 190, 4096: 3050}
_FACTOR = 3
_MOST_MB = 150


def texture(side: int, seed: int) -> Value:
    def px(*shares: float) -> list[float]:
        return [side * share for share in shares]

    layers = [
        {"type": "gradient", "from": "#35506b", "to": "#c9a66b", "angle_deg": 35},
        {"type": "noise", "color": "#1c140c", "seed": seed, "octaves": 4, "opacity": 0.6},
        {"type": "rect", "xy": px(0.1, 0.1), "size": px(0.5, 0.4), "corner": side / 16},
        {"type": "circle", "center": px(0.6, 0.6), "radius": side / 4},
        {"type": "circle", "center": px(0.4, 0.5), "radius": side / 3, "outline": side / 32},
    ]
    for layer, colour in zip(layers[2:], ("#b04030", "#e0d0a0c0", "#204020"), strict=True):
        layer["color"] = colour
    return {"size": [side, side], "layers": layers}


def _paint(value: Value) -> tuple[float, float]:
    """Processor and clock time, in ms."""
    processor, clock = time.process_time(), time.perf_counter()
    paint(value, lambda path: b"")
    return (time.process_time() - processor) * 1000, (time.perf_counter() - clock) * 1000


def rows(scratch: Path, seed: int) -> Iterator[Row]:
    for side, engine in _ENGINE_MS.items():
        value = texture(side, seed)
        samples = [_paint(value) for _ in range(2 + 16384 // side)][1:]
        processor, clock = map(statistics.median, zip(*samples, strict=True))
        figure = (
            f"{processor:,.2f} ms of processor time, {clock:,.2f} ms in all;"
            f" the engine {engine:,} ms; **{engine / processor:.2f}x**"
        )
        yield Row(f"Painting {side} px", figure, f"{_FACTOR}x", engine / processor >= _FACTOR)
    script = f"from benchmarks import painter; painter._paint(painter.texture(4096, {seed}))"
    peak = run_once(Command([sys.executable, "-c", script]), Path(__file__).parent.parent).peak_mb
    work = "A process that paints 4096 px"
    yield Row(work, f"{peak:,.0f} MB", f"under {_MOST_MB} MB", peak < _MOST_MB)
