"""A team adopts matlint, with real git and the real pre-commit."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from matls.formats.veduta.examples import manifest, source, vmat, vtex
from matls.images import png
from matls.syntax.json import Json
from tests.git import commit, git
from tests.support import EXAMPLES, REPOSITORY, damage

BASELINE = "matlint-baseline.json"
WOOD = "assets/textures/wood.vtex"


def material(name):
    return f"assets/materials/{name}.vmat"


def accepted(project):
    entries = filter(None, json.loads(project.read(BASELINE))["findings"])
    return [(Path(each["file"]).stem, each["code"]) for each in entries]


@pytest.fixture
def game(project):
    git("init", "-b", "main")
    project.write(manifest() | vtex())
    for name in "abcd":
        project.write(vmat('"texture": "wood", "albedo": "#fc0"', name))
    commit()
    return project


def hook():
    """The hook as the manifest declares it, but from this environment."""
    declared = (REPOSITORY / ".pre-commit-hooks.yaml").read_text().replace("python", "system")
    hooks = "".join(f"  {line}\n" for line in declared.splitlines())
    config = Path("../hooks.yaml").resolve()
    config.write_text(f"repos:\n- repo: local\n  hooks:\n{hooks}")
    git("add", "--all")
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    done = subprocess.run(
        [sys.executable, "-m", "pre_commit", "run", "--config", config, "matlint"],
        env=os.environ | {"PATH": path, "PRE_COMMIT_HOME": str(config.with_name("home"))},
        capture_output=True,
        text=True,
        check=False,
    )
    return done.returncode, done.stdout


def test_the_whole_story(game):
    assert game.run()[0] == 1
    assert game.run("--write-baseline")[0] == 0
    status, out, err = game.run("--strict")
    assert (status, out, "accepts 4 findings" in err) == (0, "", True)
    assert len(game.findings("--no-baseline")) == 4
    commit()

    game.write({material("a"): "\n\n" + game.read(material("a"))})
    assert hook()[0] == 0
    assert game.run("format")[0] == game.run("--strict")[0] == 0
    assert game.run("rename", material("d"), material("e"))[0] == game.run("--strict")[0] == 0
    assert hook()[0] == 0
    commit()

    game.write({material("a"): game.read(material("a")).replace("#fc0", "#0cf")})
    assert game.marked() == [("bad-color", '"#0cf"')]
    assert hook()[0] == 1
    git("reset", "--hard")

    for branch, name in (("one", "a"), ("two", "b")):
        git("switch", "-c", branch, "main")
        game.write(vmat('"texture": "wood"', name))
        assert "accepts 3 findings; 1 mended" in game.run()[2]
        assert game.run("--prune-baseline")[0] == 0
        commit()
    git("merge", "one")
    assert accepted(game) == [("c", "bad-color"), ("e", "bad-color")]
    assert game.run("--strict")[0] == 0

    os.remove(WOOD)
    status, shown = hook()
    assert (status, shown.count("[missing-texture]")) == (0, 4)


def test_a_second_fault_with_the_same_text_is_new(project):
    shader = "// @shader post\n%sfn effect(color: vec4f, uv: vec2f) -> vec4f { return color; }\n"
    project.write({"a.wgsl": shader % "// @uniform a: f33 = 1\n"}).run("--write-baseline")
    project.write({"a.wgsl": shader % "// @uniform b: f33 = 1\n// @uniform a: f33 = 1\n"})
    assert project.codes() == ["bad-knob"]


@pytest.mark.parametrize(
    "members", ['"grid": [1,2,3]', '"albedo": 1, "cutoff": 0.5', '"layer": {}']
)
def test_no_layout_or_current_folder_matters(project, monkeypatch, members):
    project.write(vmat(members)).run("--write-baseline")
    spread = json.dumps(json.loads(project.read(material("crate"))), indent=3)
    project.write({material("crate"): spread.replace("\n", "\r\n")})
    monkeypatch.chdir("assets")
    assert project.findings() == []


def test_every_finding_of_a_file_with_hundreds_is_accepted(project):
    project.write(vmat(", ".join(f'"k{number}": 0' for number in range(300))))
    assert project.run("--write-baseline")[0] == project.run()[0] == 0


def test_what_hides_a_files_faults_cannot_be_accepted(project):
    conflict = '{"veduta": "material/1"\n<<<<<<< a\n=======\n>>>>>>> b\n}'
    assert project.write({"a.vmat": conflict}).run("--write-baseline")[0] == 1
    assert (accepted(project), project.codes()) == ([], ["merge-conflict"])


@pytest.mark.parametrize("action", ["--write-baseline", "--prune-baseline"])
@pytest.mark.parametrize(
    "narrowed", [[material("a")], ["--select", "bad-name"], ["--exclude", "[bcd].vmat"]]
)
def test_a_narrow_run_keeps_the_entries_that_it_did_not_look_at(game, action, narrowed):
    game.run("--write-baseline")
    game.run(action, *narrowed)
    assert len(accepted(game)) == 4


def test_a_deleted_files_entries_are_pruned(game):
    game.run("--write-baseline")
    os.remove(material("a"))
    game.run("--prune-baseline")
    assert [name for name, _ in accepted(game)] == ["b", "c", "d"]


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ('"count": 1', '"count": "1"', ":3:3: has something"),
        ("  null", "<<<<<<< HEAD", ":11:1: has a merge conflict"),
        ('"version": 1', '"version": 2', ":1:1: is from a newer"),
    ],
)
def test_a_damaged_baseline_stops_the_run_and_can_be_written_anew(game, old, new, place):
    game.run("--write-baseline")
    game.write({BASELINE: game.read(BASELINE).replace(old, new, 1)})
    status, _, err = game.run()
    assert (status, BASELINE + place in err) == (2, True), err
    assert game.run("--write-baseline")[0] == game.run()[0] == 0


def test_no_damage_to_a_baseline_hides_a_new_fault(game):
    game.run("--write-baseline")
    sound, rng = (game.root / BASELINE).read_bytes(), random.Random(0)
    game.write(vmat('"unlit": 3', "new"))
    for _ in range(100):
        status, out, err = game.write({BASELINE: damage(rng, sound)}).run()
        assert (status, "new.vmat" in out) == (1, True) or (status, BASELINE in err) == (2, True)


def test_a_baseline_of_version_1_opens(game):
    entry = {"code": "bad-color", "path": "albedo", "text": '"#fc0"', "count": 1}
    entries = [{"file": material(name), **entry} for name in "abcd"]
    text = json.dumps({"version": 1, "findings": [*entries, None]}, indent=2)
    assert game.write({BASELINE: "\ufeff" + text.replace("\n", "\r\n")}).findings() == []


def test_an_accepted_name_follows_its_rename(project):
    scene = source("scene", "assets/scenes/a.vscene", '"entities": [{"material": "crate"}]')
    world = source("world", "assets/worlds/a.vworld", '"biomes": [{"ground": "crate"}]')
    project.write(manifest() | vmat() | scene | world).run("--write-baseline")
    project.move(material("crate"), material("box"))
    assert '\\"box\\"' in project.read(BASELINE)
    assert project.findings() == []


def changed(project, *more):
    found = project.findings("--changed-since", "main", *more)
    return [(Path(each["file"]).stem, each["code"]) for each in found]


def test_only_what_a_change_brought_is_reported(game):
    git("switch", "-c", "work")
    game.write({"notes.txt": ""})
    assert game.run("--changed-since", "main")[0] == 0
    game.write({WOOD: game.read(WOOD) + "\n"})
    commit()
    assert changed(game) == []
    game.write(vmat('"unlit": 1', "untracked") | {material("a"): game.read(material("a")) + "\n"})
    assert changed(game) == [("a", "bad-color"), ("untracked", "wrong-type")]
    assert changed(game, "assets/textures") == []
    git("stash", "--include-untracked")
    git("rm", WOOD)
    assert changed(game) == [(name, "missing-texture") for name in "abcd"]


def test_a_change_of_settings_reaches_every_file(game):
    game.write({"matlint.toml": '[rules]\nbad-color = "off"'})
    commit()
    os.remove("matlint.toml")
    assert len(changed(game)) == 4


def test_a_changed_image_is_compared_with_the_old_one(project):
    git("init", "-b", "main")
    project.copy(EXAMPLES / "dyingstar")
    image = min(project.root.rglob("tex_*.png"))
    good = image.read_bytes()
    image.write_bytes(png.sample(6))
    commit()
    before = project.codes()
    image.write_bytes(png.sample(6) + b"more")
    assert before
    assert changed(project) == []
    image.write_bytes(good[:80])
    assert changed(project) == [("material", "map-unreadable")]


def test_a_shallow_clone_works_and_says_how_to_fetch(game, monkeypatch):
    git("switch", "-c", "work")
    game.write(vmat('"unlit": 1', "new"))
    commit()
    git("clone", "--depth", "1", game.root.as_uri(), "../clone")
    monkeypatch.chdir("../clone")
    status, _, err = game.run("--changed-since", "origin/main")
    assert status == 2
    git(*err.split("`")[1].split()[1:], "--depth", "1")
    found = game.findings("--changed-since", "origin/main")
    assert [each["file"] for each in found] == [material("new")]


def test_a_scene_is_not_read_again_for_each_material_that_a_change_reaches(project, monkeypatch):
    names = [f"m{number}" for number in range(80)]
    entities = json.dumps([{"material": each} for each in names])
    scene = source("scene", "assets/scenes/a.vscene", f'"entities": {entities}')
    project.write(manifest() | vtex() | scene)
    for each in names:
        project.write(vmat('"texture": "wood"', each))
    git("init", "-q", "-b", "main")
    commit()
    os.remove("assets/textures/wood.vtex")
    reads, read = [], Json.read_quickly
    monkeypatch.setattr(Json, "read_quickly", lambda s, data: reads.append(data) or read(s, data))
    assert project.codes("--changed-since", "main") == ["missing-texture"] * len(names)
    assert sum(b"entities" in each for each in reads) < 10
