"""The rules of atlases, and of the bindings in scenes."""

import pytest

from tests.ldk.samples import (
    ASSETS,
    ATLAS,
    ATLAS_TEXT,
    MATERIAL,
    SCENE,
    USES_ATLAS,
    material,
    scene,
)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("version: 1", "version: 2", ("unknown-value", "2")),
        ("version: 1", "version: 1.0", ("wrong-type", "1.0")),
        ("version: 1", "version:", ("missing-field", "texture_atlas")),
        ("texture:", "image:", ("missing-field", "texture_atlas")),
        ('"assets/hero.png"', '"../hero.png"', ("bad-asset-path", '"../hero.png"')),
        ("next_id: 14", "next_id: 0", ("out-of-range", "0")),
        ("next_id: 14", "next_id: 13", ("id-not-issued", "13")),
        ("regions:", "regions: 2\n  other:", ("wrong-type", "2")),
        ("id: 13", "id: 0x1", ("duplicate-region", "0x1")),
        ("id: 13", "id: 0", ("out-of-range", "0")),
        ("id: 13", "number: 13", ("missing-field", "-")),
        ('"jump"', '"idle"', ("duplicate-region", '"idle"')),
        ('"jump"', '""', ("wrong-length", '""')),
        ("jump", "é" * 48, ("wrong-length", f'"{"é" * 48}"')),
        ("8, 0, 24, 32", "8, 0, 24", ("wrong-length", "8, 0, 24")),
        ("8, 0, 24, 32", "8, -1, 1, 1", ("out-of-range", "8, -1, 1, 1")),
        ("8, 0, 24, 32", "8, 0, 1, 0", ("out-of-range", "8, 0, 1, 0")),
        ("8, 0, 24, 32", "4294967295, 0, 1, 1", ("out-of-range", "4294967295, 0, 1, 1")),
        ("0.0, 1.0", "0, 1", ("wrong-type", "0, 1")),
        ("0.0, 1.0", "0.0, 1.5", ("out-of-range", "0.0, 1.5")),
        ("0.0, 1.0", "0, 0.5", ("invalid-tml", "0.5")),
    ],
)
def test_a_faulty_atlas_is_reported_there_and_at_the_key(project, old, new, expected):
    project.write(
        {**ASSETS, ATLAS: ATLAS_TEXT.replace(old, new), MATERIAL: material(2, USES_ATLAS)}
    )
    assert project.marked() == [expected, ("faulty-atlas", '"assets/hero.atlas"')]


@pytest.mark.parametrize(
    "text",
    [
        ATLAS_TEXT + "    count: 2\n  author: 1\nlater:\n",
        ATLAS_TEXT.replace("- id: 13", "jump:\n      id: 13"),
        ATLAS_TEXT.partition("    - ")[0].replace("assets/hero.png", ""),
        ATLAS_TEXT + "\0\t",
    ],
)
def test_sound_atlases(project, text):
    project.write({**ASSETS, ATLAS: text, MATERIAL: material(2, USES_ATLAS)})
    assert project.findings() == []


def test_an_atlas_loads_without_its_image(project):
    project.write({ATLAS: ATLAS_TEXT, MATERIAL: material(2, USES_ATLAS)})
    assert project.marked() == [("image-not-found", '"assets/hero.png"')]


def test_another_tools_atlas_is_an_error_only_where_it_is_used(project):
    project.write({ATLAS: "hero.png\nsize: 64,64\n", MATERIAL: material(2, USES_ATLAS)})
    assert project.codes() == ["faulty-atlas"]


def test_a_pivot_of_integers_is_mended(project):
    project.write({**ASSETS, ATLAS: ATLAS_TEXT.replace("0.0, 1.0", "0, 1")})
    assert project.fixed(ATLAS) == ATLAS_TEXT


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["casts_shadows: true", "materials: 3", "material_type: 4"], []),
        (['material_asset: "assets/stone.material"'], []),
        (["materials:", "  - slot: 1", "    note: 1", "  named:", "    slot: 0"], []),
        (["material_type: 4", "material_emission: -1"], [("out-of-range", "-1")]),
        (["material_type: 4", "material_glow: 1"], [("unknown-field", "material_glow")]),
        (["material_color: -1"], [("ignored-key", "material_color")]),
        (['material_aset: "a"'], [("unknown-field", "material_aset")]),
        (['material_asset: ""'], [("bad-asset-path", '""')]),
        (["material_asset: 1"], [("wrong-type", "1")]),
        (['material_asset: "gone"'], [("material-not-found", '"gone"')]),
        (
            ["material_asset:", "material_type: 9"],
            [("key-without-value", "material_asset"), ("unknown-value", "9")],
        ),
        (
            ['material_asset: "assets/stone.material"', "material_type: 9"],
            [("ignored-key", "material_type")],
        ),
        (["material_type: 9", "materials:"], [("ignored-key", "material_type")]),
        (["materials:", "  - material_type: 4"], [("missing-field", "-")]),
        (["materials:", "  - slot: -1", "  - slot: -1"], [("out-of-range", "-1")] * 2),
        (
            ["materials:", "  - slot: 0", "  - slot: 0x0", "    material_type: 0"],
            [("duplicate-slot", "0x0"), ("unknown-value", "0")],
        ),
    ],
)
def test_bindings(project, lines, expected):
    assert project.write({SCENE: scene(*lines), MATERIAL: material(4)}).marked() == expected


@pytest.mark.parametrize(
    ("component", "count"), [(4294967288, 1), ("0xfffffffc", 1), ("4294967292.0", 0), (7, 0)]
)
def test_only_mesh_sources_have_bindings(project, component, count):
    project.write({"a.prefab": scene("material_type: 9", component=component, root="prefab")})
    assert [each["path"] for each in project.findings()] == ["material_type"] * count


def test_a_named_materials_faults_stay_in_its_file(project):
    project.write({SCENE: scene('material_asset: "assets/stone.material"'), MATERIAL: material(9)})
    assert [each["file"] for each in project.findings()] == [MATERIAL]
