"""Whose file it is, and which files a walk sees."""

import subprocess

import pytest

from matls.formats.dyingstar.examples import material
from matls.formats.nacatamalon.examples import effect
from matls.formats.veduta.examples import manifest, vmat
from tests.ldk import samples as ldk
from tests.support import EXAMPLES, example_files

FAULTY = '{"veduta": "material/1", "unlit": 1}'
OTHERS = {
    "sandbox.vtex": '{"Images": ["a.png"], "InputColorSpace": "Srgb"}',
    "valve.vmat": 'Layer0\n{\n\tshader "complex.vfx"\n}\n',
    "engine.vmat": '{"shader": "lit", "Albedo": "a.png"}',
    "brick/material.json": '{"id": "mat_brick", "shader": "pbr"}',
    "deep/material.json": '{"name": "Brick", "meta": {"ai_generated": true}}',
    "blur.wgsl": "fn effect(position: vec2f) -> f32 { return 1.0; }",
    "bevy.wgsl": "#import bevy_pbr::forward_io\n" + effect(),
    "story.material": "material:\n  wood: oak\n",
    "._room.luscene.json": b"\x00\x05\x16\x07",
    ".#a.wgsl": None,
}


@pytest.mark.parametrize("name", OTHERS)
def test_another_tools_file_gets_no_finding_and_no_fix(project, name):
    project.write({name: OTHERS[name]})
    assert project.run("--allow-empty", "--verbose", "--unsafe-fixes", "--diff")[:2] == (0, "")


@pytest.mark.parametrize("text", ["", "{}", '{"unlit": 1}', FAULTY.encode("utf-16")])
def test_a_loose_material_is_ours_on_evidence(project, text):
    assert {each["format"] for each in project.write({"a.vmat": text}).findings()} == {"veduta"}


def test_a_hidden_file_is_checked_where_the_engine_loads_it(project):
    project.write(manifest() | {"assets/materials/._crate.vmat": b"\x00\x05"})
    assert project.run()[0] == 1


@pytest.mark.parametrize("name", example_files(".tres"))
def test_a_merge_conflict_is_the_files_one_finding(project, name):
    lines = project.copy(EXAMPLES).read(name).splitlines(keepends=True)
    ours = lines[2]
    lines[2] = f"<<<<<<< HEAD\n{ours}=======\n{ours}>>>>>>> theirs\n"
    project.write({name: "".join(lines)})
    found = [(each["code"], each["line"]) for each in project.findings() if each["file"] == name]
    assert found == [("merge-conflict", 3)]
    assert project.fixed(name, unsafe=True) == "".join(lines)


def test_a_graph_under_a_comment_is_not_skipped(project):
    text = "// pulse\n" + (EXAMPLES / "nacatamalon/pulse.shader").read_text()
    assert project.write({"a.shader": text}).codes() == ["json-comment"]


@pytest.fixture
def repository(project):
    subprocess.run(["git", "init", "--quiet"], check=True)
    return project


def _checked(project, *arguments):
    return [each["file"] for each in project.findings(*arguments)]


@pytest.mark.parametrize("pattern", ["build/", "/build", "bu*d", "\ufeffbuild/\r\n"])
def test_a_folder_that_git_ignores_is_checked_only_when_named(repository, pattern):
    repository.write({".gitignore": pattern, "a.vmat": FAULTY, "build/deep/a.vmat": FAULTY})
    assert _checked(repository) == ["a.vmat"]
    assert _checked(repository, "build") == ["build/deep/a.vmat"]


def test_a_bracket_in_a_pattern_prints_no_warning_of_pythons(repository, recwarn):
    repository.write({".gitignore": "[[]old]/", "matlint.toml": 'exclude = ["[[]new]/"]'})
    repository.write({f"{folder}/a.vmat": FAULTY for folder in ("[old]", "[new]", "kept")})
    assert _checked(repository) == ["kept/a.vmat"]
    assert not recwarn.list


def test_the_repositorys_own_excludes_file_counts(repository):
    subprocess.run(["git", "config", "core.excludesFile", "mine"], check=True)
    repository.write({"mine": "out/", "a.vmat": FAULTY, "out/a.vmat": FAULTY})
    assert _checked(repository) == ["a.vmat"]


@pytest.mark.parametrize("slip", [("scene:", "scene"), ("entities:", "entities")])
def test_a_typo_does_not_disown_a_scene_in_a_run_tree(project, slip):
    project.copy(EXAMPLES / "ldk")
    name = "runtree/courtyard.scene"
    project.write({name: project.read(name).replace(*slip, 1)})
    assert _checked(project) == [name]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
def test_no_encoding_disowns_an_ldk_material(project, encoding):
    project.write({"a.material": "material:\n  material_type: 4\n".encode(encoding)})
    assert project.codes() == ["wrong-encoding"]


def test_a_link_to_nothing_is_no_image(project):
    text = 'material:\n  material_type: 2\n  material_texture: "a.png"\n'
    assert project.write({"runtree/a.material": text, "runtree/a.png": None}).codes() == [
        "image-not-found"
    ]


def test_a_folder_with_a_tracked_file_is_not_ignored(repository):
    repository.write({".gitignore": "build/", "build/a.vmat": FAULTY})
    subprocess.run(["git", "add", "--force", "build/a.vmat"], check=True)
    assert _checked(repository) == ["build/a.vmat"]


def test_a_projects_assets_are_checked_though_git_ignores_them(repository):
    files = manifest() | vmat('"unlit": 1')
    copy = {f"build/{name}": text for name, text in files.items()}
    repository.write(files | copy | {".gitignore": "assets/\nbuild/\n"})
    assert _checked(repository) == ["assets/materials/crate.vmat"]


def test_an_ignored_file_exists_for_those_that_refer_to_it(repository):
    uses = ldk.material(2, 'material_texture: "baked/a.png"')
    repository.write({".gitignore": "baked/", "runtree/baked/a.png": "", ldk.MATERIAL: uses})
    assert repository.findings() == []


def test_an_id_counts_only_beside_the_library(project):
    stray = {"work/mat_brick/material.json": '{"id": "mat_brick"}'}
    assert project.write(stray).codes() == []
    assert project.write(material()).codes() == ["misplaced-manifest"]
