import io
import json
import os
import signal
import subprocess
import sys

import pytest

from matls.cli import processes
from matls.formats.veduta import project as veduta
from matls.formats.veduta.examples import manifest, textured, vmat, vtex
from matls.workspace import disk

CRATE = "assets/materials/crate.vmat"
MATLINT = [sys.executable, "-m", "matls.cli"]


@pytest.mark.parametrize(
    ("files", "arguments", "status"),
    [
        (vmat(), [], 0),
        (vmat('"unlit": 1'), [], 1),
        (vmat('"Unlit": true'), [], 0),
        (vmat('"Unlit": true'), ["--strict"], 1),
        (vtex(), ["--strict", "--verbose"], 0),
        (vmat('"unlit": 1'), ["--ignore", "wrong-type,key-case"], 0),
        (vmat('"unlit": 1'), ["--select", "key-case"], 0),
        ({CRATE: None}, ["--select", "key-case"], 1),
        (vmat(), ["nowhere"], 2),
        (vmat(), ["--no-such-flag"], 2),
        (vmat(), ["--select", "nonsense"], 2),
        (vmat(), ["--config", "nowhere.toml"], 2),
        ({"notes.txt": ""}, [], 2),
        ({"notes.txt": ""}, ["--allow-empty"], 0),
    ],
)
def test_exit_status(project, files, arguments, status):
    assert project.write(files).run(*arguments)[0] == status


def test_the_full_output(project):
    project.write({CRATE: '{\n\t"veduta": "material/1",\n\t"cull": "木", "cull": "nonee"\n}'})
    assert project.run() == (
        1,
        """\
assets/materials/crate.vmat:3:15: error: cull: duplicate key "cull" [duplicate-key]
  3 |     "cull": "木", "cull": "nonee"
    |                   ^^^^^^
  3 |     "cull": "木", "cull": "nonee"
    |     ------ also given here
    = fix (unsafe): Remove the earlier one
    = fix (unsafe): Remove this one

assets/materials/crate.vmat:3:23: error: cull: unknown value "nonee" (want one of [back none]); \
did you mean "none"? [unknown-value]
  3 |     "cull": "木", "cull": "nonee"
    |                           ^^^^^^^
    = fix (unsafe): Change to "none"

""",
        "Checked 1 file: 2 errors.\n",
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "must be a JSON object"),
        (bytes(range(256)), "binary data"),
        ('{"veduta": "material/1"}'.encode("utf-16"), "UTF-16"),
        ('{"veduta": "material/1"}'.encode("utf-16-be"), "UTF-16"),
        (b'\xef\xbb\xbf{"veduta": "material/1"}', "byte order mark"),
        (b" " * (disk.MAX_TEXT + 1), "limit of 16 MiB"),
        (b'{"a":' * 100_000, "256 levels"),
        (None, "link to a file that does not exist"),
    ],
    ids=range(8),
)
def test_bad_input_gets_one_finding_and_the_run_goes_on(project, content, cause):
    bad, other = project.write({CRATE: content} | vmat('"unlit": 1', "other")).findings()
    assert cause in bad["message"]
    assert other["code"] == "wrong-type"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no pipes on disk")
def test_pipes_and_devices_are_never_waited_on(project):
    project.write(vtex(layers='{"type": "image", "path": "a.png"}') | vmat())
    for path in ("assets/materials/pipe.vmat", "assets/a.png"):
        os.mkfifo(path)
    os.symlink("/dev/zero", "assets/materials/zero.vmat")
    assert project.codes() == ["unreadable", "unreadable", "missing-image"]


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (FileNotFoundError(), "vanished"),
        (PermissionError(13, "Permission denied"), "permission denied"),
    ],
)
def test_a_file_that_cannot_be_opened(project, monkeypatch, error, cause):
    def refuse(path, flags):
        raise error

    project.write(vmat())
    monkeypatch.setattr(os, "open", refuse)
    (finding,) = project.findings()
    assert cause in finding["message"]


def test_a_fault_of_ours_fails_the_run_but_not_the_other_files(project, monkeypatch):
    monkeypatch.setattr(veduta.TEXTURE.kind, "check", lambda file: 1 / 0)
    status, out, _ = project.write(textured('"unlit": 1')).run("--output-format", "concise")
    assert status == 2
    assert [line.rpartition(" ")[2] for line in out.splitlines()] == [
        "[wrong-type]",
        "[internal-error]",
    ]


def test_past_200_findings_errors_come_first_and_the_rest_are_counted(project):
    keys = ", ".join(f'"k{n}": 0' for n in range(210))
    *shown, last = project.write(vmat(f'"Unlit": true, {keys}')).findings()
    assert {each["code"] for each in shown} == {"unknown-field"}
    assert (len(shown), last["message"]) == (200, "11 more findings not shown")


def test_the_counts_take_in_what_is_not_shown(project):
    keys = ", ".join(f'"k{n}": 0' for n in range(210))
    _, table, summary = project.write(vmat(f'"Unlit": true, {keys}')).run("--statistics")
    assert table.split() == ["210", "error", "unknown-field", "1", "warning", "key-case"]
    assert summary.startswith("Checked 1 file: 210 errors, 1 warning. --fix can mend 1.")
    assert project.run("--statistics", "--quiet")[1].split() == ["210", "error", "unknown-field"]


def test_naming_a_file_reports_only_on_it(project):
    project.write(manifest() | textured(texture='"tiling": 1') | {"notes.txt": ""})
    status, out, err = project.run(CRATE, CRATE, "notes.txt", "assets/materials")
    assert (status, out) == (0, "")
    assert (
        err == "matlint: skipped notes.txt: it is not a material file, and none uses it\n"
        "Checked 1 file: no problems.\n"
    )


def test_show_files_says_what_and_why(project):
    skipped = {
        ".git/a.vmat": "",
        "env/pyvenv.cfg": "",
        "node_modules/a.vmat": "",
        "hl/a.vmat": "Layer0 {",
    }
    assert project.write(vmat() | skipped).run("--show-files")[1].splitlines() == [
        ".git/: skipped: a hidden folder",
        "assets/materials/crate.vmat: veduta (Veduta material)",
        "env/: skipped: a virtual environment",
        "hl/a.vmat: skipped: a Valve Source 2 file",
        "node_modules/: skipped: installed packages",
    ]


def test_a_commit_is_held_to_what_it_breaks_elsewhere(project):
    subprocess.run(["git", "init", "-q"], check=True)
    project.write(vmat("", "z/x") | vmat("", "a/x") | vmat('"unlit": 1', "old"))
    assert project.codes("assets/materials/a/x.vmat") == project.codes("--pre-commit") == []
    assert project.codes("--pre-commit", "assets/materials/a/x.vmat") == ["duplicate-name"]


def test_quiet_verbose_and_statistics(project):
    project.write(vmat('"unlit": 1, "Cull": "none"') | vtex())
    for flag, lines in (("--quiet", 1), ("--statistics", 2), ("--verbose", 3)):
        assert len(project.run("--output-format=concise", flag)[1].splitlines()) == lines
    assert project.run("-q", "--statistics")[1] == "     1  error    wrong-type\n"


def test_explain(project):
    assert '"albedo": "#ffcc00"' in project.run("--explain", "bad-color")[1]
    assert "cutoff-without-cutout" in project.run("--explain")[1]
    assert 'did you mean "bad-color"?' in project.run("--explain", "bad-colour")[2]


def test_standard_input_stands_in_for_a_file_of_the_project(project, monkeypatch):
    def run(*arguments):
        text = b'{"veduta": "material/1", "texture": "wodo",}'
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text)))
        return project.run("--stdin-filename", CRATE, *arguments)

    project.write(vtex())
    assert 'did you mean "wood"?' in run()[1]
    assert run("--fix")[:2] == (0, '{"veduta": "material/1", "texture": "wodo"}')
    assert not os.path.exists(CRATE)


@pytest.mark.parametrize("fork", ["works", "is absent", "dies"])
def test_many_files_give_one_verdict_however_they_are_shared_out(project, monkeypatch, fork):
    for n in range(1300):
        project.write(vmat('"unlit": 1' if n % 100 == 0 else "", f"{n % 7}/m{n}"))
    monkeypatch.setattr(processes, "cores", lambda: 2)
    if fork == "is absent":
        monkeypatch.delattr(os, "fork", raising=False)
    elif fork == "dies":
        monkeypatch.setattr("pickle.dump", lambda *_: os._exit(9))
    report = json.loads(project.run("--output-format=json")[1])
    assert (report["files_checked"], len(report["findings"])) == (1300, 13)


def test_a_clean_run_loads_nothing_heavy(project):
    project.write(manifest() | textured())
    script = "import sys; from matls.cli.main import main; main([]); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    heavy = {
        "pygls",
        "lsprotocol",
        "rich",
        "tree_sitter",
        "PIL",
        "numpy",
        "jsonschema_rs",
        "wgpudawn",
        "dataclasses",
    }
    assert not heavy & set(loaded.stdout.split())


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_watch_reports_each_change_and_ends_on_ctrl_c(project):
    project.write(vmat('"texture": "wood"'))
    with subprocess.Popen(
        [*MATLINT, "--watch"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        # A shell starts its background jobs with this signal ignored, and children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as watch:
        try:
            summaries = (line for line in watch.stderr if line.startswith("Checked"))
            assert next(summaries) == "Checked 1 file: 1 warning.\n"
            project.write(vtex())
            assert "Checked 2 files: no problems.\n" in summaries
        finally:
            watch.send_signal(signal.SIGINT)
        assert watch.wait(20) == 130


def test_selecting_a_rule_that_fits_no_file_is_said(project):
    _, out, err = project.write(vmat()).run("--select", "unknown-tag")
    assert "no problems" not in (out + err).lower()
    assert "unknown-tag" in out + err


@pytest.mark.parametrize("code", ["bad-config", "internal-error"])
def test_our_own_failures_are_explained(project, code):
    status, out, _ = project.run("--explain", code)
    assert (status, "exit status 2" in " ".join(out.split())) == (0, True)
