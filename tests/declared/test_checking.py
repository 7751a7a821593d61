"""What a declared format's files, schemas and declarations are told."""

import json
import random

import pytest

from tests.declared.samples import CONFIG, SCHEMA, declared, places, record
from tests.git import commit, git
from tests.support import EXAMPLES, damage

STRING, NUMBER = {"type": "string"}, {"type": "number"}
DRAFT_4 = {"$schema": "http://json-schema.org/draft-04/schema"}
SHAPES = [record(kind={"const": "box"}, size=NUMBER), record(kind={"const": "ball"})]


def test_the_example_is_clean(project):
    assert project.copy(EXAMPLES / "forge").run("--strict")[0] == 0


@pytest.mark.parametrize(
    ("schema", "text", "code", "marked", "says"),
    [
        (
            record(tint=STRING) | {"required": ["tint"]},
            '{"tnit": ""}',
            "unknown-field",
            '"tnit"',
            'mean "tint"',
        ),
        (record(a={"type": "string", "enum": ["x"]}), '{"a": 5}', "wrong-type", "5", "a string"),
        (record(a={"anyOf": [STRING, NUMBER]}), '{"a": []}', "wrong-type", "[]", "or a number"),
        (
            record(a={"oneOf": SHAPES}),
            '{"a": {"kind": "box", "size": "x"}}',
            "wrong-type",
            '"x"',
            "size",
        ),
        (
            DRAFT_4 | record(a={"minimum": 0, "exclusiveMinimum": True}),
            '{"a": 0}',
            "out-of-range",
            "0",
            "above 0",
        ),
        (
            {"allOf": [{"properties": {"tint": {}}}], "unevaluatedProperties": False},
            '{"tnt": 1}',
            "unknown-field",
            '"tnt"',
            "tint",
        ),
        (
            record(a={"prefixItems": [STRING], "items": False}),
            '{"a": ["", 7]}',
            "field-not-allowed",
            "7",
            "allow",
        ),
        (
            record(a={"maximum": 1}),
            '{"a": 1e999,\n"a": 1e999}',
            "out-of-range",
            "1e999",
            "at most 1",
        ),
        (
            {"$schema": "http://json-schema.org/draft-07/schema#", "dependencies": {"a": ["b"]}},
            '{"a": 1}',
            "missing-field",
            "{",
            'must come with "a"',
        ),
        (
            record(a={"pattern": r"^(a|aa)+\1$"}),
            f'{{"a": "{"a" * 60}b"}}',
            "not-checked",
            f'"{"a" * 60}b"',
            "too long",
        ),
    ],
)
def test_one_mistake_is_one_error(project, schema, text, code, marked, says):
    project.write(declared(schema) | {"a.mat": text})
    (finding,) = [each for each in project.findings() if each["severity"] == "error"]
    assert (code, marked) in project.marked()
    assert (finding["code"], finding["format"]) == (code, "forge")
    assert says in finding["message"]


def test_forms_nested_too_deeply_to_explain_do_not_pass(project):
    schema = {"anyOf": [STRING, {"type": "array", "items": {"$ref": "#"}}]}
    project.write(declared(schema) | {"a.mat": "[" * 250 + "1" + "]" * 250})
    assert project.codes() in (["not-checked"], ["wrong-type"])


def test_format_is_an_annotation(project):
    schema = DRAFT_4 | record(a={"format": "email"})
    assert project.write(declared(schema) | {"a.mat": '{"a": "x"}'}).codes() == []


def test_a_listed_file_is_no_engines(project):
    files = declared(record()) | {"a.vmat": '{"veduta": "material/1"}'}
    project.write(files | {"matlint.toml": CONFIG.replace(".mat", ".vmat")})
    assert [each["format"] for each in project.findings()] == ["forge"]


def test_a_wide_pattern_leaves_out_the_schemas(project):
    files = declared({"$ref": "part.json"}) | {"tools/part.json": json.dumps(record())}
    project.write(files | {"matlint.toml": CONFIG.replace("*.mat", "*"), "a.json": "{}"})
    assert "Checked 1 file: no" in project.run()[2]


def test_a_pattern_that_fits_nothing_does_not_pass(project):
    assert project.write(declared(record())).run()[0] == 2


def test_a_skipped_json_file_is_told_how_to_be_declared(project):
    assert "[schemas.NAME]" in project.write({"a.json": '{"b": 1}'}).run("a.json")[2]


def test_a_web_id_still_means_the_file_beside_it(project):
    schema = {"$id": "https://example.invalid/s.json"} | record(
        a={"$ref": "my%20%C3%A9.json#/$defs/a"}
    )
    parts = {"tools/my é.json": '{"$defs": {"a": {"enum": ["x"]}}}', "a.mat": '{"a": "y"}'}
    assert project.write(declared(schema) | parts).codes() == ["unknown-value"]


@pytest.mark.parametrize(
    ("schema", "file", "marked", "says"),
    [
        ('{"type": "object" "title": ""}', SCHEMA, '"title"', "comma"),
        ("[]", SCHEMA, "[]", "an object"),
        ({"$ref": "#"}, SCHEMA, '"#"', "circle"),
        ({"$ref": "loop.json"}, "tools/loop.json", '"schema.json"', "circle"),
        (
            {"$ref": "#/$defs/lyer", "$defs": {"layer": {}}},
            SCHEMA,
            '"#/$defs/lyer"',
            'mean "layer"',
        ),
        ({"allOf": [{"$ref": "gone.json"}] * 2}, SCHEMA, '"gone.json"', "not there"),
        (
            {"$ref": "https://example.invalid/a"},
            SCHEMA,
            '"https://example.invalid/a"',
            "never fetched",
        ),
        ({"$ref": "bad.json"}, "tools/bad.json", '"strng"', 'mean "string"'),
        ({"pattern": "("}, SCHEMA, '"("', "regular expression"),
        ({"items": [{}]}, SCHEMA, "[{}]", "older draft"),
        ({"$schema": "urn:mine"}, SCHEMA, '"urn:mine"', "unknown draft"),
    ],
)
def test_a_faulty_schema_is_one_error_at_its_place(project, schema, file, marked, says):
    parts = {"tools/loop.json": '{"$ref": "schema.json"}', "tools/bad.json": '{"type": "strng"}'}
    project.write(declared(schema) | parts | {"a.mat": "{}", "b.mat": "{}"})
    for arguments in ([], ["a.mat"], [file], ["--exclude", "tools"]):
        assert places(project, *arguments) == [(file, "bad-schema", marked)]
    assert says in project.findings()[0]["message"]


def test_a_missing_schema_is_told_in_the_configuration(project):
    project.write({"matlint.toml": CONFIG, "a.mat": "{}"})
    assert places(project) == [("matlint.toml", "bad-declaration", "schema.json")]


def test_so_is_the_fault_of_a_schema_outside_its_folder(project):
    config = CONFIG.replace("tools/", "../")
    project.write({"game/matlint.toml": config, "game/a.mat": "{}", "schema.json": '{"type": 1}'})
    assert places(project) == [("game/matlint.toml", "bad-declaration", "schema")]


@pytest.mark.parametrize(
    ("field", "says"),
    [
        ("map.*", 'mean "maps"'),
        ("maps", 'mean "maps.*"'),
        ("rows.a", '"[]"'),
        ("rows[].a", "a string"),
    ],
)
def test_a_reference_must_name_a_string_field(project, field, says):
    schema = record(maps={"additionalProperties": STRING}, rows={"items": record(a=NUMBER)})
    project.write(declared(schema, **{field: "./{}"}) | {"a.mat": "{}"})
    assert places(project) == [("matlint.toml", "bad-declaration", field)]
    assert says in project.findings()[0]["message"]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("colours = []", 'mean "colors"'),
        ('colors = ["a..b"]', "is no field"),
        ('references = { a = "textures" }', "{} once"),
        ('references = { a = "/textures/{}" }', "relative"),
        ('references = { a = "*/{}" }', "**/"),
        ("allow-comments = 1", "true or false"),
    ],
)
def test_a_faulty_declaration_stops_the_run_at_its_line(project, line, says):
    status, _, err = project.write({"matlint.toml": CONFIG + line}).run()
    assert (status, "matlint.toml:4:" in err, says in err) == (2, True, True), err


@pytest.mark.parametrize(
    ("template", "value", "meant"),
    [
        ("art/{}", "stone/Old.png", "stone/old.png"),
        ("art/{}", "../art/stone/old.png", "stone/old.png"),
        ("art/**/{}.png", "olt", "old"),
        ("./{}", "old.png", "../art/stone/old.png"),
        ("./{}", "..\\art\\stone\\old.png", "../art/stone/old.png"),
    ],
)
def test_a_missing_file_is_a_warning_with_a_fix(project, template, value, meant):
    files = {"art/stone/old.png": "", "walls/a.mat": json.dumps({"map": value})}
    project.write(declared(record(map=STRING), map=template) | files)
    assert (project.codes(), project.run()[0]) == (["missing-file"], 0)
    fixed = project.fixed("walls/a.mat", unsafe=True)
    assert fixed == json.dumps({"map": meant})
    assert project.write({"walls/a.mat": fixed}).codes() == []


def test_a_uri_reference_needs_no_declaration_at_any_depth(project):
    schema = record(map={"format": "uri-reference"}, layers={"items": {"$ref": "#"}})
    layers = [{"map": each} for each in ("https://example.invalid/a", "a%20b.png#top", "gone.png")]
    text = json.dumps({"layers": [{"layers": layers}]})
    project.write(declared(schema) | {"a b.png": "", "a.mat": text})
    assert project.marked() == [("missing-file", '"gone.png"')]


COMMENTED = '// Brick.\n{\n  "a": 1, // Rough.\n  /* Two. */ "b": [1, 2,],\n} // End.\n'


def test_comments_are_refused_unless_allowed(project):
    assert "json-comment" in project.write(declared({}) | {"a.mat": COMMENTED}).codes()
    assert project.write(declared({}, "allow-comments = true")).codes() == []
    assert project.write({"a.mat": "{} /* open"}).codes() == ["invalid-json"]


def test_formatting_keeps_comments(project):
    project.write(declared({}, "allow-comments = true") | {"a.mat": COMMENTED.replace(": ", ":")})
    assert project.run("format")[0] == 0
    assert project.read("a.mat").replace(", ]", ",]") == COMMENTED


@pytest.mark.parametrize(
    "text",
    [
        '{"z": 1,}',
        '{"a": 1, // c,\n"z": 1}',
        '{"z": 1 /* c */, "a": 1}',
        '{"a": 1, // c\n"z": 1,\n}',
    ],
)
def test_a_removal_keeps_comments_and_commas_right(project, text):
    project.write(declared(record(a={}), "allow-comments = true") | {"a.mat": text})
    fixed = project.fixed("a.mat", unsafe=True)
    assert (project.write({"a.mat": fixed}).codes(), fixed.count("/")) == ([], text.count("/"))


def test_the_baseline_accepts_its_findings(project):
    project.write(declared(record()) | {"a.mat": '{"z": 1}'}).run("--write-baseline")
    assert project.run()[0] == 0


@pytest.mark.parametrize("option", [["--changed-since", "HEAD"], ["--pre-commit"]])
@pytest.mark.parametrize(
    ("changed", "text", "code"),
    [
        ("tools/tags.json", '{"enum": ["indoor", "outdoor"]}', "unknown-value"),
        ("tools/tags.json", None, "bad-schema"),
        ("assets/textures/brick/red.png", None, "missing-file"),
        ("shaders/surface/lit.glsl", None, "missing-file"),
        ("materials/base.forge", None, "missing-file"),
    ],
)
def test_a_change_reaches_the_files_that_depend_on_it(project, option, changed, text, code):
    project.copy(EXAMPLES / "forge")
    git("init")
    commit()
    project.write({changed: text}) if text else (project.root / changed).unlink()
    passed = [changed] if text and option == ["--pre-commit"] else []
    assert set(project.codes(*option, *passed)) == {code}


@pytest.mark.parametrize("name", ["matlint.toml", "tools/material.schema.json", "tools/tags.json"])
def test_no_damage_to_a_definition_makes_us_fail(project, name):
    data, rng = project.copy(EXAMPLES / "forge").read(name).encode(), random.Random(name)
    brick = "materials/walls/brick.forge"
    text = project.read(brick).encode()
    for _ in range(120):
        damaged = damage(rng, data)
        project.write({name: damaged})
        project.exercise(name, damaged)
        project.exercise(brick, b"", [0])
        project.exercise(brick, text, [rng.randint(0, len(text)) for _ in range(2)])


@pytest.mark.parametrize("key", ["", "7", "007", "+7", "a/b~"])
@pytest.mark.parametrize("is_last", [False, True])
def test_a_fault_is_placed_below_any_key(project, key, is_last):
    schema = {"additionalProperties": {"additionalProperties": STRING}}
    value = {"x": {"07": "a", key: 123}} if is_last else {"07": {"x": "a"}, key: {"x": 123}}
    project.write(declared(schema) | {"a.mat": json.dumps(value)})
    assert places(project) == [("a.mat", "wrong-type", "123")]
