"""Whose a scene is, where its paths and keys lead, and how it and its shaders check each other."""

import json
import random
from unittest import mock

import pytest

from matls.syntax.wgsl import compiler
from tests.nacatamalon.games import (
    ASSETS,
    FADE,
    LEVEL,
    SHADERS,
    chain,
    game,
    mesh,
    project_file,
    said,
    scene,
    sprite,
)
from tests.nacatamalon.samples import GLSL_EFFECT, POST, effect, graph, halves
from tests.support import EXAMPLES, damage
from tests.test_incremental import Watched, fresh

ADD = "public/fx/add.wgsl"
PULSING = {ADD: effect("color * mu.pulse")}
BROKEN = sprite(effect="gone")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.scene",
            '{"format": "other", "root": {"components": [{"type": "mesh", "material": 1}]},}',
        ),
        ("a.box", "nacatamalon"),
        ("project.json", '// No "mainScene" or "post"\n{"name": "app"}'),
        ("a.scene", '// From "nacatamalon"\nScene {}'),
        ("a.scene", '["nacatamalon-scene"'),
        ("a.json", scene(BROKEN)),
        ("my-project.json", project_file({"builtin": "x"})),
        ("project.json", '{"post": [{"builtin": "x"}]}'),
    ],
)
def test_other_tools_files_get_silence(project, name, text):
    assert project.write({name: text}).findings() == project.findings(name) == []


@pytest.mark.parametrize("name", ["a.scene", "a.box", "a.scene.json"])
@pytest.mark.parametrize(
    "wrapping", ["%s", "\ufeff" + " " * 5000 + "%s", '{"box": %s}', '{"scene": %s}']
)
def test_each_form_of_a_scene_is_read(project, name, wrapping):
    assert project.write({name: wrapping % scene(BROKEN)}).codes() == ["missing-shader"]


@pytest.mark.parametrize("comment", ["// Mine\n", "/* " + "long " * 1000 + "*/"])
@pytest.mark.parametrize(("name", "text"), [("a.scene", scene()), ("project.json", project_file())])
def test_a_comment_on_top_does_not_hide_a_document(project, comment, name, text):
    assert project.write({name: comment + text}).codes() == ["json-comment"]


def test_formats_and_versions(project):
    project.write({"project.json": '{"mainScene": "a", "version": 2, "post": [{"builtin": "x"}]}'})
    assert said(project) == ["w out-of-range 2", 'e unknown-effect "x"']
    project.write({"project.json": '{"format": "nacatamalon", "post": [{"builtin": "x"}]}'})
    assert said(project) == ['e unknown-value "nacatamalon"']


@pytest.mark.parametrize("src", ["my fx/a.wgsl", "packs/fire/my%20fx/a.wgsl", "./my fx\\a.wgsl#x"])
def test_a_packs_paths_start_at_its_manifest(project, src):
    assets = [{"type": "shader", "key": "a", "src": src}]
    files = {"pack.json": "{}", "my fx/a.wgsl": "fn f() {}", "boxes/a.box": scene(assets=assets)}
    project.write({f"public/vendor/{name}": text for name, text in files.items()})
    assert project.codes() == ["missing-hook"]


def test_an_effect_finds_its_key_made_absolute(project):
    assets = [{"type": "shader", "key": "/fx/fade.wgsl"}]
    assert said(game(project, sprite(effect="fx/fade.wgsl"), assets=assets)) == []


def test_only_the_textures_that_materials_use_are_judged(project):
    assets = [{"type": "texture", "key": key, "src": f"/{key}.png"} for key in "abc"]
    other = {"public/other.scene": scene(mesh(texture="b"), assets=[])}
    assert said(game(project, mesh(texture="a"), assets=assets, files=other)) == [
        'w missing-texture "b"',
        'e missing-texture "/a.png"',
        'e missing-texture "/b.png"',
    ]


def test_a_key_is_a_string_and_stands_for_one_file(project):
    assert said(game(project, assets=[{"type": "shader", "key": 7}])) == ["e wrong-type 7"]
    other = {"public/other.scene": scene(assets=[{**ASSETS[0], "src": "fx/add.wgsl"}])}
    assert (
        said(game(project, assets=[ASSETS[0]] * 2, files=other)) == ['w duplicate-name "fade"'] * 2
    )


@pytest.mark.parametrize(("script", "count"), [("src/main.ts", 0), ("node_modules/a/b.js", 3)])
def test_game_code_may_define_any_name(project, script, count):
    code = "// it's here\nload('gone', `wall`); register(\"snow\")"
    game(project, BROKEN, mesh(texture="wall"), chain({"builtin": "snow"}), files={script: code})
    assert len(project.findings()) == count


def test_another_games_keys_do_not_count(project):
    files = {f"other/{name}": text for name, text in {**SHADERS, LEVEL: scene()}.items()}
    game(project, sprite(effect="fade"), assets=[], files=files)
    assert said(project) == ['e missing-shader "fade"']


def test_a_game_that_nothing_marks_is_the_folder_that_is_checked(project):
    assets = [{"type": "shader", "key": "a", "src": "fx/a.wgsl"}]
    text = scene(sprite(effect="a", uniforms={"pulse": 1}), assets=assets)
    assert project.write({"fx/a.wgsl": PULSING[ADD], "levels/a.scene": text}).codes() == []


def test_a_scene_that_borrows_a_key_adds_knobs_too(project):
    other = {"public/other.scene": scene(sprite(effect="add", uniforms={"pulse": 1}), assets=[])}
    assert said(game(project, files=PULSING | other)) == ['w missing-shader "add"']
    assert project.codes(ADD) == []


def test_naming_a_scene_checks_its_shaders(project):
    assert game(project, sprite(effect="add"), files=PULSING).codes(LEVEL) == ["undeclared-knob"]


def test_a_knob_of_the_wrong_type_names_the_scene(project):
    users = [sprite(effect="add", uniforms={"pulse": value}) for value in (1, [1, 1], [1, 1, 1])]
    (finding,) = game(project, *users, files=PULSING).findings()
    assert (finding["file"], finding["related"][0]["file"]) == (ADD, LEVEL)
    assert "level.scene adds mu.pulse as vec2<f32>" in finding["message"]


def test_a_knob_may_be_read_through_a_copy(project):
    files = {ADD: effect("color * all.pulse", "let all = mu;")}
    assert said(game(project, sprite(effect="add", uniforms={"pulse": 1}), files=files)) == []


def test_a_chain_builds_a_sprites_shader_as_a_post_effect(project):
    files = {ADD: effect("sampleHistory(uv) * mu.progress")}
    assert said(game(project, chain({"effect": "/fx/add.wgsl"}), files=files)) == []
    files = {ADD: "// @uniform phase: f32 = 1\n" + effect("color * mu.phase")}
    assert game(project, chain({"effect": "/fx/add.wgsl"}), files=files).codes() == ["wrong-family"]


def test_a_chain_lacks_what_only_a_sprites_glsl_has(project):
    files = {ADD: halves(effect(), GLSL_EFFECT.replace("color;", "vTint;"))}
    assert game(project, chain({"effect": "/fx/add.wgsl"}), files=files).codes() == ["wrong-family"]


def test_a_refused_shader_sets_off_nothing_in_scenes(project):
    files = {FADE: "// @uniform amount: float = 1\n" + effect()}
    assert game(project, sprite(effect="fade", uniforms={"amount": 1}), files=files).codes() == [
        "bad-knob"
    ]


def test_a_graph_offers_its_knobs_and_asks_for_its_maps(project):
    nodes = 'k uniform {"name": "gain"}', 'm mapSample {"name": "dirt"}', "x mul"
    files = {"public/a.shader": graph(*nodes, edges="k>x.a m>x.b x>out.color")}
    assets = [{"type": "shader", "key": "a", "src": "a.shader"}]
    game(project, sprite(effect="a", uniforms={"gain": [1, 1]}), assets=assets, files=files)
    assert project.codes() == ["map-not-given", "knob-count"]


def test_each_distinct_set_of_knobs_is_compiled_once(project):
    files = {
        f"public/{number}.scene": scene(
            sprite(effect="add", uniforms={"pulse": [number] * 4 if number % 2 else number}),
            assets=ASSETS[1:2],
        )
        for number in range(30)
    }
    with mock.patch.object(compiler, "compile_module", wraps=compiler.compile_module) as spy:
        assert project.write(files | PULSING).findings() == []
    assert spy.call_count == 2


def _any_file(rng):
    knobs = rng.choice([{}, {"pulse": 1}, {"pulse": [1, 1]}, {"amount": 1}])
    key, src = rng.choice("ab"), f"/{rng.choice('ab')}.wgsl"
    assets = [{"type": "shader", "key": rng.choice("ab"), "src": src}] * rng.randint(0, 1)
    header = rng.choice(
        ["", POST, "// @uniform pulse: f32 = 1\n", "// @uniform pulse: vec2<f32> = 1, 1\n"]
    )
    users = sprite(effect=key, uniforms=knobs), sprite(fragment=PULSING[ADD], uniforms=knobs)
    return rng.choice(
        [
            *[(f"public/{rng.choice('xyz')}.scene", scene(*users, assets=assets))] * 3,
            *[(f"public{src}", rng.choice([header + PULSING[ADD], "fn f() {}"]))] * 2,
            ("project.json", project_file({"effect": src, "uniforms": knobs})),
            ("src/main.ts", json.dumps(key)),
        ]
    )


@pytest.mark.parametrize("seed", range(4))
def test_the_editor_keeps_up_with_a_fresh_run(project, seed):
    rng, watched = random.Random(seed), Watched(project.root)
    workspace = watched.incremental.workspace
    project.write({"public/.keep": "", "src/.keep": "", "package.json": "{}"})
    for _ in range(40):
        name, text = _any_file(rng)
        path, action = project.root / name, rng.random()
        if action < 0.4 and path.exists():
            workspace.set_buffer(str(path), text.encode())
            watched.incremental.open(str(path))
        elif action > 0.85 and str(path) not in workspace.buffers:
            path.unlink(missing_ok=True)
        else:
            project.write({name: text})
        watched.incremental.changed({str(path)})
        assert watched.settle() == fresh(project.root, workspace.buffers)


@pytest.mark.parametrize("name", ["scenes/meadow.scene", "project.json"])
def test_no_damage_breaks_a_check_or_a_feature(project, name):
    rng = random.Random(name)
    data = project.copy(EXAMPLES / "nacatamalon").read(name).encode()
    for _ in range(120):
        damaged = damage(rng, data)
        project.exercise(name, damaged, [rng.randint(0, len(damaged)) for _ in range(2)])


def test_a_file_that_the_page_loads_cannot_leave_public(project):
    game(project, sprite(effect="fade"))
    (name,) = [each for each in SHADERS if each.endswith("fade.wgsl")]
    assert project.run("rename", name, "src/fade.wgsl")[0] == 1


def test_the_knobs_that_a_scene_adds_complete(project):
    game(project, sprite(effect="add", uniforms={"pulse": 1}))
    project.write({ADD: effect("color * mu.$0")})
    assert "pulse" in project.labels()
