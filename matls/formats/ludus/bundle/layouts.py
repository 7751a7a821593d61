"""Every record of a bundle, as tables. Offsets follow from the order of the fields."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import NamedTuple

from matls.formats.ludus import MAGIC
from matls.formats.ludus.arithmetic import Vector, cross, dot, minus
from matls.formats.ludus.bundle import rules
from matls.formats.ludus.bundle.fields import (
    NEWEST,
    NONE,
    Condition,
    Field,
    Test,
    between,
    one_of,
    resting,
)
from matls.formats.ludus.rules import DEGENERATE_CAMERA, OVER_LIMIT
from matls.shapes.rules import OUT_OF_RANGE

MIB = 1 << 20
FIRST_WITH_LIGHTING = 3
INDEX_SIZE = 4
TEXEL_SIZE = 12
RADIANCE = between(0, 10000)
_SOURCE_ID = Test(rules.BAD_SOURCE_ID, "an id other than 0", bool)
_SOME = Test(rules.BAD_SIZE, "at least 1", bool)


class Limits(NamedTuple):
    """`counts` are the header's. The rest are for the whole bundle, but for `mesh_indices`."""

    counts: Mapping[str, range]
    file_bytes: int
    texture_bytes: int
    vertices: float = math.inf
    mesh_indices: float = math.inf
    indices: float = math.inf


def _counts(meshes: int, materials: int, textures: int, objects: int) -> dict[str, range]:
    return {
        "MeshCount": range(1, meshes + 1),
        "MaterialCount": range(1, materials + 1),
        "TextureCount": range(textures + 1),
        "ObjectCount": range(1, objects + 1),
    }


def limits_of(version: int) -> Limits:
    if version >= 5:
        return Limits(_counts(256, 256, 256, 1024), 576 * MIB, 352 * MIB)
    early = Limits(_counts(6, 8, 8, 128), 64 * MIB, 32 * MIB, 500_000, 1_500_000)
    return early._replace(indices=1_500_000) if version == 4 else early


def vertex_size(version: int) -> int:
    """Position, normal and UV; version 3 alone has a bake UV, and from 6 there is a tangent."""
    return 48 if version >= 6 else 40 if version == 3 else 32


def _is_invertible(matrix: Vector) -> bool:
    """The engine's tolerance is not known, so only an exactly flat matrix fails."""
    if abs(_determinant(matrix)) > 1e-12 * max(map(abs, matrix)) ** 3:
        return True
    from fractions import Fraction

    return _determinant([Fraction(each) for each in matrix]) != 0


def _determinant(matrix: Vector) -> float:
    volume: float = dot(matrix[:3], cross(matrix[3:6], matrix[6:]))
    return volume


HEADER = (
    Field("Magic", "8s", usual=MAGIC),
    Field("Version", "I", usual=NEWEST),
    Field("MeshCount", "I"),
    Field("MaterialCount", "I"),
    Field("TextureCount", "I"),
    Field("ObjectCount", "I"),
    Field("Eye", "3f", usual=(0, 0, 3)),
    Field("Target", "3f"),
    Field("Up", "3f", Test(DEGENERATE_CAMERA, "a direction", any), usual=(0, 1, 0)),
    Field(
        "VerticalFov",
        "f",
        Test(OUT_OF_RANGE, "radians, above 0 and below pi", lambda angle: 0 < angle < math.pi),
        usual=0.8,
    ),
)
HEADER_CONDITIONS = (
    Condition(
        DEGENERATE_CAMERA,
        "Target Eye",
        lambda target, eye: target == eye,
        "Eye is the same point, so the camera looks nowhere",
    ),
    Condition(
        DEGENERATE_CAMERA,
        "Up Target Eye",
        lambda up, target, eye: not any(cross(up, minus(target, eye))),
        "want a direction across the line of sight, from {Eye} to {Target}",
    ),
)

TEXTURE = (
    Field("Width", "I", between(1, 4096), usual=1),
    Field("Height", "I", between(1, 4096), usual=1),
    Field("ByteCount", "I"),
)
TEXTURE_CONDITIONS = (
    Condition(
        rules.BAD_SIZE,
        "ByteCount Width Height",
        lambda count, width, height: count != width * height * 4,
        "want 4 bytes for each of {Width} x {Height} pixels",
    ),
    Condition(
        OVER_LIMIT,
        "ByteCount Width Height",
        lambda count, width, height: count > 16 * MIB,
        "{Width} x {Height} is too large: a texture holds at most 16 MiB, such as 2048 x 2048",
    ),
)

_EMISSION_FLAGS = one_of({0: "none", 1: "two-sided", 2: "has power", 3: "both"})
MATERIAL = (
    Field("Texture", "I", usual=NONE, index_below="TextureCount"),
    Field("AddressMode", "I", one_of({0: "clamp", 1: "repeat"}), since=2),
    Field("Metallic", "f", between(0, 1)),
    Field("Roughness", "f", between(0.045, 1), usual=1),
    Field("Emission", "3f", RADIANCE),
    Field("EmissionFlags", "I", _EMISSION_FLAGS, since=3),
    Field("AreaSourceId", "Q", since=3),
    Field("EmissionPower", "f", between(0, 1_000_000), since=3),
    Field("AlphaMode", "I", one_of({0: "opaque", 1: "masked"}), since=5),
    Field("AlphaCutoff", "f", between(0, 1), since=5),
    Field("Reserved", "I", resting(0), since=3, until=5),
    Field("SurfaceTexture", "I", usual=NONE, index_below="TextureCount", since=6),
    Field("EmissionTexture", "I", usual=NONE, index_below="TextureCount", since=6),
    Field("NormalScale", "f", between(0, 8), since=6),
    Field("SourceIdentity", "I", since=7),
    Field("NameBytes", "I", between(0, 128), since=7),
    Field("Name", "128s", usual=b"", since=7),
    Field("Model", "I", since=7),
    Field("Reflectance", "3f", between(0, 1), usual=(1, 1, 1), since=7),
    # What the rest may hold depends on the model.
    Field("Eta", "3f", usual=(1, 1, 1), since=7),
    Field("K", "3f", since=7),
    Field("AlphaU", "f", usual=1, since=7),
    Field("AlphaV", "f", usual=1, since=7),
    Field("CoatingEta", "f", usual=1.5, since=7),
    Field("CoatingThickness", "f", usual=0.01, since=7),
)


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


MATERIAL_CONDITIONS = (
    Condition(
        rules.BAD_SOURCE_ID,
        "AreaSourceId Emission",
        lambda id, emission: any(emission) and not id,
        "want an id other than 0, as Emission is {Emission}",
    ),
    Condition(
        rules.UNUSED_FIELD_SET,
        "EmissionPower EmissionFlags",
        lambda power, flags: power and not flags & 2,
        "want 0, as EmissionFlags lacks 2 (has power)",
    ),
    Condition(
        rules.UNUSED_FIELD_SET,
        "AlphaCutoff AlphaMode",
        lambda cutoff, is_masked: cutoff and not is_masked,
        "want 0, as AlphaMode is 0 (opaque)",
    ),
    Condition(
        rules.UNUSED_FIELD_SET,
        "NormalScale SurfaceTexture",
        lambda scale, texture: scale and texture == NONE,
        "want 0, as there is no SurfaceTexture",
    ),
    Condition(
        rules.DAMAGED_NAME,
        "Name NameBytes",
        lambda name, length: not _is_utf8(name[:length]),
        "its first {NameBytes} bytes (NameBytes) are not UTF-8",
    ),
    Condition(
        rules.DAMAGED_NAME,
        "Name NameBytes",
        lambda name, length: name[length:].strip(b"\0"),
        "want only zeros after its first {NameBytes} bytes (NameBytes)",
    ),
    Condition(
        rules.EMITS_NOTHING,
        "AreaSourceId Emission",
        lambda id, emission: id and not any(emission),
        "the id has no use, as Emission is zero",
    ),
    Condition(
        rules.EMITS_NOTHING,
        "EmissionTexture Emission",
        lambda texture, emission: texture != NONE and not any(emission),
        "the texture will not show, as Emission is zero",
    ),
    Condition(
        rules.MASK_WITHOUT_TEXTURE,
        "AlphaMode Texture",
        lambda is_masked, texture: is_masked and texture == NONE,
        "the material is masked, but has no Texture to mask it",
    ),
)

MESH = (
    Field("VertexCount", "I", _SOME, usual=3),
    Field(
        "IndexCount",
        "I",
        Test(rules.BAD_SIZE, "a multiple of 3, above 0", lambda count: count and not count % 3),
        usual=3,
    ),
)

OBJECT = (
    Field("Mesh", "I", index_below="MeshCount"),
    Field("Material", "I", index_below="MaterialCount"),
    Field(
        "Matrix",
        "9f",
        Test(rules.SINGULAR_MATRIX, "a matrix that does not flatten the mesh", _is_invertible),
        usual=(1, 0, 0, 0, 1, 0, 0, 0, 1),
    ),
    Field("Translation", "3f"),
    Field("SourceId", "Q", _SOURCE_ID, since=3),
)

LIGHTING_SIZES = ("LightCount", "EnvironmentWidth", "EnvironmentHeight")
LIGHTING = (
    Field("Profile", "I", one_of({1: "the only profile"}), usual=1),
    Field("LightCount", "I", between(0, 128)),
    Field("EnvironmentWidth", "I", between(0, 4096)),
    Field("EnvironmentHeight", "I", between(0, 4096)),
    Field("EnvironmentRgb", "3f", RADIANCE),
)
LIGHTING_CONDITIONS = (
    Condition(
        rules.BAD_SIZE,
        "EnvironmentWidth EnvironmentHeight",
        lambda width, height: bool(width) != bool(height),
        "EnvironmentHeight is {EnvironmentHeight}; want both 0, or both 1 to 4096",
    ),
)

LIGHT = (
    Field("SourceId", "Q", _SOURCE_ID),
    Field("Kind", "I", between(0, 2)),
    Field("Flags", "I", between(0, 1)),
    Field("IntensityRgb", "3f", between(0, 1_000_000), usual=(1, 1, 1)),
    Field("PositionWorld", "3f", between(-1_000_000, 1_000_000)),
    Field("DirectionWorld", "3f", Test(OUT_OF_RANGE, "a direction", any), usual=(0, -1, 0)),
    Field("Range", "f", between(0.01, 1_000_000), usual=10),
    Field("InnerCos", "f", between(-1, 1, open_below=True), usual=1),
    Field("OuterCos", "f", between(-1, 1, open_below=True)),
)
LIGHT_CONDITIONS = (
    Condition(
        OUT_OF_RANGE,
        "OuterCos InnerCos",
        lambda outer, inner: outer >= inner,
        "want less than InnerCos, which is {InnerCos}",
    ),
)
