import os
import random
import shutil
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from matls.formats.veduta.examples import CHECKER, vmat, vtex
from matls.workspace.writing import replace_file

CRATE = "assets/materials/crate.vmat"
MESSY = (
    b'\xef\xbb\xbf{\r\n\t"veduta" :"material/1",\r\n'
    b'\t"Albedo": "#fc0",  "cull": "n\xe9", "unlit": "true",\r\n}'
)
MENDED = (
    b'{\r\n\t"veduta" :"material/1",\r\n\t"albedo": "#ffcc00",  "cull": "n\xe9", "unlit": true\r\n}'
)


def test_fixing_keeps_every_other_byte_and_the_mode(project):
    project.write({CRATE: MESSY})
    os.chmod(CRATE, 0o750)
    mode = os.stat(CRATE).st_mode
    status, _, err = project.run("--fix")
    assert (Path(CRATE).read_bytes(), os.stat(CRATE).st_mode) == (MENDED, mode)
    assert (status, err) == (1, "Checked 1 file: 1 error, 1 warning. Fixed 5.\n")
    assert os.listdir("assets/materials") == ["crate.vmat"]


def test_guesses_need_asking_for(project):
    project.write(vmat('"alpha": "cutuot", "cutoff": 0.4, "texture": "wodo"') | vtex())
    assert project.run("--fix")[0] == 1
    assert "cutuot" in project.read(CRATE)
    assert project.run("--fix", "--unsafe-fixes")[0] == 0
    assert project.read(CRATE) == vmat('"alpha": "cutout", "cutoff": 0.4, "texture": "wood"')[CRATE]


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_the_diff_is_a_patch_of_just_what_fix_does(project):
    project.write({CRATE: MESSY})
    diff = subprocess.run(
        [sys.executable, "-m", "matls.cli", "--diff"], capture_output=True, check=False
    )
    assert (diff.returncode, Path(CRATE).read_bytes()) == (1, MESSY)
    subprocess.run(
        ["git", "-c", "core.autocrlf=false", "apply", "-"],
        input=diff.stdout,
        check=True,
        capture_output=True,
    )
    assert Path(CRATE).read_bytes() == MENDED


def test_a_whole_layer_is_removed_only_in_the_editor(project):
    files = vtex(layers=f"{CHECKER}, {CHECKER}")
    assert project.write(files).codes("--fix", "--unsafe-fixes") == ["layer-no-effect"]
    assert "fix (in the editor): Remove the layer" in project.run()[1]


def test_a_file_that_changed_since_it_was_read_is_left_alone(project):
    project.write({CRATE: "newer"})
    assert (
        replace_file(os.path.abspath(CRATE), b"older", b"fixed") == "it changed since it was read"
    )
    assert (project.read(CRATE), os.listdir("assets/materials")) == ("newer", ["crate.vmat"])


def test_a_link_never_makes_us_write_outside_the_project(project, tmp_path):
    outside = tmp_path / "outside.vmat"
    outside.write_bytes(MESSY)
    project.write(vmat(name="other"))
    os.symlink(outside, CRATE)
    assert "it is a link" in project.run("--fix")[2]
    assert outside.read_bytes() == MESSY


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
@pytest.mark.parametrize("call", ["fsync", "chmod", "replace"])
def test_killed_in_the_middle_every_file_is_whole(project, call):
    project.write({f"assets/materials/m{n}.vmat": MESSY for n in range(6)})
    script = f"""
import itertools, os
from matls.cli.main import main
real, calls = os.{call}, itertools.count()
os.{call} = lambda *a, **k: os.kill(os.getpid(), 9) if next(calls) == 3 else real(*a, **k)
main(["--fix"])
"""
    assert (
        subprocess.run([sys.executable, "-Bc", script], check=False).returncode == -signal.SIGKILL
    )
    assert Counter(each.read_bytes() for each in project.root.rglob("*.vmat")) == {
        MESSY: 3,
        MENDED: 3,
    }


MEMBERS = {
    "albedo": ['"#ffcc00"', '"#fc0"', '"ffcc00"', "'#ffcc00'", '"red"', "#ffcc00"],
    "unlit": ["true", '"true"', "True", "1"],
    "alpha": ['"cutout"', '"Cutout"', '"cutuot"', '"blend "', "null"],
    "cutoff": ["0.5", '"0.5"', ".5", "+1", "2", '"7"'],
    "texture": ['"wood"', '"Wood.png"', '"wodo"'],
    "grid": ["[2, 2]", "[2.0, 2]", "[2, 2,]", '["2" 2]', "[2]"],
    "glow": ["1"],
}


def _scribble(rng):
    members = ['"veduta": "material/1"'] * rng.choice((0, 1, 1, 1, 2))
    for key in rng.sample(sorted(MEMBERS), rng.randrange(1, 6)):
        spelt = rng.choice([f'"{key}"'] * 5 + [f'"{key.title()}"', key, f"'{key}'"])
        members.append(f"{spelt}: {rng.choice(MEMBERS[key])}")
    gap = rng.choice((" ", "\n  ", "\r\n\t"))
    commas = [rng.choice(",,,,,,, ") for _ in members[1:]] + [rng.choice(("", "", ","))]
    return (
        "{" + "".join(gap + each + comma for each, comma in zip(members, commas, strict=True)) + "}"
    )


@pytest.mark.parametrize("flags", [[], ["--unsafe-fixes"]])
def test_fixes_settle_in_one_run_and_make_no_new_error(project, flags):
    def errors(findings):
        return Counter(
            (each["file"], each["code"]) for each in findings if each["severity"] == "error"
        )

    rng = random.Random(7)
    project.write(vtex() | {f"assets/materials/m{n}.vmat": _scribble(rng) for n in range(250)})
    before = project.findings()
    after = project.findings("--fix", *flags)
    texts = {path: path.read_bytes() for path in project.root.rglob("*.vmat")}
    assert project.findings("--fix", *flags) == after
    assert {path: path.read_bytes() for path in texts} == texts
    assert len(after) < len(before)
    # A value that could not even be read may turn out to be faulty once it can.
    unread = {each["file"] for each in before if each["code"] == "invalid-json"}
    assert [key for key in errors(after) - errors(before) if key[0] not in unread] == []
    # The only safe fixes left are those that would bring a cross-field error to light.
    left = [each for each in after if any(fix["safe"] for fix in each.get("fixes", ()))]
    assert {(each["code"], each["path"]) for each in left} <= {
        ("wrong-type", "cutoff"),
        ("wrong-type", "grid[0]"),
    }


def test_a_hard_link_is_not_split(project):
    project.write({CRATE: MESSY})
    os.link(CRATE, "twin")
    project.run("--fix")
    assert Path("twin").read_bytes() == Path(CRATE).read_bytes() == MENDED


@pytest.mark.skipif(not hasattr(os, "setxattr"), reason="needs extended attributes")
def test_extended_attributes_are_kept(project):
    project.write({CRATE: MESSY})
    os.setxattr(CRATE, "user.tag", b"red")
    project.run("--fix")
    assert (Path(CRATE).read_bytes(), os.getxattr(CRATE, "user.tag")) == (MENDED, b"red")


@pytest.mark.parametrize("command", [["patch", "-p1", "--binary"], ["git", "apply"]])
def test_a_diff_applies_where_a_path_has_a_space(project, command):
    name = f"my game/{CRATE}"
    diff = project.write({name: '{"veduta": "material/1",}\n'}).run("--diff")[1]
    subprocess.run(command, input=diff.encode(), check=True)
    assert project.read(name) == '{"veduta": "material/1"}\n'


def test_a_tab_inside_a_string_is_kept(project):
    text = 'scene:\n\tname: "one\n\ttwo"\n\tentities:\n'
    assert '"one\n\ttwo"' in project.write({"a.scene": text}).fixed("a.scene")
    assert project.fixed("a.scene").count("\t") == 1


def test_hundreds_of_typos_all_keep_their_fixes(project):
    layers = ", ".join(f'{{"type": "solid", "colour": "#000000", "q{n}x": 0}}' for n in range(600))
    name = "assets/textures/wood.vtex"
    assert '"colour"' not in project.write(vtex(layers=layers)).fixed(name, unsafe=True)
