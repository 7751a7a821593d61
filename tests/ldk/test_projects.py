"""Which files are LDK's, where their paths start, and files that are not sound text."""

import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matls.workspace import Workspace
from tests.ldk.samples import (
    ALBEDO,
    ASSETS,
    ATLAS,
    ATLAS_TEXT,
    IMAGES,
    MATERIAL,
    SCENE,
    USES_ATLAS,
    material,
    scene,
)

LONG_COMMENT = "# a long preamble\n" * 400


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("runtree/a.material", "\n# note\nmaterial : # note\n"),
        ("a.material", "other:\r  material_type : 4\r"),
        ("a.tml", material(9)),
        ("a.tml", scene("material_type: 9")),
        ("a.scene", LONG_COMMENT + scene("material_type: 9")),
        ("a.ATLAS", "texture_atlas:\n"),
        ("runtree/brick", "material:\n  material_color: 1\n"),
        ("runtree/brick", LONG_COMMENT + material(9)),
    ],
)
def test_ours(project, name, text):
    assert {each["format"] for each in project.write({name: text}).findings()} == {"ldk"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("ogre.material", "material Moss\n{\n\ttechnique\n\t{\n\t}\n}\n"),
        ("defold.material", 'name: "sprite"\nvertex_program: "/sprite.vp"\n'),
        ("defold.atlas", 'images {\n  image: "/a.png"\n}\n'),
        ("spine.atlas", "\nskin.png\nsize: 128,128\n"),
        ("unity.prefab", "%YAML 1.1\n" + "--- !u!1 &1\n" * 999),
        ("theme.tml", "theme:\n\tcolour: red\n"),
        ("story.scene", "scene:\n  title: one\n"),
        ("empty.material", ""),
        ("binary.material", bytes(range(256))),
        ("LICENSE", "material:\n  wood and stone\n"),
        ("link", None),
    ],
)
def test_others_files_get_silence(project, name, content):
    status, out, _ = project.write({f"runtree/{name}": content}).run("--allow-empty")
    assert (status, out) == (0, "")


@pytest.mark.parametrize("name", ["brick", "brick.MATERIAL"])
def test_some_files_are_read_only_when_named(project, name):
    project.write({name: material(9)})
    assert project.codes() == []
    assert project.codes(name) == ["unknown-value"]


def test_the_settings_can_force_any_file(project):
    project.write({"matlint.toml": '[formats]\n"*.mat" = "ldk"\n', "a.mat": material(9)})
    assert project.write({"b.mat": ""}).codes() == ["unknown-value", "bad-root"]


def test_only_the_head_of_a_binary_is_read(project, monkeypatch):
    project.write({"runtree/game": b"\x7fELF" + bytes(100_000), "Makefile": "all:\n"})
    read = []
    monkeypatch.setattr(Workspace, "read", lambda self, path, limit=0: read.append(path))
    assert project.codes() == read == []


@pytest.mark.parametrize("name", [MATERIAL, ATLAS, SCENE])
@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda text: text.encode("utf-16"), "wrong-encoding"),
        (lambda text: text.encode("utf-8-sig"), "byte-order-mark"),
        (lambda text: text.encode() + b" " * (16 << 20), "not-checked"),
        (lambda text: None, "unreadable"),
    ],
)
def test_a_file_that_cannot_be_read_gets_one_finding(project, name, spoil, code):
    text = {MATERIAL: material(4), ATLAS: ATLAS_TEXT, SCENE: scene()}[name]
    assert project.write({name: spoil(text)}).codes() == [code]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_pipes_are_not_waited_on(project):
    project.write({MATERIAL: material(2, USES_ATLAS)})
    for name in (ATLAS, "runtree/pipe", "game.ldk"):
        os.mkfifo(project.root / name)
    assert project.codes() == ["unreadable", "faulty-atlas"]


@pytest.mark.parametrize(
    ("marker", "text"),
    [
        ("game.ldk", "[.project]\nproject_run_root=out/run\n"),
        ("game.ldk", '\ufeff; note\r\n[.project]\r\n project_run_root = "out\\run" \r\n'),
        ("game.ldk", "[.project]\nproject_run_root={root}/out/run\n"),
        ("out/run/game.ini", ""),
    ],
)
def test_paths_start_at_the_run_tree(project, marker, text):
    lines = 'material_texture: "art/a.png"', 'material_normal_map: "a.png"'
    project.write({"out/run/art/a.png": "", "out/run/art/a.material": material(2, *lines)})
    assert project.marked() == []
    project.write({marker: text.format(root=project.root)})
    assert project.marked() == [("image-not-found", '"a.png"')]


def test_a_project_file_speaks_only_for_its_run_root(project):
    project.write({"game.ldk": "[other]\nproject_run_root=.\n", "a.material": material(2, ALBEDO)})
    assert project.findings() == []


def test_naming_an_image_checks_its_users(project):
    project.write(
        {**IMAGES, MATERIAL: material(2, ALBEDO, "odd: 1"), "runtree/b.material": material(9)}
    )
    assert project.codes("runtree/assets/stone.png") == ["unknown-field"]


TEXTS = {
    MATERIAL: material(
        2, USES_ATLAS, 'material_texture_0_region: "13"', "material_color: 0xff # é", ALBEDO
    ),
    ATLAS: ATLAS_TEXT,
    SCENE: scene("materials:", "  - slot: 0", "    material_type: 1", f"    {USES_ATLAS}"),
}


@pytest.mark.parametrize("name", TEXTS)
def test_no_prefix_breaks_a_check_or_a_feature(project, name):
    project.write({**ASSETS, **TEXTS})
    data = TEXTS[name].encode()
    for end in range(len(data) + 1):
        project.exercise(name, data[:end])


_PIECES = [b"", b"\0", b"\xff", b"\r", b"\n", b"\n  - a: 1\n", b":\n", b"1, 2", b"true", b"0.5"]
_PIECES += [bytes([each]) for each in b' \t"\\#-:,[]']


@given(
    name=st.sampled_from(list(TEXTS)),
    changes=st.lists(
        st.tuples(st.integers(0, 300), st.integers(0, 20), st.sampled_from(_PIECES)),
        min_size=1,
        max_size=3,
    ),
)
def test_no_damage_breaks_a_check_or_a_feature(project, name, changes):
    project.write({**ASSETS, **TEXTS})
    data = TEXTS[name].encode()
    for start, length, piece in changes:
        data = data[:start] + piece + data[start + length :]
    project.exercise(name, data, [min(start + 1, len(data)) for start, _, _ in changes])
