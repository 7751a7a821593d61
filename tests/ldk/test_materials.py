"""The rules of a material's keys."""

import pytest

from tests.ldk.samples import ALBEDO, ASSETS, MATERIAL, USES_ATLAS, material
from tests.support import REPOSITORY


def marked(project, text):
    return project.write({**ASSETS, MATERIAL: text}).marked()


def test_the_example_is_clean(project):
    status, out, err = project.run(str(REPOSITORY / "examples/ldk"))
    assert (status, out) == (0, "")
    assert "4 files" in err


@pytest.mark.parametrize(
    "text",
    [
        material("0x3", "material_color: 4294967295", "material_texture_slots: 0xff"),
        material(4, "material_color: 0xff00ff", "material_specular: -1e-50"),
        material(4, 'material_normal_map: ""', 'material_texture_1_atlas: "assets/hero.atlas"'),
        material(1, ALBEDO, "material_alpha_mode: 1", "material_alpha_cutoff: 1.00000001"),
        material(2, ALBEDO, "material_uv_scale_u: -3.4e38", "material_texture_7_uv_offset_y: 9"),
        material(2, USES_ATLAS, 'material_texture: ""', 'material_texture_0_region: "0"'),
        *(
            material(2, USES_ATLAS, f'material_texture_0_region: "{id}"')
            for id in ("13", "015", " +0XD")
        ),
    ],
)
def test_clean(project, text):
    assert marked(project, text) == []


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("material_color: -1", "out-of-range"),
        ("material_color: 0x100000000", "out-of-range"),
        ('material_color: "#ffffff"', "wrong-type"),
        ("material_color: 1.0, 1.0, 1.0", "wrong-type"),
        ("material_color: 0xC08040", "color-without-alpha"),
        ("material_alpha_mode: 1.0", "wrong-type"),
        ("material_alpha_mode: true", "wrong-type"),
        ("material_alpha_mode: 3", "unknown-value"),
        ('material_alpha_cutoff: "half"', "wrong-type"),
        ("material_shininess: -1", "out-of-range"),
        ("material_emission: 3.5e38", "wrong-type"),
        ("material_texture_filter: 2", "unknown-value"),
        ("material_texture_4_mip_filter: 3", "unknown-value"),
        ("material_texture_slots: 256", "out-of-range"),
        ("material_texture_3: 3", "wrong-type"),
        ('material_normal_map: "/assets/stone.png"', "bad-asset-path"),
        ('material_normal_map: "assets//stone.png"', "bad-asset-path"),
        ('material_normal_map: "./assets/stone.png"', "bad-asset-path"),
        ('material_normal_map: "assets/"', "bad-asset-path"),
        ('material_normal_map: "c:stone.png"', "bad-asset-path"),
        (f'material_normal_map: "{"é" * 256}"', "bad-asset-path"),
        (f'material_normal_map: "{"e" * 511}"', "image-not-found"),
        ('material_normal_map: "Assets/stone.png"', "path-case"),
        ('material_texture_1_atlas: ""', "bad-asset-path"),
        ('material_texture_1_atlas: "assets/hero.png"', "bad-asset-path"),
        ('material_texture_1_atlas: "assets/gone.ATLAS"', "atlas-not-found"),
    ],
)
def test_a_bad_value_is_marked(project, line, code):
    key, value = line.split(": ")
    assert marked(project, material(2, ALBEDO, line)) == [(code, value)]
    assert project.findings()[0]["path"] == key


@pytest.mark.parametrize(
    ("id", "code"),
    [
        *((f'"{id}"', "bad-region-id") for id in ("", "idle", "-1", "1 ", "08", "0x", 2**64)),
        (f'"{1:032}"', "bad-region-id"),
        ("1", "wrong-type"),
        ('" -1"', "region-not-found"),
        ('"2"', "region-not-found"),
    ],
)
def test_region_ids(project, id, code):
    text = material(2, USES_ATLAS, f"material_texture_0_region: {id}")
    assert marked(project, text) == [(code, id)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("material:\n  material_color: -1\n  odd: 1\n", ("missing-field", "material")),
        ("material:\n  material_type:\n", ("missing-field", "material")),
        ("material:\n  material_typ: 4\n", ("missing-field", "material")),
        (material(5, "material_color: -1", "odd: 1"), ("unknown-value", "5")),
        (material("2.0"), ("wrong-type", "2.0")),
        (material(9) + "more:\n", ("bad-root", "more")),
        (material(9).replace("material:", "mat:"), ("bad-root", "mat")),
        (material(3, "material_alpha_mode: 1"), ("needs-textured-type", "1")),
        (material(4, 'material_texture_0_atlas: "x"'), ("needs-textured-type", '"x"')),
        (material(3, "material_normal_map: 3"), ("ignored-key", "material_normal_map")),
        (material(1, ALBEDO, "material_emission: -1"), ("ignored-key", "material_emission")),
        (material(4, "material_alpha_cutoff: 7"), ("ignored-key", "material_alpha_cutoff")),
        (material(4, "material_texture_2_region: 1"), ("ignored-key", "material_texture_2_region")),
        (material(2, USES_ATLAS, ALBEDO), ("ignored-key", "material_texture")),
        (material(2), ("no-albedo", "2")),
        (material(1, 'material_texture: ""'), ("no-albedo", '""')),
        (material(4, "material_emission:", "  a: -1"), ("key-without-value", "material_emission")),
        (material(4, "- material_emission: -1"), ("unknown-field", "-")),
        (material(4, "material_emission: -1", "a: b"), ("invalid-tml", "b")),
        (
            material(1, ALBEDO, "material_alpha_mode: 1", "material_alpha_cutoff: 1.01"),
            ("out-of-range", "1.01"),
        ),
        (
            material(1, ALBEDO, "material_alpha_mode: 4", "material_alpha_cutoff: 0.5"),
            ("unknown-value", "4"),
        ),
    ],
)
def test_one_mistake_gives_one_finding(project, text, expected):
    assert marked(project, text) == [expected]


@pytest.mark.parametrize(
    ("key", "meant"),
    [
        ("material_uv_scale_x", "material_uv_scale_u"),
        ("material_uv_offset_y", "material_uv_offset_v"),
        ("material_texture_3_uv_scale_v", "material_texture_3_uv_scale_y"),
        ("material_texture_1", "material_normal_map"),
        ("material_colour", "material_color"),
        ("matrial_emission", "material_emission"),
        ("Shininess", "material_shininess"),
        ("material_roughness", None),
        ("material_texture_8_filter", None),
    ],
)
def test_an_unknown_key_is_a_warning_with_the_nearest(project, key, meant):
    (found,) = project.write({MATERIAL: material(4, f"{key}: 1")}).findings()
    assert (found["code"], found["severity"]) == ("unknown-field", "warning")
    assert found["message"].partition("did you mean ")[2] == (f'"{meant}"?' if meant else "")


@pytest.mark.parametrize(
    ("before", "after", "is_safe"),
    [
        ('material_normal_map: "assets\\\\hero.png"', '"assets/hero.png"', True),
        ('material_normal_map: "assets\\hero.png"', '"assets/hero.png"', True),
        ('material_normal_map: "art\\textures/hero.png"', '"assets/hero.png"', False),
        ('material_normal_map: "assets/HERO.png"', '"assets/hero.png"', True),
        ('material_normal_map: "hero.png"', '"assets/hero.png"', False),
        ('material_normal_map: "assets/herro.png"', '"assets/hero.png"', False),
        ('material_normal_map: "C:/art/hero.png"', '"assets/hero.png"', False),
        ("material_normal_map: assets/hero.png", '"assets/hero.png"', False),
        ("material_color: 0xC08040", "0xC08040FF", False),
        ("material_color: #c08040", "0xc08040ff", False),
        ('material_color: "#c0804080"', "0xc0804080", False),
        ('material_alpha_mode: "Blend"', "2", True),
        ("material_alpha_mode: 2.0", "2", True),
        ('material_texture_0_region: "jump"', '"0x000000000000000d"', True),
        ("material_texture_0_region: 13", '"0x000000000000000d"', True),
    ],
)
def test_fixes_of_values(project, before, after, is_safe):
    text = material(2, USES_ATLAS, before)
    mended = material(2, USES_ATLAS, f"{before.partition(':')[0]}: {after}")
    project.write({**ASSETS, MATERIAL: text})
    assert project.fixed(MATERIAL) == (mended if is_safe else text)
    assert project.fixed(MATERIAL, unsafe=True) == mended
    assert project.write({MATERIAL: mended}).findings() == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (material(4, "material_emision: 1"), material(4, "material_emission: 1")),
        (material(3, "material_emission: 1 # glow", "# end"), material(3, "# end")),
        ("material:\n  material_typ: 4\n", material(4)),
        ("Material:\n  material_type: 4\n", material(4)),
        (
            f"material: # a\r\n    {ALBEDO}",
            f"material: # a\r\n    material_type: 2\r\n    {ALBEDO}",
        ),
    ],
)
def test_fixes_of_keys(project, before, after):
    assert project.write({**ASSETS, MATERIAL: before}).fixed(MATERIAL, unsafe=True) == after
