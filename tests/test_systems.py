"""A project gets the same verdict on Windows, macOS and Linux, however its paths are typed."""

import json
import os
import runpy
import subprocess
import sys
import sysconfig
from unicodedata import normalize
from unittest.mock import Mock

import pytest

from benchmarks.lsp_client import CAPABILITIES, Client
from matls.formats.veduta.examples import vmat, vtex
from matls.images import png
from matls.workspace import writing
from tests.support import EXAMPLES, REPOSITORY

BAD = vmat('"unlit": 1')
SERVER = [sys.executable, "-m", "matls.server"]


@pytest.fixture
def ignores_case(project):
    if not os.path.exists(str(project.root).swapcase()):
        pytest.skip("this disk minds letter case")


def _image_users(name):
    layer = json.dumps({"type": "image", "path": f"textures/{name}"})
    material = f'material:\n  material_type: 2\n  material_texture: "{name}"\n'
    return vtex(layers=layer) | {"runtree/a.material": material}


def test_an_image_in_another_letter_case_is_missing(project):
    project.write(_image_users("Bark.png"))
    project.write(dict.fromkeys(["assets/textures/bark.png", "runtree/bark.png"], png.sample()))
    assert project.codes() == ["missing-image", "path-case"]


def test_accents_stored_another_way_are_named_as_the_cause(project):
    stored = normalize("NFD", "pavé.png")
    project.write(_image_users("pavé.png"))
    project.write(dict.fromkeys([f"assets/textures/{stored}", f"runtree/{stored}"], png.sample()))
    assert ["accents are stored" in each["message"] for each in project.findings()] == [True, True]
    assert project.run("--fix", "--unsafe-fixes", "--strict")[0] == 0


@pytest.mark.usefixtures("ignores_case")
def test_a_path_may_be_typed_in_any_letter_case(project, monkeypatch):
    project.copy(EXAMPLES / "dyingstar").write(BAD)
    library = "ASSETS/_Universe/_shared/materials"
    assert project.findings(f"{library}/MAT_plastic_orange") == []
    assert [each["file"] for each in project.findings("Assets")] == list(BAD)
    assert project.findings("Assets", "--exclude", "assets/materials") == []
    monkeypatch.chdir(str(project.root).swapcase())
    assert [each["file"] for each in project.findings(str(project.root).lower())] == list(BAD)


@pytest.mark.parametrize("absolute", [False, True])
def test_an_exclude_takes_the_systems_own_separator(project, absolute):
    folder = os.path.join(project.root if absolute else "", "assets", "materials")
    assert project.write(BAD).findings("--exclude", folder) == []


def test_wildcards_that_the_shell_left_are_expanded(project):
    project.write(BAD | {"assets/[old]/a.vmat": "{}"})
    assert project.codes(os.path.join("assets", "materials", "*.vmat")) == ["wrong-type"]
    assert project.codes(os.path.join("assets", "[old]", "?.vmat")) == ["bad-header"]
    assert project.run("*.nothing")[0] == 2
    project.write({"a.vmat": '{"veduta": "material/1"}'})
    assert project.run("preview", "*.vmat", "-o", "a.png")[0] == 0
    assert "2 files match" in project.run("preview", os.path.join("assets", "*", "*.vmat"))[2]


@pytest.mark.parametrize("format", ["github", *["concise"] * (os.name == "nt")])
def test_a_pipe_gets_utf_8(project, format):
    project.write({"木é/a.vmat": "{}"})
    command = [sys.executable, "-m", "matls.cli", "--output-format", format]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(command, capture_output=True, check=False, env=environment)
    assert "木é/a.vmat" in done.stdout.decode()


def test_an_old_windows_console_is_coloured_by_rich_itself(project, monkeypatch):
    from rich import console

    monkeypatch.setattr(console, "detect_legacy_windows", lambda: True)
    monkeypatch.setattr("matls.cli.console.is_terminal", lambda stream: True)
    monkeypatch.delattr(console.Console, "capture")
    status, out, _ = project.write(BAD).run()
    assert (status, "wrong-type" in out) == (1, True)


def test_fixing_in_a_folder_that_takes_no_new_file_says_so(project, monkeypatch):
    def refuse(*arguments, **options):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(writing, "open", refuse, raising=False)
    status, _, err = project.write({"a.vmat": "{}"}).run("--fix")
    assert (status, "did not fix a.vmat: Access is denied" in err) == (1, True)


def test_unopened_files_are_published_as_the_client_spells_their_folder(project):
    project.write(BAD)
    spelt = project.root.as_uri().replace("project", "pr%6Fject").replace("C:", "c%3A")
    with Client(SERVER) as client:
        client.ask("initialize", {"rootUri": spelt, "capabilities": {}})
        client.receive(lambda message: "diagnostics" in message.get("params", {}))
        assert list(client.diagnostics) == [f"{spelt}/{name}" for name in BAD]


def test_the_editor_is_asked_to_report_changes_too(project):
    watching = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}
    with Client(SERVER) as client:
        client.initialize(project.root, CAPABILITIES | watching)
        client.ask("workspace/symbol", {"query": ""})
        assert "client/registerCapability" in client.requests


def test_the_server_leaves_standard_input_to_the_libraries():
    code = (
        "import os; from matls.server.loop import _take_input;"
        " ours = _take_input(); print(os.read(0, 9), ours.read())"
    )
    done = subprocess.run([sys.executable, "-c", code], input=b"a\r\n\x1a", capture_output=True)
    assert done.stdout.split() == [b"b''", rb"b'a\r\n\x1a'"]


@pytest.mark.parametrize(("library", "has_compiler"), [("gnu", True), ("musl", False)])
def test_the_shader_compiler_is_required_only_where_it_has_a_build(
    monkeypatch, library, has_compiler
):
    declared, setuptools = {}, Mock()
    setuptools.setup, setuptools.build_ext = declared.update, object
    for name in ("setuptools", "setuptools.command.build_ext"):
        monkeypatch.setitem(sys.modules, name, setuptools)
    monkeypatch.setattr(
        sysconfig, "get_config_var", {"HOST_GNU_TYPE": f"x86_64-linux-{library}"}.get
    )
    monkeypatch.chdir(REPOSITORY)
    runpy.run_path("setup.py")
    assert any(each.startswith("wgpudawn") for each in declared["install_requires"]) is has_compiler
