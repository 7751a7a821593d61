"""Users' text stays text in every output."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

import jsonschema
import pytest

from matls.formats.veduta.examples import vmat, vtex

HOSTILE = "\"'%0A\n::error::<b>[red]x[/][a](b){0},\x1b[31m木"
# What a file's name cannot hold on this system.
_FORBIDDEN = r'[/"<>:\n\x1b]' if sys.platform == "win32" else "/"
FILE = f"{re.sub(_FORBIDDEN, '', HOSTILE)}/a.vmat"
SHOWN = "\\\"'%0A\\n::error::<b>[red]x[/][a](b){0},\\x1b[31m木"


@pytest.fixture
def hostile(project):
    value = json.dumps(HOSTILE, ensure_ascii=False)
    return project.write(
        {FILE: f'{{"veduta": "material/1", "cull": "", "cull": {value}, {value}: "\x7f",}}'}
    )


def output(project, name):
    status, out, _ = project.run("--output-format", name)
    assert status == 1
    return out


@pytest.mark.parametrize("name", ["full", "concise", "json", "github", "gitlab", "sarif"])
def test_no_output_holds_a_control_character_and_each_can_go_to_a_file(hostile, name):
    text = output(hostile, name)
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f]", text)
    log = hostile.run("--output-format", name, "--output-file", "out/report")[1]
    assert log == output(hostile, "concise" if name == "concise" else "full")
    assert Path("out/report").read_text("utf-8") == text


def test_concise_is_a_line_for_each_finding(hostile):
    lines = output(hostile, "concise").splitlines()
    assert len(lines) == 4
    assert f'unknown value "{SHOWN}"' in lines[1]


def test_json(hostile):
    finding = hostile.findings()[1]
    assert (finding["file"], finding["path"], finding["format"]) == (FILE, "cull", "veduta")
    assert [finding[key] for key in ("line", "column", "end_line")] == [1, 46, 1]


def test_github_commands_parse_back(hostile):
    lines = output(hostile, "github").splitlines()
    commands = [re.fullmatch(r"::error ([^:]*)::(.*)", line) for line in lines]
    assert len(commands) == 4
    properties = dict(each.split("=", 1) for each in commands[1][1].split(","))
    assert unquote(properties["file"]) == FILE.replace("\x1b", "\\x1b")
    assert (properties["line"], properties["col"]) == ("1", "46")
    assert f'unknown value "{SHOWN}"' in unquote(commands[1][2])


def test_gitlab_fingerprints_are_distinct_and_outlast_moved_lines(hostile):
    before = json.loads(output(hostile, "gitlab"))
    after = json.loads(output(hostile.write({FILE: "\n" + hostile.read(FILE)}), "gitlab"))
    assert before[1]["location"] == {"path": FILE, "lines": {"begin": 1, "end": 1}}
    assert SHOWN in before[1]["description"]
    assert [each["fingerprint"] for each in before] == [each["fingerprint"] for each in after]
    assert len({each["fingerprint"] for each in before}) == 4


def test_sarif_parses_back(hostile):
    (run,) = json.loads(output(hostile, "sarif"))["runs"]
    result = run["results"][1]
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == "unknown-value"
    assert unquote(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]) == FILE
    markdown, text = result["message"]["markdown"], result["message"]["text"]
    assert SHOWN in re.sub(r"\\(.)", r"\1", markdown)
    assert not re.search(r"[<\[]", re.sub(r"\\.", "", markdown))
    assert "\\[a\\](b){{0}}" in text


def test_sarif_fits_its_schema(hostile):
    if not os.environ.get("SARIF_SCHEMA"):
        pytest.skip("SARIF_SCHEMA does not name the 2.1.0 schema; see docs/development.md")
    validator = jsonschema.Draft7Validator(
        json.loads(Path(os.environ["SARIF_SCHEMA"]).read_bytes())
    )
    report = json.loads(
        output(hostile.write(vmat("", "Bad Name") | vmat("", "a/Bad Name")), "sarif")
    )
    assert [error.message for error in validator.iter_errors(report)] == []


def _run(**environment):
    command = [sys.executable, "-m", "matls.cli"]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, check=False)


def test_a_terminal_gets_colour_but_never_markup(hostile):
    coloured = (
        _run(FORCE_COLOR="1", TERM="xterm", NO_COLOR="").stdout.decode().replace("\r\n", "\n")
    )
    assert "\x1b[1;31merror" in coloured
    assert re.sub("\x1b\\[[0-9;]*m", "", coloured) == output(hostile, "full")
    assert not re.search(
        b"\x1b\\[[0-9;]*3\\dm", _run(FORCE_COLOR="1", TERM="xterm", NO_COLOR="1").stdout
    )


def test_a_cp1252_console(hostile):
    done = _run(PYTHONIOENCODING="cp1252")
    shown = "木".encode() if sys.platform == "win32" else b"\\u6728"
    assert (done.returncode, shown in done.stdout) == (1, True)


def test_a_closed_pipe_changes_no_verdict(hostile):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [sys.executable, "-m", "matls.cli"], stdout=writing, stderr=subprocess.PIPE, check=False
    )
    os.close(writing)
    assert (done.returncode, done.stderr.strip()) == (
        1,
        b"Checked 1 file: 4 errors. --fix can mend 1.",
    )


@pytest.mark.parametrize("name", ["full", "concise", "json", "github", "gitlab", "sarif"])
def test_no_output_holds_a_command_for_a_ci_service(project, name):
    project.write({"##[error]a.vmat": '{"veduta": "material/1", "cull": "###[error]##vso[a]"}'})
    text = output(project, name)
    assert not re.search(r"##(vso)?\[", text)
    if name == "json":
        assert json.loads(text)["findings"][0]["file"] == "##[error]a.vmat"


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("json", '"a.vmat"'),
        ("github", "=game/a.vmat"),
        ("gitlab", '"game/a.vmat"'),
        ("sarif", '"game/a.vmat"'),
    ],
)
def test_services_get_paths_from_the_top_of_the_repository(project, monkeypatch, name, path):
    project.write({".git/HEAD": "", "game/a.vmat": "{}"})
    monkeypatch.chdir("game")
    assert path in output(project, name)


@pytest.mark.parametrize("name", ["json", "github", "gitlab", "sarif"])
def test_advice_appears_only_where_it_is_asked_for(project, name):
    project.write(vmat('"unlit": 1') | vtex())
    assert "unused-texture" not in output(project, name)
    assert "unused-texture" in project.run("--output-format", name, "--verbose")[1]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
@pytest.mark.parametrize("name", ["json", "gitlab", "sarif"])
def test_a_name_that_is_not_utf_8_gives_valid_json(project, name):
    project.write({os.fsdecode(b"caf\xe9/a.vmat"): "{}"})
    text = json.dumps(json.loads(output(project, name)), ensure_ascii=False).encode()
    assert b"caf%E9" in text or rb"caf\\xe9" in text
