"""No baseline, choice of rules or run on changes lets a new fault pass."""

import os
import shutil
from pathlib import Path

import pytest

from matls.formats.veduta.examples import manifest, vmat, vtex
from tests.declared.samples import SCHEMA, declared, record
from tests.git import commit, git
from tests.support import EXAMPLES

NUMBER = record(a={"type": "number"})


def repository(project, files=None):
    git("init", "-b", "main")
    project.write(files or {})
    commit()
    return project


def places(project, *arguments):
    found = project.findings("--allow-empty", *arguments)
    return sorted((each["file"], each["line"], each["code"]) for each in found)


@pytest.mark.parametrize("example", ["veduta", "dyingstar", "nacatamalon", "ldk", "forge"])
def test_a_run_on_changes_finds_all_that_deleting_any_file_brings(project, example):
    repository(project.copy(EXAMPLES / example))
    faulty = 0
    for name in git("ls-files").stdout.splitlines():
        shutil.move(name, "../aside")
        whole = places(project)
        assert places(project, "--changed-since", "main") == whole, name
        faulty += bool(whole)
        shutil.move("../aside", name)
    assert faulty


@pytest.mark.parametrize("schema", [record(a={"type": "float"}), None])
def test_a_faulty_schema_is_always_shown(project, schema):
    repository(project, declared(schema or NUMBER) | {"a.mat": "{}"})
    if schema is None:
        os.remove(SCHEMA)
        commit()
    assert project.run("--write-baseline")[0] == 1
    commit()
    assert project.write({"notes.txt": ""}).run("--changed-since", "main")[0] == 0
    project.write({"b.mat": '{"b": 1}'})
    for arguments in ([], ["--changed-since", "main"], ["--select", "unknown-field"]):
        assert project.codes(*arguments) == ["bad-schema" if schema else "bad-declaration"]


def test_a_schema_outside_the_configurations_folder_is_followed(project):
    config = '[schemas.a]\nfiles = ["*.mat"]\nschema = "../s.json"\nreferences.b = "../art/{}"\n'
    files = {"game/matlint.toml": config, "game/a.mat": '{"a": 1, "b": "x.png"}', "art/x.png": ""}
    repository(
        project, files | {"s.json": '{"$ref": "t.json"}', "t.json": '{"properties": {"b": {}}}'}
    )
    project.write({"t.json": '{"properties": {"a": {"maximum": 0}, "b": {}}}'})
    assert project.codes("--changed-since", "main") == ["out-of-range"]
    git("checkout", "t.json")
    os.remove("art/x.png")
    assert project.codes("--changed-since", "main") == ["missing-file"]


def test_a_declaration_that_lists_no_file_is_told(project):
    files = declared(NUMBER) | {"a.mat": "{}"}
    files["matlint.toml"] += '[schemas.two]\nfiles = ["*.nope"]\nschema = "tools/nope.json"\n'
    status, out, err = project.write(files).run()
    assert (status, 'schema "tools/nope.json"' in out, "[schemas.two]" in err) == (1, True, True)


FORMS = {"oneOf": [record(v={"type": "number"}, w={"type": "number"}), {"type": "string"}]}


@pytest.mark.parametrize(
    ("files", "name", "old", "new"),
    [
        (declared({"required": ["a", "b"]}), "a.mat", '{"a": 1}', '{"b": 1}'),
        (declared(FORMS), "a.mat", '{"v": "x"}', '{"v": "x", "w": "x"}'),
        ({}, "a.vmat", '{"veduta": "material/2"}', '{"veduta": "material/2", "unlit": 1}'),
    ],
)
def test_an_accepted_fault_hides_no_other(project, files, name, old, new):
    assert project.write(files | {name: old}).run("--write-baseline")[0] == 0
    assert project.write({name: old.replace(" ", "\n  ")}).run()[0] == 0
    assert project.write({name: new}).run()[0] == 1


def test_an_accepted_fault_outlasts_a_new_item_before_it(project):
    good, bad = (f'{{"type": "solid", "color": "{each}"}}' for each in ("#ffffff", "red"))
    project.write(vtex(layers=bad)).run("--write-baseline")
    assert project.write(vtex(layers=f"{good}, {bad}")).run()[0] == 0
    assert project.write(vtex(layers=f"{bad}, {bad}")).run()[0] == 1


def test_a_baseline_in_a_subfolder_takes_over_from_the_one_above(project, monkeypatch):
    project.write(manifest() | vmat('"unlit": 1', "a") | vmat('"unlit": 1', "b"))
    project.run("--write-baseline")
    monkeypatch.chdir("assets/materials")
    project.run("--write-baseline", "a.vmat")
    monkeypatch.chdir(project.root)
    status, _, err = project.run()
    assert (status, "mended" in err) == (0, False)


@pytest.mark.parametrize(("ref", "advice"), [("HEAD~1", "--deepen"), (" ", "is empty")])
def test_what_cannot_be_fetched_by_name_has_other_advice(project, ref, advice):
    status, _, err = repository(project, vmat()).run("--changed-since", ref)
    assert (status, advice in err) == (2, True)


def test_a_rename_says_what_it_would_do_to_a_declaration(project):
    project.write(declared(record(a={"format": "uri-reference"})) | {"a.mat": '{"a": "x.png"}'})
    project.write({"x.png": "", "b.mat": "{}"})
    status, _, err = project.run("rename", SCHEMA, "s.json")
    assert (status, "part of the schema" in err) == (1, True)
    status, _, err = project.run("rename", "b.mat", "b.txt")
    assert (status, "is not checked" in err) == (0, True)
    status, _, err = project.write({SCHEMA: "{x"}).run("rename", "x.png", "y.png")
    assert (status, "until its schema is mended" in err, Path("x.png").exists()) == (1, True, True)


def test_a_closed_object_with_no_properties_blames_the_key(project):
    schema = record(o={"additionalProperties": False})
    project.write(declared(schema) | {"a.mat": '{"o": {"a": 1}}'})
    assert project.marked() == [("unknown-field", '"a"')]
