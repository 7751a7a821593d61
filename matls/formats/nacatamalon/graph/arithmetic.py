"""Works out the nodes whose inputs are all constants, as WGSL's compiler does."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

# One number for an `f32`.
Numbers = tuple[float, ...]
# Raises ArithmeticError or ValueError where the compiler would refuse.
Fold = Callable[..., Numbers]


def side_by_side(*operands: Numbers) -> list[Numbers]:
    """The operands of each component, an `f32` standing for every one."""
    size = max(map(len, operands))
    return list(zip(*(each * size if len(each) == 1 else each for each in operands), strict=True))


def componentwise(operation: Callable[..., float]) -> Fold:
    return lambda *operands: tuple(float(operation(*each)) for each in side_by_side(*operands))


def joined(*operands: Numbers) -> Numbers:
    return sum(operands, ())


def dot(a: Sequence[float], b: Sequence[float]) -> Numbers:
    return (sum(x * y for x, y in zip(a, b, strict=True)),)


def normalize(a: Numbers) -> Numbers:
    return tuple(x / math.hypot(*a) for x in a)


def cross(a: Numbers, b: Numbers) -> Numbers:
    return tuple(a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3))


def reflect(ray: Numbers, normal: Numbers) -> Numbers:
    (along,) = dot(ray, normal)
    return tuple(r - 2 * along * n for r, n in zip(ray, normal, strict=True))


def clamp(x: float, low: float = 0, high: float = 1) -> float:
    return min(max(x, low), high)


def smoothstep(edge0: float, edge1: float, x: float) -> float:
    t = clamp((x - edge0) / (edge1 - edge0))
    return t * t * (3 - 2 * t)


def mix(a: float, b: float, t: float) -> float:
    return a * (1 - t) + b * t


def distance(a: Numbers, b: Numbers) -> Numbers:
    return (math.dist(a, b),)
