"""Measures pictures, through the cache. Decoders load only on a miss."""

from __future__ import annotations

from matls.images import cache
from matls.images.facts import Facts, Fault, Relief


def measure(path: str, use_cache: bool) -> Facts | Fault:
    entry = cache.CachedMeasurement(path) if use_cache else None
    if entry and (stored := entry.load()):
        return Facts(*stored)
    from matls.images.decoding import decode

    facts, _ = decode(path)
    if entry and isinstance(facts, Facts):
        entry.store(facts)
    return facts


def measure_relief(normal_path: str, height_path: str, use_cache: bool) -> Relief:
    entry = cache.CachedMeasurement(normal_path, height_path) if use_cache else None
    if entry and (stored := entry.load()):
        return Relief(Facts(*stored[0]), Facts(*stored[1]), stored[2])
    from matls.images.decoding import decode, slope_correlation

    normal, green = decode(normal_path, sample=1)
    height, heights = decode(height_path, sample=0)
    if isinstance(normal, Fault) or isinstance(height, Fault):
        return Relief(normal, height, None)
    correlation = None
    if green is not None and heights is not None and normal.size == height.size:
        correlation = slope_correlation(green, heights)
    relief = Relief(normal, height, correlation)
    if entry:
        entry.store(relief)
    return relief
