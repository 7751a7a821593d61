"""Completion, hover, navigation, rename and colours."""

import pytest

from matls.features import hover
from matls.features.colours import colours_in
from matls.features.outline import outline_of
from matls.features.rename import Refused
from tests.ldk.samples import (
    ALBEDO,
    ASSETS,
    ATLAS,
    ATLAS_TEXT,
    MATERIAL,
    SCENE,
    USES_ATLAS,
    material,
    scene,
)

ID = '"0x000000000000000d"'


@pytest.mark.parametrize(
    ("before", "label", "after"),
    [
        ("$0", "material_color", "material_color: "),
        ("material_no$0r", "material_normal_map", 'material_normal_map: ""'),
        ("material_e$0 : 2", "material_emission", "material_emission : 2"),
        ("material_alpha_mode:$0", "1 (cutout)", "material_alpha_mode: 1"),
        ("material_alpha_mode: $00 # see", "2 (blend)", "material_alpha_mode: 2 # see"),
        ("material_alpha_mode: bl$0", "2 (blend)", "material_alpha_mode: 2"),
        ("material_texture: $0", "assets/stone.png", ALBEDO),
        ('material_texture: "as$0', "assets/stone.png", ALBEDO),
        ('material_texture: "é $0 x"', "assets/stone.png", ALBEDO),
        ('material_texture_0_region: "$0"', "jump", f"material_texture_0_region: {ID}"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_accepting_a_suggestion(project, before, label, after, line_end):
    project.write({**ASSETS, MATERIAL: material(2, before, USES_ATLAS).replace("\n", line_end)})
    assert project.accept(label) == material(2, after, USES_ATLAS).replace("\n", line_end)


def test_keys_are_those_that_the_type_reads_and_the_file_lacks(project):
    labels = project.write({MATERIAL: material(4, "material_color: oops", "$0")}).labels()
    assert {"material_emission", "material_normal_map", "material_texture_7_wrap_u"} <= {*labels}
    assert not {*labels} & {
        *("material_type", "material_color", "material_texture", "material_uv_scale_u"),
        *("material_texture_0_atlas", "material_texture_1_region"),
    }


@pytest.mark.parametrize(
    ("name", "text", "labels"),
    [
        (MATERIAL, "$0", ["LDK textured material", "LDK plain material"]),
        (MATERIAL, "mat$0", ["material"]),
        (MATERIAL, material(2, "material_texture_1_atlas: $0"), ["assets/hero.atlas"]),
        (MATERIAL, material(2, "material_texture_0_region: $0"), []),
        (MATERIAL, material(2, "# $0"), []),
        (MATERIAL, material("2 # $0"), []),
        (MATERIAL, material(2, ALBEDO + "$0"), []),
        (ATLAS, ATLAS_TEXT + "    - $0", ["id", "name", "rect", "pivot"]),
        (SCENE, scene("$0"), ["material_type", "material_asset", "materials"]),
        (SCENE, scene("materials:", "  - slot: 0", "    $0"), ["material_type", "material_asset"]),
        (SCENE, scene("material_asset: $0"), ["assets/brick"]),
        (SCENE, scene("$0", component=7), []),
    ],
)
def test_labels(project, name, text, labels):
    others = {"runtree/assets/brick": material(4), "runtree/LICENSE": "Free."}
    assert project.write({**ASSETS, **others, name: text}).labels() == labels


@pytest.mark.parametrize(
    ("name", "label"), [(MATERIAL, "LDK plain material"), (ATLAS, "LDK atlas")]
)
def test_starters_are_sound(project, name, label):
    text = project.write({name: "$0"}).accept(label)
    status, out, _ = project.write({name: text}).run()
    assert (status, out) == (0, "")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("material_shini$0ness: 1", ["Phong", "`32`", "at least 0", "2 (TEXTURED) and 4"]),
        ("material_texture_wrap_u: $02", ["2 (mirror)"]),
        ("material_color: 0x1020$03040", ["red 16, green 32, blue 48, alpha 64"]),
        ("material_texture_slots: 1$03", ["slots 0, 2 and 3"]),
        ('material_texture_0_region: "1$03"', ["`jump`", "24 x 32 px, at 8, 0"]),
        ('material_texture_1_atlas: "assets/$0hero.atlas"', ["2 regions of `assets/hero.png`"]),
    ],
)
def test_hover_works_below_a_broken_line(project, line, words):
    text = material(1, 'material_texture: "half', USES_ATLAS, line)
    shown = project.write({**ASSETS, MATERIAL: text}).hover()
    assert [each for each in words if each not in shown] == []


def test_hover_on_a_material_shows_its_albedo(project):
    binding = scene('material_asset: "assets/$0stone.material"')
    project.write({**ASSETS, MATERIAL: material(2, ALBEDO), SCENE: binding})
    path, offset = project.cursor
    note = hover.hover(*project.checker().open(path), offset).note
    assert "Type 2 (TEXTURED), with `assets/stone.png`" in note.markdown
    assert note.picture.albedo.bitmap.path == str(project.root / "runtree/assets/stone.png")


def test_a_region_leads_to_its_id_and_back(project):
    inline = scene("material_type: 1", USES_ATLAS, f"material_texture_0_region: {ID}")
    own = material(2, USES_ATLAS, 'material_texture_0_region: "1$03"')
    project.write({**ASSETS, SCENE: inline, MATERIAL: own})
    assert project.definition() == (ATLAS, "- id: «13»")
    with pytest.raises(Refused, match="keeps its id"):
        project.rename("14")
    project.write({ATLAS: ATLAS_TEXT.replace("id: 13", "id: 1$03")})
    assert project.references() == [
        (MATERIAL, 'material_texture_0_region: "«13»"'),
        (SCENE, 'material_texture_0_region: "«0x000000000000000d»"'),
    ]


def test_renaming_an_image_moves_it_and_changes_every_user(project):
    line = 'material_normal_map: "assets/hero.png"'
    users = {"runtree/plain": material(4, line), SCENE: scene("material_type: 4", line)}
    project.write({**ASSETS, **users, MATERIAL: material(4, line.replace("/", "/$0"))})
    for refused in ("../hero.png", "assets/stone.png"):
        with pytest.raises(Refused):
            project.rename(refused)
    project.rename("art/héro.png")
    assert all('"art/héro.png"' in project.read(name) for name in (*users, MATERIAL, ATLAS))
    assert project.findings() == []


@pytest.mark.parametrize(
    ("old", "new", "user", "path"),
    [
        (ATLAS, "runtree/b.atlas", MATERIAL, "b.atlas"),
        (MATERIAL, "runtree/rock", SCENE, "rock"),
        ("runtree/assets", "runtree/art", "runtree/art/hero.atlas", "art/hero.png"),
        ("runtree", "game/runtree", f"game/{SCENE}", "assets/stone.material"),
    ],
)
def test_moving_in_the_explorer(project, old, new, user, path):
    binding = scene('material_asset: "assets/stone.material"')
    project.write({**ASSETS, MATERIAL: material(2, USES_ATLAS), SCENE: binding})
    assert project.move(old, new) == []
    assert f'"{path}"' in project.read(user)
    assert project.findings() == []


def test_colours_are_read_and_written(project):
    project.write({SCENE: scene("material_type: 4", "material_color: 4278203391")})
    file, kind = project.checker().open(str(project.root / SCENE))
    (colour,) = colours_in(file, kind)
    assert file.read()[slice(*colour.span)] == b"4278203391"
    assert colour.rgba == (1, 0, 0.2, 1)
    assert colour.write((0, 1, 0.2, 0.5)) == "0x00ff3380"


def test_the_outline_names_regions(project):
    (root,) = outline_of(*project.write(ASSETS).checker().open(str(project.root / ATLAS)))
    assert [each.name for each in root.children[-1].children] == ["idle", "jump"]
