"""Vectors, and the engine's 32-bit arithmetic."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from matls.syntax.values import float32

# Three numbers; or three arrays of numbers, which stand for many vectors at once.
Vector = Sequence[Any]


def minus(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def dot(a: Vector, b: Vector) -> Any:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def narrowed(number: float) -> float:
    """The engine reads a double and then narrows it, so the number's text plays no part."""
    return float32(float(number))


def weights_suffice(weights: Vector) -> bool:
    """Whether a project BRDF's three weights add up to 0.001 or more."""
    first, second, third = map(narrowed, weights)
    return narrowed(narrowed(first + second) + third) >= narrowed(0.001)
