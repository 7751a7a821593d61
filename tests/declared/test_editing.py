"""Completion, hover, colours and moves in a declared format."""

import json
from pathlib import Path

import pytest

from matls.features.colours import colours_in
from matls.features.rename import Refused
from matls.formats.base.keyed import KeyedKind
from matls.shapes import Field, Record, Ref, ValuePolicy
from matls.syntax.json import Dialect, Json
from matls.workspace.file_names import FileNames
from tests.declared.samples import declared, record
from tests.support import EXAMPLES

BASE, BRICK = "materials/base.forge", "materials/walls/brick.forge"
STRING = {"type": "string"}


@pytest.fixture
def forge(project):
    return project.copy(EXAMPLES / "forge")


def at(project, name, text):
    return project.write({name: project.read(name).replace(text, "$0" + text, 1)})


def snapshot_of(project):
    return {path: path.read_bytes() for path in project.root.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ('{"shader": "$0"}', ["lit"]),
        ('{"textures": {"normal": "$0"}}', ["brick/red.png", "plaster.png"]),
        ('{"parent": "$0"}', ["brick.forge", "new.forge", "../base.forge"]),
        ('{"tags": ["$0"]}', ["indoor", "outdoor", "stone", "weathered"]),
        ('{"layers": [{$0}]}', ["color", "coverage"]),
        ('{ // A wall.\n "blend": "$0",}', ["opaque", "cutout", "additive"]),
    ],
)
def test_completion(forge, text, labels):
    assert forge.write({"materials/walls/new.forge": text}).labels() == labels


@pytest.mark.parametrize(
    ("schema", "text"),
    [
        ({"patternProperties": {"^x": {"enum": ["a"]}}}, '{"x1": "$0"}'),
        (record(x={"prefixItems": [{}, {"enum": ["a"]}]}), '{"x": [1, "$0"]}'),
        (record(x={"$ref": "#"}, y={"enum": ["a"]}), '{"x": {"x": {"y": "$0"}}}'),
        (record(x={"anyOf": [STRING, record(a={})]}), '{"x": {$0}}'),
        ({"type": "object", "if": {}, "then": record(a={})}, "{$0}"),
    ],
)
def test_completion_reads_the_whole_schema(project, schema, text):
    assert project.write(declared(schema) | {"a.mat": text}).labels() == ["a"]


def test_a_starter_has_what_the_schema_requires(project):
    inner = record(on={"type": "boolean"}) | {"required": ["on"]}
    fields = {"v": {"const": 2}, "mode": {"enum": ["a"]}, "n": {"minimum": 1}, "in": inner}
    project.write(declared(record(**fields) | {"required": list(fields)}) | {"a.mat": "$0"})
    assert json.loads(project.accept("forge file")) == {
        "v": 2,
        "mode": "a",
        "n": 1,
        "in": {"on": False},
    }


def test_hover_definition_and_references(forge):
    assert "starts from" in at(forge, BRICK, "parent").hover()
    assert "Used by 2 files" in at(forge, BRICK, "lit").hover()
    assert forge.definition() == ("shaders/surface/lit.glsl", "")
    assert [name for name, _ in forge.references()] == [BASE, BRICK]


@pytest.mark.parametrize(
    ("value", "picked"),
    [('"#F80"', '"#FF0000"'), ('"aabbccdd"', '"ff000080"'), ("[0, 0.5, 1]", "[1, 0, 0]")],
)
def test_the_picker_keeps_the_notation(project, value, picked):
    schema = record(a={}, b={"format": "color-hex"}, c={})
    text = f'{{"a": {value}, "b": "#000000", "c": "#000000"}}'
    project.write(declared(schema, 'colors = ["a"]') | {"a.mat": text})
    first, _ = colours_in(*project.checker().open(str(project.root / "a.mat")))
    assert first.write((1, 0, 0, 0.5)) == picked


@pytest.mark.parametrize(
    ("old", "new", "file", "text"),
    [
        ("assets/textures/brick/red.png", "assets/textures/red.png", BRICK, '"red.png"'),
        ("assets/textures/brick", "assets/textures/clay", BRICK, '"clay/red.png"'),
        ("shaders/surface/lit.glsl", "shaders/pbr.glsl", BASE, '"pbr"'),
        ("shaders/surface", "shaders/other", BASE, '"lit"'),
        (BASE, "materials/walls/plain.forge", BRICK, '"plain.forge"'),
        (BRICK, "materials/a/b/brick.forge", "materials/a/b/brick.forge", '"../../base.forge"'),
        ("materials/walls", "materials/a/b", "materials/a/b/brick.forge", '"../../base.forge"'),
    ],
)
def test_references_follow_a_move(forge, old, new, file, text):
    assert forge.run("rename", old, new)[0] == 0
    assert text in forge.read(file)
    assert forge.run("--strict")[0] == 0


def test_a_whole_project_moves_with_no_edit(project):
    files = declared({}, a="art/{}", b="./{}") | {
        "art/x.png": "",
        "a.mat": '{"a": "x.png", "b": "./art/x.png"}',
    }
    project.write({f"game/{name}": text for name, text in files.items()})
    assert "0 files edited" in project.run("rename", "game", "games/first")[2]


def test_every_spelling_of_one_file_follows(project):
    schema = record(a=STRING, b=STRING, c=STRING, d={"format": "uri-reference"})
    text = '{"a": "old.png", "b": "old", "c": "./art/old.png", "d": "art/old.png#top"}'
    project.write(declared(schema, a="art/{}", b="**/{}.png", c="./{}") | {"art/old.png": ""})
    at(project.write({"a.mat": text}), "a.mat", "old").rename("a b")
    assert list(json.loads(project.read("a.mat")).values()) == [
        *("a b.png", "a b", "./art/a b.png", "art/a%20b.png#top")
    ]


def test_a_file_under_another_configuration_is_still_followed(forge):
    forge.write({"assets/matlint.toml": ""}).move(
        "assets/textures/plaster.png", "assets/textures/b.png"
    )
    assert '"b.png"' in forge.read(BASE)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("assets/textures/plaster.png", "assets/plaster.png"),
        ("assets/textures", "assets/images"),
        ("shaders/surface/lit.glsl", "shaders/.old/lit.glsl"),
        ("shaders/surface/lit.glsl", "shaders/surface/flat.glsl"),
        ("shaders/flat.glsl", "shaders/lit.glsl"),
        (BASE, "base.forge"),
        (BASE, "../base.forge"),
    ],
)
def test_a_move_that_would_break_a_reference_changes_nothing(forge, old, new):
    before = snapshot_of(forge.write({"shaders/flat.glsl": ""}))
    assert forge.run("rename", old, new)[0] == 1
    assert snapshot_of(forge) == before


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("../base", "../../../base.forge"),
        ("../base", "/base.forge"),
        ("../base", "brick"),
        ("../base", "./brick"),
        ("../base", "../out/base"),
        ("../base", "what?"),
        ("brick/red", "../red.png"),
        ("brick/red", "red.jpg"),
        ("lit", "a/b"),
    ],
)
def test_a_rename_stays_where_it_is_found(forge, tmp_path_factory, name, typed):
    forge.write({"materials/brick.forge": '{"shader": "lit"}'})
    Path("materials/out").symlink_to(tmp_path_factory.mktemp("elsewhere"))
    with pytest.raises(Refused):
        at(forge, BRICK, name).rename(typed)


def test_a_rename_keeps_to_the_fields_pattern(project):
    files = declared(record(a={"pattern": "^tex_"}), a="./{}")
    with pytest.raises(Refused, match="does not allow"):
        project.write(files | {"tex_a.png": "", "a.mat": '{"a": "$0tex_a.png"}'}).rename("b")


def test_a_referrer_with_a_syntax_error_stops_a_move(forge):
    forge.write({"materials/torn.forge": '{"textures" {"albedo: "plaster.png"'})
    status, _, err = forge.run("rename", "assets/textures/plaster.png", "assets/textures/b.png")
    assert (status, "torn.forge" in err) == (1, True)


def test_references_catch_up_with_a_file_that_comes_back(forge):
    assert forge.move("assets/textures/plaster.png", "assets/plaster.png")
    forge.move("assets/plaster.png", "assets/textures/wall.png")
    assert '"wall.png"' in forge.read(BASE)


def test_an_engine_gets_the_namespace_from_one_call(project):
    textures = FileNames(
        "texture", "art/{}.png", lambda _: str(project.root), {".ember": lambda: kind}
    )
    kind = KeyedKind("", Json(Dialect()), Record(Field("map", Ref(textures), "")), ValuePolicy())
    project.write({"art/a/b.png": "", "x/lamp.ember": '{"map": "a/b"}', "y.ember": "{}"})
    image = project.checker().file(str(project.root / "art/a/b.png"))
    assert textures.names_of(image) == [(textures, "a/b")]
    assert textures.names(image) == ["a/b"]
    assert textures.users(image, "a/b") == [str(project.root / "x/lamp.ember")]
    assert textures.describe(image, "a/b", textures.find(image, "a/b")).picture.path == image.path
    assert textures.find(image, "a/B") is None
