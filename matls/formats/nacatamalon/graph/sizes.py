"""The type rules of nodes. A type is its size: 1 for `f32`, and 2 to 4 for a vector."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from matls.core.text import listed, quoted

# From the size of each input, in order, to that of the result. Raises Mismatch.
TypeRule = Callable[[Mapping[str, int]], int]


class Mismatch(Exception):
    """`port` is the input to blame. `is_late`: the reader takes it, and the compiler refuses."""

    def __init__(self, port: str, message: str, *, is_late: bool = False) -> None:
        super().__init__(message)
        self.port = port
        self.is_late = is_late


def type_name(size: int) -> str:
    return "f32" if size == 1 else f"vec{size}"


def _require(sizes: Mapping[str, int], port: str, *wanted: int, why: str = "") -> None:
    if sizes[port] not in wanted:
        names = listed(map(type_name, dict.fromkeys(wanted)))
        raise Mismatch(
            port, f"{quoted(port)} takes {names}{why}, but gets {type_name(sizes[port])}"
        )


def _require_fit(sizes: Mapping[str, int], leader: str, *ports: str) -> int:
    size = sizes[leader]
    for port in ports:
        _require(sizes, port, 1, size, why=f", as {quoted(leader)} is {type_name(size)}")
    return size


def join(sizes: Mapping[str, int]) -> int:
    """The first two inputs are equal, or one is `f32`. Any other fits the result."""
    first, second, *others = sizes
    if sizes[first] == 1:
        return _require_fit(sizes, second, *others)
    return _require_fit(sizes, first, second, *others)


def like(leader: str) -> TypeRule:
    """The type of one input, which the others fit."""
    return lambda sizes: _require_fit(sizes, leader, *sizes)


def vectors(result: int | None = None) -> TypeRule:
    """Vectors of one size."""

    def rule(sizes: Mapping[str, int]) -> int:
        first, *others = sizes
        _require(sizes, first, 2, 3, 4)
        for port in others:
            _require(sizes, port, sizes[first], why=f", as {quoted(first)} does")
        return result or sizes[first]

    return rule


def fixed(result: int, *wanted: int) -> TypeRule:
    """Each input is of one of the `wanted` sizes."""

    def rule(sizes: Mapping[str, int]) -> int:
        for port in sizes:
            _require(sizes, port, *wanted)
        return result

    return rule


def polar(sizes: Mapping[str, int]) -> int:
    _require(sizes, "uv", 2)
    return _require_fit(sizes, "uv", "center")


def four_together(sizes: Mapping[str, int]) -> int:
    if (total := sum(sizes.values())) != 4:
        parts = " and ".join(f"{quoted(port)} is {type_name(size)}" for port, size in sizes.items())
        raise Mismatch("rgb", f"the inputs must make 4 numbers, not {total}: {parts}")
    return 4


def late(rule: TypeRule) -> TypeRule:
    """The same rule, where only the compiler enforces it."""

    def late_rule(sizes: Mapping[str, int]) -> int:
        try:
            return rule(sizes)
        except Mismatch as mismatch:
            mismatch.is_late = True
            raise

    return late_rule
