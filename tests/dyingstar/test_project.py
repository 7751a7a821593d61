"""Which files are checked, and against whose schema and vocabulary."""

import json
import re
import signal
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matls.check.checker import Checker
from matls.config import Config
from matls.formats.dyingstar import python_patterns
from matls.formats.dyingstar.examples import (
    FOLDER,
    MEMBERS,
    SCHEMA_PATH,
    TAGS_PATH,
    colour,
    mapped,
    material,
    named,
)
from matls.formats.dyingstar.locations import LIBRARY
from matls.workspace import Workspace
from tests.dyingstar.samples import MANIFEST, only, ramp, tex
from tests.support import EXAMPLES, REPOSITORY


def schema(**keywords):
    return {SCHEMA_PATH: json.dumps(keywords)}


def test_the_example_project_is_clean(project):
    status, out, err = project.run("--strict", str(REPOSITORY / "examples" / "dyingstar"))
    assert (status, out) == (0, "")
    assert "Checked 4 files" in err


def test_clutter_is_passed_over_and_hidden_folders_are_not(project):
    clutter = [f"{LIBRARY}/rocks.json", f"{LIBRARY}/decals/a.tres", f"{FOLDER}/other.tres"]
    clutter += ["ui/tags.json", "ui/material.json", "ui/icon.png.import", "ui/my_material.json"]
    project.write(material() | dict.fromkeys(clutter, "{") | material(f"{LIBRARY}/.old"))
    assert [(each["file"], each["code"]) for each in project.findings()] == [
        (f"{LIBRARY}/.old/material.json", "id-mismatch")
    ]


def test_a_linked_material_folder_is_checked(project):
    project.write(material() | material(".store/mat_metal_b", id="mat_metal_b", roughness=2))
    (project.root / LIBRARY / "mat_metal_b").symlink_to(project.root / ".store/mat_metal_b")
    assert only(project)["file"] == f"{LIBRARY}/mat_metal_b/material.json"


def test_only_a_named_folder_misses_its_manifest(project):
    project.write(material() | {f"{LIBRARY}/decals/a.png": ""})
    assert project.codes() == project.codes(LIBRARY) == project.codes(FOLDER) == []
    assert project.codes(f"{LIBRARY}/decals") == ["manifest-missing"]


def test_a_manifest_outside_any_library_is_checked_with_the_nearest_rules(project):
    project.write(material("work/mat_metal_plate", tags=["metal", "shiny"]))
    assert project.codes() == ["unknown-tag"]
    assert (
        project.write({TAGS_PATH: '{"categories": {"family": ["metal", "shiny"]}}'}).codes() == []
    )
    assert project.write({TAGS_PATH: "["}).codes("work") == ["invalid-json"]


@pytest.mark.parametrize("name", [tex("albedo"), f"{FOLDER}/preview.jpg", TAGS_PATH, SCHEMA_PATH])
def test_naming_what_a_manifest_uses_checks_it(project, name):
    rules = schema() | {TAGS_PATH: '{"categories": {"family": ["metal"]}}'}
    project.write(mapped(albedo=colour(18)) | rules)
    assert only(project, name)["file"] == MANIFEST


def test_the_projects_rules_replace_the_defaults(project):
    project.write(named("mat_slime_green", tags=["slime"], author=None, mood="calm"))
    project.write({TAGS_PATH: '{"categories": {"family": ["slime"]}}'} | schema(required=["id"]))
    assert project.codes() == []
    assert project.write(schema(required=["id", "maker"])).codes() == ["missing-field"]


BROKEN = [
    (TAGS_PATH, '["metal"]'),
    (TAGS_PATH, '{"categories": ["metal"]}'),
    (TAGS_PATH, '{"categories": {"family": "metal"}}'),
    (TAGS_PATH, '{"categories": {"family": [["metal"]]}}'),
    (TAGS_PATH, "{,}"),
    (TAGS_PATH, None),
    (SCHEMA_PATH, ""),
    (SCHEMA_PATH, "[]"),
    (SCHEMA_PATH, '{"$ref": "#"}'),
    (SCHEMA_PATH, '{"$ref": "#/$defs/gone"}'),
    (SCHEMA_PATH, '{"properties": {"id": {"type": "string", "not": {"$ref": "#/properties/id"}}}}'),
    (SCHEMA_PATH, '{"properties": {"id": {"pattern": "("}}}'),
]


@pytest.mark.parametrize(("path", "text"), BROKEN)
def test_a_broken_rule_file_is_one_error_whatever_is_named(project, path, text):
    project.write(material() | named("mat_metal_other") | {path: text})
    for target in (".", "assets", FOLDER, MANIFEST):
        assert [(each["file"], each["severity"]) for each in project.findings(target)] == [
            (path, "error")
        ]
    assert project.run("--exclude", "tools/**")[0] == 1


def test_other_rules_still_run_beside_a_broken_file(project):
    project.write(material(id="mat_metal", tags=["x"]) | {TAGS_PATH: '{"family": []}'})
    assert project.codes() == ["missing-family", "id-mismatch", "bad-vocabulary"]
    assert '{"categories": {"family": [' in project.findings()[-1]["message"]


@pytest.mark.parametrize(
    ("rule", "value", "codes"),
    [
        ({"pattern": "^a$"}, '"a\\n"', []),
        ({"pattern": r"^(?P<x>\w)\Z"}, '"é"', []),
        ({"pattern": "^(a+)+$"}, f'"{"a" * 60}b"', ["bad-spelling"]),
        ({"maxLength": 1}, '"\\ud800"', []),
        ({"not": {"type": "number", "minimum": 2, "maximum": 1}}, "NaN", ["schema-condition"]),
        ({"type": "null"}, "NaN", ["wrong-type"]),
        ({"type": "integer"}, "Infinity", ["wrong-type"]),
        ({"maximum": 1e308}, "1e999", ["out-of-range"]),
        ({"required": True, "minLength": 2}, '"a"', ["wrong-length", "bad-schema"]),
    ],
)
def test_the_verdicts_are_those_of_pythons_library(project, rule, value, codes):
    project.write(material(extra="?") | schema(properties={"extra": rule}))
    assert project.write({MANIFEST: project.read(MANIFEST).replace('"?"', value)}).codes() == codes


WORDS_AND_SPACES = {"pattern": r"^(\w+\s?)+$"}
ENDLESS = "é" * 60 + "!"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(python_patterns, "DEADLINE", 0.5)
    monkeypatch.setattr(python_patterns, "_failed", set())
    python_patterns.search.cache_clear()


@pytest.mark.parametrize(
    ("rule", "value", "path"),
    [
        ({"items": WORDS_AND_SPACES}, [ENDLESS, ENDLESS + "?"], "extra[0]"),
        ({"not": WORDS_AND_SPACES}, ENDLESS, "extra"),
        ({"pattern": "^(?=a)(a+)+$"}, "a" * 60 + "b", "extra"),
        ({"properties": {"b": WORDS_AND_SPACES}}, {"a": ENDLESS, "b": ENDLESS}, "extra.b"),
        ({"propertyNames": WORDS_AND_SPACES}, {ENDLESS: 1}, "éé"),
    ],
)
def test_a_pattern_that_runs_away_is_one_finding(project, impatient, rule, value, path):
    finding = only(project.write(material(extra=value) | schema(properties={"extra": rule})))
    assert finding["code"] == "not-checked"
    assert path in finding["path"]
    assert "took more than 0.5 s on this; make the pattern simpler" in finding["message"]


def test_a_pattern_that_ran_away_is_not_waited_for_again(impatient):
    answers = [python_patterns.search(r"^(\w+)+$", ENDLESS + each) for each in "ab"]
    assert [each.reason for each in answers] == ["took more than 0.5 s", "took more than 0.05 s"]


def test_an_interrupt_during_a_match_is_not_taken_for_its_verdict(project, monkeypatch, request):
    # A job in the background starts with the signal ignored.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))
    monkeypatch.setattr(
        python_patterns, "search", lambda *_: not signal.raise_signal(signal.SIGINT)
    )
    project.write(material(extra="é") | schema(properties={"extra": {"not": WORDS_AND_SPACES}}))
    with pytest.raises(KeyboardInterrupt):
        Checker(Workspace(), Config()).check_path(str(project.root / MANIFEST))


@pytest.mark.parametrize("pattern", [r"^\w+$", r"^[\w/ ]+$", r"^[^\W\d]+$", r"\D\d", r"\\w|\W"])
@pytest.mark.parametrize("key", ["été", "e\u0301", "a٣", "é/ é", "\\w", "?"])
def test_keys_match_as_in_python(project, pattern, key):
    pointer = "#/properties/extra/patternProperties/" + quote(pattern.replace("/", "~1"))
    rule = {"patternProperties": {pattern: {"maximum": 1}}, "additionalProperties": False}
    project.write(material(extra={key: 2}))
    project.write(schema(properties={"extra": rule, "other": {"$ref": pointer}}))
    finding = only(project)
    assert finding["code"] == ("out-of-range" if re.search(pattern, key) else "unknown-field")
    assert "p{" not in finding["message"]


def test_a_flaw_that_no_manifest_meets_is_a_warning(project):
    project.write(material() | schema(properties={"notes": {"type": "text"}}))
    assert project.marked() == [("bad-schema", '"text"')]
    assert project.run()[0] == 0
    assert only(project.write(material(notes="Hello")))["severity"] == "error"


@pytest.mark.parametrize("keyword", ["$ref", "$dynamicRef"])
def test_a_reference_is_never_fetched(project, keyword):
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/part.json"
        finding = only(project.write(material() | schema(**{keyword: address, "$schema": address})))
        server.shutdown()
    assert (finding["file"], finding["severity"], requests) == (SCHEMA_PATH, "error", [])
    assert "never fetched" in finding["message"]


@pytest.mark.parametrize(
    ("keywords", "marked", "says"),
    [
        ({"properties": {"author": False}}, '"author"', "does not allow"),
        ({"propertyNames": {"maxLength": 14}}, '"physical_size_m"', "at most 14"),
        ({"dependentRequired": {"id": ["notes"]}}, "{", 'must come with "id"'),
        ({"not": {"required": ["id", "tags"]}}, "{", '"id" and "tags" together'),
        ({"properties": {"tags": {"contains": {"const": "x"}}}}, '["metal"]', 'must hold "x"'),
        (
            {"properties": {"author": {"pattern": r"\S+@\S+", "description": "An address."}}},
            '"Example"',
            "schema gives (An address)",
        ),
        (
            {"properties": {"author": {"anyOf": [{"const": "Us"}, {"const": "Them"}]}}},
            '"Example"',
            '"Us" or "Them"',
        ),
    ],
)
def test_any_keyword_is_put_into_words(project, keywords, marked, says):
    project.write(material() | schema(**keywords))
    assert [text for _, text in project.marked()] == [marked]
    assert says in only(project)["message"]


def test_keys_required_here_and_through_a_reference_are_all_told(project):
    parts = {"$ref": "#/$defs/more", "$defs": {"more": {"required": ["a"]}}, "required": ["b"]}
    assert project.write(material() | schema(**parts)).codes() == ["missing-field"] * 2


VOCABULARY = """type properties required additionalProperties patternProperties propertyNames items
enum const prefixItems contains minContains minItems maxLength minProperties uniqueItems pattern
minimum multipleOf oneOf anyOf allOf not if then dependentRequired unevaluatedProperties description
default $ref $id id tags maps delivery object array string integer # #/properties/id"""
WORDS = st.sampled_from(VOCABULARY.split())
VALUES = st.recursive(
    WORDS | st.booleans() | st.none() | st.sampled_from([0, 1, 2.5]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=8,
)


@given(st.dictionaries(WORDS, VALUES, max_size=3), st.sampled_from([None, *MEMBERS]), VALUES)
def test_no_schema_or_value_makes_us_fail(project, keywords, key, value):
    keywords = {"properties": {key: keywords}} if key else keywords
    project.write(material() | {SCHEMA_PATH: json.dumps(keywords)})
    assert "internal-error" not in project.codes()
    text = json.dumps(MEMBERS | {key or "alpha": value}).encode()
    project.exercise(MANIFEST, text, [2, 10, len(text) - 3])
    (project.root / SCHEMA_PATH).unlink()
    project.exercise(MANIFEST, text, range(0, len(text), 37))


def test_it_works_with_no_home_folder(project, monkeypatch):
    pwd = pytest.importorskip("pwd")
    for name in ("MATLINT_CACHE_DIR", "HOME", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)
    assert project.write(mapped(albedo=colour())).findings() == []
    assert not (project.root / "~").exists()


def test_a_size_finding_marks_the_faulty_map(project):
    project.write(mapped(albedo=colour(), roughness=ramp("L", (18, 18))))
    assert {text for _, text in project.marked()} == {'"tex_metal_plate_roughness.png"'}


def test_a_missing_map_does_not_make_its_resource_stale(project):
    project.copy(EXAMPLES / "dyingstar")
    name = MANIFEST.replace("metal_plate", "plastic_orange")
    maps = '"maps": {"normal": "tex_plastic_orange_normal.png"}'
    assert project.write({name: project.read(name).replace('"maps": {}', maps)}).codes() == [
        "map-missing"
    ]
