"""The work of fixing grows with the number of faults, and no faster."""

import random
import subprocess

import pytest

from matls.check.checker import Checker
from matls.formats.veduta.examples import vtex
from matls.workspace.patches import patch_of


@pytest.fixture
def checks(monkeypatch):
    calls, check = [], Checker.check
    monkeypatch.setattr(Checker, "check", lambda *a, **k: calls.append(1) or check(*a, **k))
    return calls


def test_one_pass_mends_every_slip_in_tml(project, checks):
    entity = '    - name: "a\n  b: .5"\n      scale: %s\n      %s note\n'
    scene = "scene:\n  entities:\n%s"
    project.write({"a.scene": scene % (entity % (".5", "//") * 200)})
    assert project.fixed("a.scene") == scene % (entity % ("0.5", "#") * 200)
    assert len(checks) == 2


def test_refused_fixes_are_found_together(project, checks):
    bad = '{"type": "rect", "xy": [0, 0], "size": [1, 1], "color": "#ffffff", "cornre": -1}'
    good = '{"type": "solid", "color": "#fff"}'
    ((name, text),) = vtex(layers=", ".join([bad, good] * 30)).items()
    fixed = project.write({name: text}).fixed(name, unsafe=True)
    assert fixed == text.replace('"#fff"', '"#ffffff"')
    assert len(checks) < 6


def test_any_patch_applies(project):
    rng, patch, wanted = random.Random(0), b"", {}
    for number in range(100):
        old, new = ("".join(rng.choices("aabc\n\n\n", k=rng.randint(1, 60))) for _ in range(2))
        wanted[str(number)] = new = rng.choice([new, old[:9] + new[:3] + old[12:]])
        project.write({str(number): old})
        patch += patch_of(str(number), old.encode(), new.encode())
    subprocess.run(["git", "-c", "core.autocrlf=false", "apply"], input=patch, check=True)
    assert {name: project.read(name) for name in wanted} == wanted


def test_fixes_refused_for_what_lies_below_them_are_found_together(project, checks):
    frames = ", ".join(['{"layrs": [{"type": "solid", "color": "nope"}]}'] * 30)
    text = f'{{"veduta": "texture/1", "size": [8, 8], "frames": [{frames}]}}'
    assert project.write({"a.vtex": text}).fixed("a.vtex", unsafe=True) == text
    assert len(checks) < 6


def test_one_pass_makes_the_unsafe_fixes_in_tml_and_only_if_asked(project, checks):
    entity = "    - scale: %s\n      mesh: %s\n      %sid: 1\n"
    scene = "scene:\n  entities:\n%s"
    slips = entity % (".5", "assets/a.mesh", " ")
    project.write({"a.scene": scene % (slips * 50)})
    mended = entity % ("0.5", '"assets/a.mesh"', "")
    assert project.fixed("a.scene", unsafe=True) == scene % (mended * 50)
    assert len(checks) < 5
    assert project.fixed("a.scene") == (scene % (slips * 50)).replace(".5", "0.5", 1)
