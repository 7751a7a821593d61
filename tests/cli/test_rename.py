import os
import subprocess
import sys

import pytest

from matls.formats.veduta.examples import vmat
from tests.support import EXAMPLES

OLD, NEW = "assets/textures/planks.vtex", "assets/textures/deep/oak.vtex"
# Ends the process, as a kill would, at the given call that changes the disk.
KILLED = """
import os, sys
from matls.cli.main import main
left = int(sys.argv.pop())
def counted(real):
    def call(*arguments):
        global left
        left -= 1
        return real(*arguments) if left else os._exit(9)
    return call
os.fsync, os.replace, os.rename = map(counted, (os.fsync, os.replace, os.rename))
sys.exit(main(sys.argv[1:]))
"""


@pytest.fixture
def orchard(project):
    project.copy(EXAMPLES / "veduta")
    return project.write(vmat('"texture": "planks"', "a") | vmat('"texture": "planks"', "b"))


def contents(project):
    files = (each for each in project.root.rglob("[!.]*") if each.is_file())
    return {each.relative_to(project.root).as_posix(): each.read_bytes() for each in files}


def renamed(files):
    return {
        NEW if name == OLD else name: data.replace(b'"planks"', b'"oak"')
        for name, data in files.items()
    }


def test_the_file_moves_and_its_references_follow(orchard):
    before = contents(orchard)
    assert orchard.run("rename", OLD, NEW)[0] == 0
    assert contents(orchard) == renamed(before)


@pytest.mark.parametrize("is_below_the_top", [False, True])
def test_the_diff_is_a_patch_that_git_applies(orchard, is_below_the_top):
    if is_below_the_top:
        subprocess.run(["git", "init", "-q", ".."], check=True)
    before = contents(orchard)
    status, patch, _ = orchard.run("rename", OLD, NEW, "--diff")
    assert (status, contents(orchard)) == (0, before)
    subprocess.run(["git", "-c", "core.autocrlf=false", "apply"], input=patch.encode(), check=True)
    assert contents(orchard) == renamed(before)


def test_a_file_moves_into_a_folder_that_exists(project):
    project.copy(EXAMPLES / "ldk")
    assert project.run("rename", "runtree/assets/textures/cobbles.png", "runtree/assets")[0] == 0
    assert project.run("rename", "runtree/assets/textures", "runtree/art")[0] == 0
    assert '"assets/cobbles.png"' in project.read("runtree/assets/materials/cobbles.material")
    assert project.findings() == []


@pytest.mark.parametrize(
    ("more", "new", "status"),
    [
        ({}, "assets/textures/Bad Name.vtex", 1),
        ({}, "assets/textures/deep/leaves.vtex", 1),
        ({}, "assets/planks.vtex", 1),
        ({}, "assets/textures/leaves.vtex", 2),
        ({"assets/maps/a.vmap": b'{"terrains": [{"key": "\xe9", "texture": "planks"}]}'}, NEW, 1),
        ({"assets/textures/deep": "a file"}, NEW, 1),
    ],
)
def test_it_is_all_or_nothing(orchard, more, new, status):
    before = contents(orchard.write(more))
    assert (orchard.run("rename", OLD, new)[0], contents(orchard)) == (status, before)


@pytest.mark.parametrize("step", range(1, 8))
def test_killed_midway_it_loses_nothing_and_a_second_run_finishes(orchard, step):
    before = contents(orchard)
    command = [sys.executable, "-c", KILLED, "rename", OLD, NEW, str(step)]
    assert subprocess.run(command, check=False).returncode == 9
    assert renamed(contents(orchard)) == renamed(before)
    assert os.path.exists(OLD)
    assert orchard.run("rename", OLD, NEW)[0] == 0
    assert contents(orchard) == renamed(before)
