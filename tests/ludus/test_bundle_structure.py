import os
import struct
import tracemalloc

import pytest

from matls.formats.ludus.bundle import layouts, program
from matls.formats.ludus.bundle.fields import Layout
from matls.formats.ludus.bundle.writer import pieces
from tests.ludus.samples import BUNDLE, full_bundle

NAN = float("nan")
HEADER_SIZE = 68


def patched(data, offset, number):
    return data[:offset] + struct.pack("<I", number) + data[offset + 4 :]


@pytest.mark.parametrize("version", range(1, 15))
def test_every_version_is_read_to_its_end(cooked, version):
    assert cooked(full_bundle(version)) == []
    assert cooked(full_bundle(version) + b"\0") == ["length"]


def test_records_have_the_engines_sizes():
    def sizes(fields):
        return [Layout(fields, version).size for version in range(1, 9)]

    assert sizes(layouts.MATERIAL) == [24, 28, 48, 48, 56, 64, 256, 256]
    assert sizes(layouts.OBJECT) == [56, 56, 64, 64, 64, 64, 64, 64]
    assert list(map(layouts.vertex_size, range(1, 9))) == [32, 32, 40, 32, 32, 48, 48, 48]
    assert [sizes(each)[-1] for each in (layouts.HEADER, layouts.LIGHTING, layouts.LIGHT)] == [
        HEADER_SIZE,
        28,
        64,
    ]
    assert program.SIZE == 656


@pytest.mark.parametrize(
    ("version", "field", "offset"),
    [
        (1, "Roughness", 8),
        (2, "Roughness", 12),
        (4, "Reserved", 44),
        (5, "AlphaMode", 44),
        (5, "Reserved", 52),
        (6, "SurfaceTexture", 52),
        (7, "Model", 200),
        (14, "CoatingThickness", 252),
    ],
)
def test_a_finding_has_its_fields_offset(project, version, field, offset):
    data = patched(b"".join(pieces(version)), HEADER_SIZE + offset, 0x7F000000)
    (found,) = project.write({BUNDLE: data}).findings()
    assert (found["path"], found["offset"]) == (f"materials[0].{field}", HEADER_SIZE + offset)


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ({"header": {"Magic": b"LUSCN02", "Version": 0}}, ["Header.Magic"]),
        ({"header": {"Version": 0}}, ["Header.Version"]),
        ({"header": {"Version": 15, "MeshCount": 0}}, ["Header.Version?"]),
        ({"header": {"MeshCount": 0, "ObjectCount": 0}}, ["Header.MeshCount"]),
        ({"header": {"TextureCount": 2**32 - 1}}, ["Header.TextureCount"]),
        ({"version": 4, "meshes": [{}] * 7}, ["Header.MeshCount"]),
        ({"version": 4, "objects": [{}] * 129}, ["Header.ObjectCount"]),
        ({"objects": [{}] * 1024}, []),
        ({"objects": [{}] * 1025}, ["Header.ObjectCount"]),
        ({"header": {"Target": (0, 0, 3)}}, ["Header.Target"]),
        ({"header": {"Eye": (NAN, 0, 0)}}, ["Header.Eye"]),
        ({"header": {"Up": (0, 0, -2)}}, ["Header.Up"]),
        ({"header": {"Up": (0, -0.0, 0), "VerticalFov": 0}}, ["Header.Up", "Header.VerticalFov"]),
        ({"header": {"VerticalFov": 3.1415925}}, []),
        ({"header": {"VerticalFov": 3.14159265}}, ["Header.VerticalFov"]),
        ({"textures": [{"Width": 0, "Height": 0}]}, ["textures[0].Width"]),
        ({"textures": [{}, {"Height": 4097}]}, ["textures[1].Height"]),
        ({"meshes": [{"VertexCount": 0}]}, ["meshes[0].VertexCount"]),
        ({"meshes": [{"IndexCount": 4}]}, ["meshes[0].IndexCount"]),
        ({"meshes": [{"IndexCount": 0}]}, ["meshes[0].IndexCount"]),
        ({"version": 3, "meshes": [{"IndexCount": 750_003}] * 2}, []),
        ({"version": 4, "meshes": [{"IndexCount": 750_003}] * 2}, ["meshes[1].IndexCount"]),
        ({"version": 1, "meshes": [{"IndexCount": 1_500_003}]}, ["meshes[0].IndexCount"]),
        ({"version": 2, "meshes": [{}, {"VertexCount": 499_998}]}, ["meshes[1].VertexCount"]),
        (
            {"objects": [{"Mesh": 1, "Material": 2**32 - 1}]},
            ["objects[0].Mesh", "objects[0].Material"],
        ),
        (
            {"objects": [{"Matrix": (0.1, 0.7, 0.3, 0.9, 0.2, 0.6, 0.1, 0.7, 0.3)}]},
            ["objects[0].Matrix"],
        ),
        ({"objects": [{"Matrix": (1e-20, 0, 0, 0, 1, 0, 0, 0, 1)}]}, []),
        ({"objects": [{"Translation": (0, 0, NAN)}]}, ["objects[0].Translation"]),
        ({"objects": [{"SourceId": 0}] * 2}, ["objects[0].SourceId", "objects[1].SourceId"]),
        ({"objects": [{}, {"SourceId": 1}]}, ["objects[1].SourceId"]),
        (
            {"lighting": {"Profile": 0}, "lights": [{"Kind": 3}]},
            ["lighting.Profile", "lights[0].Kind"],
        ),
        ({"lighting": {"LightCount": 129}}, ["lighting.LightCount"]),
        ({"lighting": {"EnvironmentWidth": 2}}, ["lighting.EnvironmentWidth"]),
        ({"lighting": {"EnvironmentHeight": 4097}}, ["lighting.EnvironmentHeight"]),
        ({"lighting": {"EnvironmentRgb": (0, -1, 0)}}, ["lighting.EnvironmentRgb"]),
        ({"lights": [{}, {"SourceId": 1, "Flags": 2}]}, ["lights[1].SourceId", "lights[1].Flags"]),
        ({"lights": [{"DirectionWorld": (0, 0, 0)}]}, ["lights[0].DirectionWorld"]),
        ({"lights": [{"Range": 0.01, "PositionWorld": (-1e6, 0, 1e6)}]}, []),
        ({"lights": [{"Range": 0.0099}]}, ["lights[0].Range"]),
        ({"lights": [{"InnerCos": -1}]}, ["lights[0].InnerCos"]),
        ({"lights": [{"InnerCos": 0.5, "OuterCos": 0.5}]}, ["lights[0].OuterCos"]),
    ],
)
def test_structure(cooked, parts, expected):
    assert cooked(**parts) == expected


@pytest.mark.parametrize(
    ("last", "is_sound"), [(1e4, True), (-0.0, True), (10001, False), (NAN, False)]
)
def test_environment_texels(cooked, last, is_sound):
    found = cooked(full_bundle()[:-4] + struct.pack("<f", last))
    assert found == ([] if is_sound else ["lighting.EnvironmentTexels"])


def test_the_last_texel_of_a_large_environment_is_read(project, cooked):
    data = b"".join(pieces(lighting={"EnvironmentWidth": 1024, "EnvironmentHeight": 200}))
    assert cooked(data) == []
    damaged = data[:-4] + struct.pack("<f", -1)
    (finding,) = project.write({BUNDLE: damaged}).findings()
    assert finding["offset"] == len(data) - 4
    assert "found -1 in row 199, column 1023" in finding["message"]
    assert sorted(cooked(damaged + b"x")) == ["length", "lighting.EnvironmentTexels"]


def test_a_full_size_texture_is_over_the_byte_limit(cooked):
    header = next(pieces(textures=[{}]))
    assert cooked(header + struct.pack("<3I", 4096, 4096, 1 << 26)) == ["textures[0].ByteCount"]


def test_limits_on_bytes(project):
    with open(BUNDLE, "wb") as file:
        file.write(next(pieces(4, textures=[{}] * 3)))
        for _ in range(3):
            file.write(struct.pack("<3I", 2048, 2048, 1 << 24))
            file.seek(1 << 24, os.SEEK_CUR)
    assert [each["path"] for each in project.findings()] == ["textures[2].ByteCount"]
    os.truncate(BUNDLE, (64 << 20) + 1)
    assert [(each["path"], each["code"]) for each in project.findings()] == [
        ("length", "over-limit")
    ]


def test_a_count_that_lies_is_one_error_and_no_allocation(project):
    data = patched(b"".join(pieces()), HEADER_SIZE + 256, 2**32 - 1)
    project.write({BUNDLE: data}).findings()
    tracemalloc.start()
    (found,) = project.findings()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found["path"] == "length"
    assert "4,294,967,295 vertices" in found["message"]
    assert peak < 2 << 20


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"LUSC", "ends 64 bytes before the end of the header"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (b'{"format": "ludus.scene"}', ".luscene.json"),
        (None, "link"),
    ],
)
def test_what_is_no_bundle_gets_its_cause(project, data, cause):
    (found,) = project.write({BUNDLE: data}).findings()
    assert cause in found["message"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes here")
def test_a_pipe_is_not_waited_on(project):
    os.mkfifo(BUNDLE)
    os.mkfifo("other.json")
    assert project.codes(BUNDLE, "other.json") == ["unreadable"]


def test_the_magic_counts_only_in_a_named_file(project):
    project.write({"cooked.bin": full_bundle()[:-1], "noise.bin": b"LUSCN", "A.LUSCN": b""})
    assert [each["file"] for each in project.findings()] == ["A.LUSCN"]
    assert [each["file"] for each in project.findings("cooked.bin", "noise.bin")] == ["cooked.bin"]
