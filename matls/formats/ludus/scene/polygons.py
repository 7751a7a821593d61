"""Whether polygons are flat and strictly convex, by the engine's own tolerances."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import Any, NamedTuple

from matls.formats.ludus.arithmetic import Vector, cross, dot, minus
from matls.syntax.values import Value

_TOLERANCE = 1e-9
# With fewer pairs of an edge and a corner than this, loading numpy costs more than it saves.
_MANY_PAIRS = 60_000
_BATCH = 1 << 13
# In the order of the answers of `_qualities`.
_FAULTS = (
    "the polygon has no area: its corners lie on one line, repeat, or cross over",
    "the polygon is not flat; split it into triangles",
    "the polygon is not strictly convex; every corner must turn the same way, and none be straight",
)


class Mesh(NamedTuple):
    """`owner` is its object's index. `polygons`, by index, leaves out those already at fault."""

    owner: int
    positions: list[Value]
    polygons: dict[int, list[int]]


# A mesh, and the indexes of some of its polygons.
Group = tuple[Mesh, list[int]]


def misshapen(meshes: Sequence[Mesh]) -> Iterator[tuple[int, int, str]]:
    """The object, the polygon and the message of each fault."""
    by_size: dict[int, list[Group]] = {}
    for mesh in meshes:
        own: dict[int, list[int]] = {}
        for index, polygon in mesh.polygons.items():
            own.setdefault(len(polygon), []).append(index)
        for size, indexes in own.items():
            by_size.setdefault(size, []).append((mesh, indexes))
    arrays: dict[int, Any] = {}
    for size, groups in by_size.items():
        pairs = size * size * sum(len(indexes) for _, indexes in groups)
        yield from _one_by_one(groups) if pairs < _MANY_PAIRS else _in_bulk(groups, arrays)


def _one_by_one(groups: list[Group]) -> Iterator[tuple[int, int, str]]:
    for mesh, indexes in groups:
        for index in indexes:
            qualities = _qualities([mesh.positions[each] for each in mesh.polygons[index]], max)
            if not all(qualities):
                yield mesh.owner, index, _FAULTS[qualities.index(False)]


def _in_bulk(groups: list[Group], arrays: dict[int, Any]) -> Iterator[tuple[int, int, str]]:
    """`arrays` keeps each mesh's positions for the polygons of other sizes."""
    import numpy

    for mesh, _ in groups:
        if mesh.owner not in arrays:
            rows = [each if type(each) is list else (0, 0, 0) for each in mesh.positions]
            arrays[mesh.owner] = numpy.array(rows, float)
    corners = numpy.concatenate(
        [
            arrays[mesh.owner][numpy.array([mesh.polygons[each] for each in indexes])]
            for mesh, indexes in groups
        ]
    )
    owners = numpy.repeat([mesh.owner for mesh, _ in groups], [len(each) for _, each in groups])
    numbers = numpy.concatenate([indexes for _, indexes in groups])
    for start in range(0, len(corners), _BATCH):
        batch = corners[start : start + _BATCH].transpose(1, 2, 0).copy()
        qualities = numpy.array(_qualities([tuple(each) for each in batch], numpy.maximum))
        for at in numpy.flatnonzero(~qualities.all(axis=0)):
            fault = _FAULTS[qualities[:, at].argmin()]
            yield int(owners[start + at]), int(numbers[start + at]), fault


def _qualities(corners: list[Vector], larger: Callable[[Any, Any], Any]) -> tuple[Any, Any, Any]:
    """Whether a polygon has an area, is flat, and is convex.

    It never branches on a number, so it serves for arrays of many polygons as well.
    """
    sides = list(zip(corners, corners[1:] + corners[:1], strict=True))
    area = [sum(each) for each in zip(*(cross(a, b) for a, b in sides), strict=True)]
    size = _length(area)
    normal = [each / (size + (size == 0)) for each in area]
    edges = [minus(b, a) for a, b in sides]
    lengths = [_length(edge) for edge in edges]
    leeway = _TOLERANCE * reduce(larger, lengths)
    is_flat = is_convex = True
    for index, (start, edge, length) in enumerate(zip(corners, edges, lengths, strict=True)):
        is_flat &= abs(dot(minus(start, corners[0]), normal)) <= leeway
        for other in (corners[index:] + corners[:index])[2:]:
            reach = minus(other, start)
            is_convex &= dot(cross(edge, reach), normal) > _TOLERANCE * length * _length(reach)
    return size > 0, is_flat, is_convex


def _length(vector: Vector) -> Any:
    return dot(vector, vector) ** 0.5
