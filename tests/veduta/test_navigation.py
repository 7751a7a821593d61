import pytest

from matls.features.rename import Refused
from matls.formats.veduta.examples import manifest, source, textured, vmat, vtex
from matls.images import png

SHEET = '"grid": [2, 1], "clips": {"open": {"frames": [0], "fps": 8}},\n"play": "op$0en"'
SCENE = source(
    "scene", "assets/scenes/a.vscene", '"entities": [\n{"material": "crate", "anim": "open"}]'
)


@pytest.mark.parametrize(
    ("members", "says"),
    [
        ('"cut$0off": 1', "Takes a number, above 0 and at most 1. Default: `0.5`."),
        ('"ALP$0HA": ""', "What transparency does."),
        ('"alpha": "ble$0nd"', "Mixed with what is behind it"),
        (
            '"texture": "wo$0od"',
            "`assets/textures/wood.vtex`\n\n16 x 16 px\n\n"
            "Used by 1 file: `assets/materials/crate.vmat`.",
        ),
    ],
)
def test_hover(project, members, says):
    assert says in project.write(vtex() | vmat(members)).hover()


def test_an_unknown_key_has_no_hover(project):
    assert project.write(vmat('"gl$0ow": 1')).hover() is None


def test_a_clip_is_one_thing_in_the_texture_and_in_scenes(project):
    project.write({**textured(texture=SHEET), **SCENE})
    assert '"clips": {"«open»"' in project.definition()[1]
    assert [path for path, _ in project.references()] == [
        "assets/scenes/a.vscene",
        "assets/textures/wood.vtex",
    ]
    project.rename("shut")
    assert project.read("assets/textures/wood.vtex").count('"shut"') == 2
    assert project.findings() == []


def test_a_material_renamed_in_the_explorer_is_followed_everywhere(project):
    expect = (
        '"expect": [{"path": "material", "value": "crate"}, {"path": "name", "value": "crate"}]'
    )
    project.write(
        manifest() | vmat() | SCENE | source("scenario", "tests/scenarios/a.vscenario", expect)
    )
    project.write({"matlint.toml": 'exclude = ["assets/scenes"]'})
    assert project.move("assets/materials/crate.vmat", "assets/materials/props/box.vmat") == []
    assert '"material": "box"' in project.read("assets/scenes/a.vscene")
    assert project.read("tests/scenarios/a.vscenario").count('"box"') == 1


def test_a_moved_folder_of_images_is_followed(project):
    project.write(
        vtex(layers='{"type": "image", "path": "src/a.png"}') | {"assets/src/a.png": png.sample()}
    )
    project.write(manifest()).move("assets/src", "assets/art/é")
    assert '"path": "art/é/a.png"' in project.read("assets/textures/wood.vtex")
    assert project.findings() == []


def test_a_move_to_a_bad_name_changes_nothing_and_says_why(project):
    (caveat,) = project.write(textured()).move(
        "assets/textures/wood.vtex", "assets/textures/Wood 2.vtex"
    )
    assert "may only contain" in caveat
    assert '"wood"' in project.read("assets/materials/crate.vmat")


def test_only_a_name_that_exists_can_be_renamed(project):
    with pytest.raises(Refused, match="no name here"):
        project.write(vmat('"texture": "no$0ne"')).rename("some")
