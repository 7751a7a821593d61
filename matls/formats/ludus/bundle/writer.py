"""Writes bundles from the tables, for the rules' examples, the tests and the benchmarks."""

from __future__ import annotations

import struct
from collections.abc import Iterator, Mapping, Sequence

from matls.formats.ludus.bundle import layouts, program
from matls.formats.ludus.bundle.fields import NEWEST, Field, Layout
from matls.formats.ludus.bundle.models import PROGRAM_MODEL
from matls.syntax.values import Value

# A record, by the fields that differ from their usual values.
Values = Mapping[str, Value]

_RUN = 1 << 14
_TRIANGLE = ((0, 0, 0), (1, 0, 0), (0, 1, 0))


def pieces(
    version: int = NEWEST,
    header: Values | None = None,
    textures: Sequence[Values] = (),
    materials: Sequence[Values] = ({},),
    meshes: Sequence[Values] = ({},),
    objects: Sequence[Values] = ({},),
    lighting: Values | None = None,
    lights: Sequence[Values] = (),
) -> Iterator[bytes]:
    """The file, a little at a time. Counts, sizes and ids follow from the rest unless given."""

    def pack(fields: tuple[Field, ...], given: Values | None, **derived: int) -> bytes:
        return Layout(fields, version).pack({**derived, **(given or {})})

    yield pack(
        layouts.HEADER,
        header,
        Version=version,
        MeshCount=len(meshes),
        MaterialCount=len(materials),
        TextureCount=len(textures),
        ObjectCount=len(objects),
    )
    for texture in textures:
        pixels = texture.get("Width", 1) * texture.get("Height", 1)
        yield pack(layouts.TEXTURE, texture, ByteCount=4 * pixels)
        yield from _repeated(b"\x80\x80\xff\xff", pixels)
    for material in materials:
        yield pack(layouts.MATERIAL, material, NameBytes=len(material.get("Name", b"")))
        if material.get("Model") == PROGRAM_MODEL:
            yield material.get("Program") or compiled()
    for mesh in meshes:
        yield pack(layouts.MESH, mesh)
        yield from _geometry(mesh.get("VertexCount", 3), mesh.get("IndexCount", 3), version)
    for id, each in enumerate(objects, 1):
        yield pack(layouts.OBJECT, each, SourceId=id)
    if version >= layouts.FIRST_WITH_LIGHTING:
        yield pack(layouts.LIGHTING, lighting, LightCount=len(lights))
        for id, light in enumerate(lights, 1):
            yield pack(layouts.LIGHT, light, SourceId=id)
        width, height = ((lighting or {}).get(name, 0) for name in layouts.LIGHTING_SIZES[1:])
        yield from _repeated(struct.pack("<3f", 0.5, 0.7, 1), width * height)


def compiled(
    constants: Sequence[Values] = (),
    instructions: Sequence[Values] = ({},),
    lobes: Sequence[Values] = ({},),
    counts: Values | None = None,
) -> bytes:
    """A program. Left alone, it is one diffuse lobe of the base colour."""
    parts = {"constants": constants, "instructions": instructions, "lobes": lobes}
    data = program.COUNTS.pack(
        {name: len(each) for name, each in parts.items()} | {**(counts or {})}
    )
    for name, layout, slots in program.PARTS:
        data += b"".join(map(layout.pack, parts[name])).ljust(slots * layout.size, b"\0")
    return data


def _geometry(vertices: int, indices: int, version: int) -> Iterator[bytes]:
    size = layouts.vertex_size(version)
    corners = [struct.pack("<6f", *each, 0, 0, 1).ljust(size, b"\0") for each in _TRIANGLE]
    yield from _repeated(b"".join(corners), vertices // 3)
    yield from corners[: vertices % 3]
    yield from _repeated(struct.pack("<3I", 0, 1, 2), indices // 3)


def _repeated(unit: bytes, count: int) -> Iterator[bytes]:
    for start in range(0, count, _RUN):
        yield unit * min(_RUN, count - start)
