"""Completion, hover, colours, navigation and rename in scenes."""

import pytest

from matls.features.colours import colours_in
from matls.features.rename import Refused
from matls.formats.nacatamalon.scene.builtins import BUILTINS
from tests.nacatamalon.games import (
    ASSETS,
    DOT,
    FADE,
    LEVEL,
    chain,
    game,
    mesh,
    project_file,
    scene,
    sprite,
)
from tests.nacatamalon.samples import effect, graph

OTHER = "public/other.scene"


def at(project, name, text):
    """Puts the cursor just inside the last place that has the text."""
    data = (project.root / name).read_bytes()
    project.cursor = str(project.root / name), data.rindex(text.encode()) + 1
    return project


@pytest.mark.parametrize(
    ("component", "labels"),
    [
        (sprite(effect="$0"), ["fade", "add", "grain", "lit"]),
        (sprite(effect="fade", uniforms={"amount": 1, "$0": 0}), ["glow"]),
        (sprite({"$0": 0}, effect="fade"), ["amount", "glow"]),
        (sprite(effect="fade", uniforms={"glow": "$0"}), ["[0, 0, 0, 0]"]),
        (sprite(effect="grain", maps={"$0": 0}), ["grain"]),
        (sprite(effect="grain", maps={"grain": {"texture": "$0"}}), ["dot"]),
        (sprite(effect="fade", **{"$0": 0}), ["name", "uniforms", "maps"]),
        (sprite(fragment=effect("color * mu.k * mu.time"), uniforms={"$0": 0}), ["k"]),
        (mesh(wrap="$0"), ["repeat", "clamp", "mirror"]),
        (mesh(wrap={"u": "clamp", "$0": 0}), ["v"]),
        (mesh(lighting={"look": "$0"}), ["toon", "unlit"]),
        (mesh(steps=[{"look": "rim", "$0": 0}]), ["color", "power", "amount"]),
        (mesh(steps=[{"look": "rim"}], uniforms={"$0": 0}), ["rimColor", "rimPower", "rimAmount"]),
        (chain({"builtin": "$0"}), list(BUILTINS)),
        (chain({"builtin": "blur", "uniforms": {"$0": 0}}), ["radius", "amount"]),
        (chain({"effect": "$0"}), [f"/fx/{each}.wgsl" for each in ("add", "fade", "grain", "lit")]),
        ({"type": "script", "material": {"$0": 0}}, []),
    ],
)
def test_completion(project, component, labels):
    assert game(project, component).labels() == labels


@pytest.mark.parametrize(
    ("component", "words"),
    [
        (sprite(effect="fa$0de"), "amount: f32 = 0.5"),
        (sprite(effect="fade", uniforms={"amo$0unt": 1}), "A knob of `fade.wgsl`, as `f32`"),
        (sprite(effect="grain", maps={"gr$0ain": DOT}), "sampleMap_grain"),
        (mesh(cull="no$0ne"), "Both sides"),
        (mesh(**{"shini$0ness": 1}), "Default: `32`"),
        (chain({"builtin": "bl$0oom"}), "threshold = 0.6"),
    ],
)
def test_hover(project, component, words):
    assert words in game(project, component).hover()


def test_a_picked_colour_keeps_its_notation(project):
    game(
        project,
        mesh(tint={"g": 0}, steps=[{"look": "rim", "color": [1, 0, 0]}]),
        sprite(effect="fade", uniforms={"glow": [0, 0, 1, 0.5]}),
        sprite(effect="fade", uniforms={"glow": [0, 0, 4, 1]}),
    )
    found = colours_in(*project.checker().open(str(project.root / LEVEL)))
    assert [each.write(each.rgba) for each in found] == [
        '{"r": 1, "g": 0, "b": 1, "a": 1}',
        "[1, 0, 0]",
        "[0, 0, 1, 0.5]",
    ]


@pytest.fixture
def shared(project):
    """One shader, used by its scene, a scene that declares it again, and the project's chain."""
    user = sprite({"amount": 0}, effect="fade", uniforms={"amount": 1})
    files = {
        OTHER: scene(user, assets=[{**ASSETS[0], "src": "fx/fade.wgsl"}]),
        "project.json": project_file({"effect": "./fx/fade.wgsl?v=1", "uniforms": {"amount": 1}}),
    }
    return game(project, user, chain({"builtin": "blur", "uniforms": {"amount": 2}}), files=files)


def test_a_knob_leads_to_its_declaration_and_back(shared):
    assert at(shared, OTHER, "amount").definition() == (FADE, "// @uniform «amount»: f32 = 0.5")
    files = [name for name, _ in at(shared, FADE, "amount").references()]
    assert files == ["project.json", FADE, OTHER, OTHER, LEVEL, LEVEL]


def test_a_key_leads_to_the_scenes_own_asset(shared):
    assert at(shared, LEVEL, '"fade"').definition() == (LEVEL, '"key": "«fade»",')


@pytest.mark.parametrize("start", [FADE, OTHER, "project.json"])
def test_renaming_a_knob_follows_everywhere(shared, start):
    at(shared, start, "amount").rename("level")
    counts = [shared.read(name).count("amount") for name in (FADE, OTHER, "project.json", LEVEL)]
    assert (counts, shared.findings()) == ([0, 0, 0, 1], [])


@pytest.mark.parametrize("name", ["glow", "progress", "half", "a b", "spare"])
def test_a_knob_cannot_take_a_name_that_would_do_harm(shared, name):
    shared.write({"public/c.scene": scene(sprite(effect="fade", uniforms={"spare": 1}))})
    with pytest.raises(Refused):
        at(shared, OTHER, "amount").rename(name)


def test_a_built_in_effects_knob_keeps_its_name(shared):
    with pytest.raises(Refused, match="the engine names it"):
        at(shared, LEVEL, "amount").rename("level")


@pytest.mark.parametrize(
    ("src", "text"),
    [
        ("a.wgsl", effect("color * mu.gain")),
        (
            "a.shader",
            graph(
                'k uniform {"name": "gain"}', "s surface", "m mul", edges="k>m.a s>m.b m>out.color"
            ),
        ),
    ],
)
@pytest.mark.parametrize("from_scene", [True, False])
def test_added_knobs_and_those_of_graphs_are_renamed_too(project, src, text, from_scene):
    assets, name = [{"type": "shader", "key": "a", "src": src}], f"public/{src}"
    game(project, sprite(effect="a", uniforms={"gain": 1}), assets=assets, files={name: text})
    at(project, LEVEL if from_scene else name, "gain").rename("level")
    assert project.read(name) == text.replace("gain", "level")
    assert "gain" not in project.read(LEVEL)


def test_renaming_a_knob_follows_into_the_materials_own_code(project):
    user = sprite(fragment='// "é"\n' + effect("color *\nmu.gain"), uniforms={"gain": 1})
    before = game(project, user, user).read(LEVEL)
    at(project, LEVEL, "gain").rename("level")
    assert project.read(LEVEL) == "level".join(before.rsplit("gain", 2))


def test_renaming_a_key_follows_into_every_scene_and_names_the_scripts(shared):
    shared.write({"public/c.scene": scene(sprite(effect="fade"), assets=[]), "main.ts": "'fade'"})
    (caveat,) = at(shared, LEVEL, '"fade"').rename("dim")
    assert "main.ts" in caveat
    assert not any('"fade"' in shared.read(name) for name in (LEVEL, OTHER, "public/c.scene"))
    with pytest.raises(Refused, match="taken"):
        at(shared, OTHER, '"dim"').rename("grain")


def test_a_textures_key_follows_into_components(project):
    game(project, mesh(texture="dot"), {"type": "sprite", **DOT}, {"type": "particles", **DOT})
    at(project, LEVEL, '"dot"').rename("spot")
    assert project.read(LEVEL).count('"spot"') == 4


@pytest.mark.parametrize("how", ["explorer", "/new/a#1", "folder"])
def test_a_moved_shader_keeps_each_paths_spelling(shared, how):
    name = "fade" if how == "folder" else "a%231"
    if how == "explorer":
        shared.move(FADE, "public/new/a#1.wgsl")
    elif how == "folder":
        shared.move("public/fx", "public/new")
    else:
        at(shared, LEVEL, "/fx/fade").rename(how.replace("#", "%23"))
    assert f'"/new/{name}.wgsl"' in shared.read(LEVEL)
    assert f'"new/{name}.wgsl"' in shared.read(OTHER)
    assert f'"./new/{name}.wgsl?v=1"' in shared.read("project.json")
    assert shared.findings() == []


def test_a_key_that_is_the_path_moves_with_its_file(project):
    game(
        project, sprite(effect="fx/fade.wgsl"), assets=[{"type": "shader", "key": "/fx/fade.wgsl"}]
    )
    before = project.read(LEVEL)
    at(project, LEVEL, "fx/fade").rename("dim")
    assert project.read(LEVEL) == before.replace("fade", "dim")
    assert (project.root / "public/fx/dim.wgsl").exists()


def test_a_moved_picture_is_followed(project):
    assert game(project, mesh(texture="dot")).move("public/art/dot.png", "public/spot.png") == []
    assert '"/spot.png"' in project.read(LEVEL)


def test_a_scene_that_cannot_be_edited_is_named(shared):
    shared.write({OTHER: shared.read(OTHER).encode("utf-16")})
    assert "other.scene" in at(shared, FADE, "amount").rename("level")[0]


def test_an_added_knob_is_explained_in_the_shader(project):
    files = {"public/fx/add.wgsl": effect("color * mu.pu$0lse")}
    game(project, sprite(effect="add", uniforms={"pulse": 1}), files=files)
    assert "`level.scene` as `f32`" in project.hover()
