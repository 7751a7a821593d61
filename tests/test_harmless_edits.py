"""Fixes, renames and snippets change what was asked for and nothing else, in every format."""

import os
import random
import re
import shutil
from pathlib import Path

import pytest

from matls import formats
from matls.features import navigation, rename
from matls.features.rename_plan import Renaming
from matls.formats.base.keyed import KeyedKind
from matls.formats.dyingstar.locations import LIBRARY
from matls.syntax.values import UNKNOWN
from tests.support import EXAMPLES, example_files

_NAMES = ["renamed", "Very Oily", "float", "input", "a/b", "../up", "x.png", "é", "a.b", 'q"', ""]
_NAMES += ["planks", "Brass", "clock", "ember", "time", "metal", "torch", "_", "9"]
# Slips that have a safe fix, and text that a fix might take for one.
_SLIPS = [
    (r"(?m)^  ", "\t"),
    (r"\n\s*[}\]]", r",\g<0>"),
    (r",\n", "\n"),
    (r"\A", "\ufeff"),
    (r"\n", "\r\n"),
    (r'"(\w+)":', lambda key: key[0].title()),
    (r": (true|false)", r': "\1"'),
    (r'(name"?: ")', r"\1a,}\t\n\tb // c "),
    (r'(name"?: ")', r"\1é ,] "),
    (r"vec3<f32>", "vec3f"),
    (r"// @", "//@"),
]


def _slipped(rng, text):
    for pattern, replacement in rng.sample(_SLIPS, 4):
        if found := list(re.finditer(pattern, text)):
            at = rng.choice(found)
            new = replacement(at) if callable(replacement) else at.expand(replacement)
            text = text[: at.start()] + new + text[at.end() :]
    return text


def _leaves(value, route=()):
    if isinstance(value, dict | list):
        for step in value if isinstance(value, dict) else range(len(value)):
            yield from _leaves(value[step], (*route, str(step).lower()))
    elif value is not UNKNOWN:
        # A fix may give a value its right type, which changes how it is spelt.
        yield route, str(value).lower()


def _values(project, name, text):
    file, kind = project.write({name: text}).checker().open(str(project.root / name))
    if isinstance(kind, KeyedKind):
        return dict(_leaves(kind.parse(file)[1].value))
    return dict(enumerate(re.findall(r"\b[\d.]+\b|mu\.\w+", text)))


@pytest.mark.parametrize("name", example_files())
def test_a_safe_fix_keeps_every_readable_value(project, name):
    clean, rng, changed = project.copy(EXAMPLES).read(name), random.Random(name), 0
    for _ in range(25):
        text = _slipped(rng, clean)
        before = _values(project, name, text)
        fixed = project.fixed(name)
        changed += fixed != text
        assert before.items() <= _values(project, name, fixed).items(), (text, fixed)
    assert changed


def _meanings(project):
    """For each file and each name in it, in order, the thing that it stands for."""
    checker, meanings = project.checker(), {}
    for path in filter(Path.is_file, sorted(project.root.rglob("*"))):
        if opened := checker.open(str(path)):
            mentions = opened[1].mentions(opened[0])
            targets = [each.namespace.find(opened[0], each.name) for each in mentions]
            meanings[path.stat().st_ino] = [_identity(checker, each) for each in targets]
    return meanings


def _identity(checker, target):
    """Its file, by a number that a move keeps, and its line there."""
    if target is None or not os.path.exists(target.path):
        return None
    start = navigation.locate(checker, target).span.start
    return os.stat(target.path).st_ino, Path(target.path).read_bytes().count(b"\n", 0, start)


@pytest.mark.parametrize("engine", [row.id for row in formats.TABLE])
def test_after_any_rename_each_reference_means_the_same(project, engine):
    rng, renamed = random.Random(engine), 0
    meanings = _meanings(project.copy(EXAMPLES / engine))
    for _ in range(40):
        places = [
            (str(path), mention.span.start)
            for path in filter(Path.is_file, sorted(project.root.rglob("*")))
            if (opened := project.checker().open(str(path)))
            for mention in opened[1].mentions(opened[0])
        ]
        project.cursor = rng.choice(places)
        try:
            project.rename(rng.choice(_NAMES) + rng.choice(["", "", "2", "_b"]))
        except rename.Refused:
            continue
        renamed += 1
        assert _meanings(project) == meanings
        assert [each for each in project.findings() if each["severity"] == "error"] == []
    assert renamed


@pytest.mark.parametrize("typed", ['q"', "what?", "aux", "assets/a|b/c"])
def test_no_file_is_given_a_name_that_windows_refuses(project, typed):
    text = 'material:\n  material_type: 2\n  material_texture: "assets/$0a.png"\n'
    project.write({"runtree/a.material": text, "runtree/assets/a.png": ""})
    with pytest.raises(rename.Refused, match="every system"):
        project.rename(typed)


_NEW_FILES = [
    "veduta/assets/materials/new.vmat",
    "veduta/assets/textures/new.vtex",
    f"dyingstar/{LIBRARY}/mat_metal_new/material.json",
    "nacatamalon/new.wgsl",
    "nacatamalon/new.shader",
    "ldk/runtree/new.material",
    "ldk/runtree/new.atlas",
    "ludus/new.luscene.json",
]


def _errors(project, name):
    return [each for each in project.findings(name) if each["severity"] == "error"]


@pytest.mark.parametrize("name", _NEW_FILES)
def test_every_starter_is_free_of_errors(project, name):
    preview = {f"{os.path.dirname(name)}/preview.jpg": ""}
    labels = project.copy(EXAMPLES).write({name: "$0"} | preview).labels()
    assert labels
    for label in labels:
        text = project.write({name: "$0"}).accept(label)
        # A name that is left to fill in is empty.
        left = {each["path"] for each in _errors(project.write({name: text}), name)}
        assert all(re.search(rf'{path.rpartition(".")[2]}"?: ""', text) for path in left), label


@pytest.mark.parametrize("name", ["dissolve.wgsl", "grass.wgsl"])
def test_every_snippet_in_a_shader_is_free_of_errors(project, name):
    lines, tried = (EXAMPLES / "nacatamalon" / name).read_text().split("\n"), 0
    for index, begun in [(3, "// @"), (3, "// @uniform tint: "), (len(lines), "")]:
        marked = "\n".join([*lines[:index], f"{begun}$0", *lines[index:]])
        for label in project.write({name: marked}).labels():
            text = project.write({name: marked}).accept(label)
            text = re.sub(r"(tint: \S+)\n", r"\1 = 0\n", text) if "f32" not in label else text
            assert _errors(project.write({name: text}), name) == [], text
            tried += 1
    assert tried


def test_a_knobs_default_follows_its_type(project):
    shader = "// @shader post\n// @uniform tint: %s\n"
    assert project.write({"a.wgsl": shader % "$0f32 = 1"}).accept("vec3<f32>") == (
        shader % "vec3<f32> = 1, 1, 1"
    )


@pytest.fixture
def orchard(project):
    return project.copy(EXAMPLES / "veduta")


def test_renaming_a_copy_leaves_the_references_with_the_original(orchard):
    os.mkdir("assets/materials/autumn")
    shutil.copy("assets/materials/fence.vmat", "assets/materials/autumn")
    (caveat,) = orchard.move(*(f"assets/materials/autumn/{n}.vmat" for n in ("fence", "gold")))
    assert "were not changed" in caveat
    assert '"fence"' in orchard.read("assets/scenes/main.vscene")


def test_a_file_that_cannot_be_edited_exactly_is_named_and_left(orchard):
    farm = b'{"veduta": "map/1", "terrains": [{"key": "\xe9", "texture": "planks"}]}'
    orchard.write({"assets/maps/farm.vmap": farm})
    (caveat,) = orchard.move("assets/textures/planks.vtex", "assets/textures/wood.vtex")
    assert "farm.vmap (it is not saved as UTF-8)" in caveat
    assert Path("assets/maps/farm.vmap").read_bytes() == farm


def test_references_catch_up_after_a_refused_name(orchard):
    names = [f"assets/materials/{each}.vmat" for each in ("fence", "Stone Wall", "stone_wall")]
    assert orchard.move(*names[:2])
    assert orchard.move(*names[1:]) == []
    assert '"stone_wall"' in orchard.read("assets/scenes/main.vscene")


def test_references_that_another_file_takes_over_are_told_of(orchard):
    fence, bad, canopy, rail = (
        f"assets/materials/{each}.vmat" for each in ("fence", "Bad Name", "canopy", "rail")
    )
    orchard.move(fence, bad)
    assert "will now stand for this file" in orchard.move(canopy, fence)[0]
    assert "were not changed" in orchard.move(bad, rail)[0]


def test_two_files_of_one_move_cannot_take_one_name(orchard):
    renaming, folder = Renaming(), orchard.root / "assets/materials"
    for name in ("fence", "canopy"):
        paths = str(folder / f"{name}.vmat"), str(folder / name / "wall.vmat")
        rename.follow_move(orchard.checker(), *paths, renaming, {})
    assert "also being renamed" in renaming.caveats[0]
    assert [edit.text for edits in renaming.edits.values() for edit in edits] == ["wall"]


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_a_file_with_two_names_is_edited_once(orchard, link):
    link(os.path.abspath("assets/materials/fence.vmat"), "assets/materials/gate.vmat")
    orchard.move("assets/textures/planks.vtex", "assets/textures/oak_boards.vtex")
    assert '"texture": "oak_boards"' in orchard.read("assets/materials/gate.vmat")


def test_a_link_is_not_renamed_from_its_name(orchard):
    os.rename("assets/textures/planks.vtex", "common.txt")
    os.symlink("../../common.txt", "assets/textures/planks.vtex")
    orchard.write({"assets/materials/a.vmat": '{"veduta": "material/1", "texture": "pl$0anks"}'})
    with pytest.raises(rename.Refused, match="is a link"):
        orchard.rename("oak")


def _moved_under_a_buffer(project, name, text, old, new):
    checker, renaming = project.checker(), Renaming()
    checker.workspace.buffers[str(project.root / name)] = text.encode()
    rename.follow_move(checker, str(project.root / old), str(project.root / new), renaming, {})
    assert str(project.root / name) not in renaming.edits
    return renaming.caveats


def test_a_reference_that_a_stale_tab_hides_is_named(orchard):
    move = "assets/textures/planks.vtex", "assets/textures/oak.vtex"
    (caveat,) = _moved_under_a_buffer(orchard, "assets/materials/fence.vmat", "{}", *move)
    assert "fence.vmat (it is different on disk)" in caveat


def test_an_open_latin_1_file_takes_no_name_that_it_cannot_hold(project):
    text = '# pavé\nmaterial:\n  material_type: 2\n  material_texture: "a.png"\n'
    project.write({"runtree/a.material": text.encode("latin-1"), "runtree/a.png": ""})
    move = "runtree/a.png", "runtree/石.png"
    (caveat,) = _moved_under_a_buffer(project, "runtree/a.material", text, *move)
    assert "not saved as UTF-8" in caveat


@pytest.mark.parametrize("member", ['$0"unlit": true', '"tex$0"unlit": true'])
def test_completion_never_eats_the_next_key(project, member):
    assert project.write({"a.vmat": f'{{"veduta": "material/1", {member}}}'}).labels() == []


def test_a_bare_name_keeps_an_images_folder_and_extension(project):
    name = "runtree/assets/materials/cobbles.material"
    text = project.copy(EXAMPLES / "ldk").read(name)
    project.write({name: text.replace("cobbles", "$0cobbles")})
    with pytest.raises(rename.Refused, match=r"no longer end in \.png"):
        project.rename("rock.jpg")
    project.rename("rock")
    assert '"assets/textures/rock.png"' in project.read(name)
    assert project.findings() == []


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("nacatamalon/dissolve.wgsl", "ember", "float"),
        ("nacatamalon/dissolve.wgsl", "ember", "input"),
        ("nacatamalon/grass.wgsl", "wind", "input"),
        ("dyingstar/tools/schema/tags.json", "clean", "Very Oily"),
    ],
)
def test_a_name_that_the_engine_would_refuse_is_refused(project, name, old, new):
    project.write({name: project.copy(EXAMPLES).read(name).replace(old, f"$0{old}", 1)})
    with pytest.raises(rename.Refused):
        project.rename(new)
