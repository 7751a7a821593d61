"""The rules that read images."""

import math
import os
import subprocess
import sys

import pytest
from PIL import Image

from matls.formats.dyingstar.examples import (
    CUT_OUT,
    FOLDER,
    GREY,
    OPENGL_NORMAL,
    WAVES,
    colour,
    mapped,
    material,
)
from matls.images import png
from matls.workspace import PENDING, Workspace
from tests.dyingstar.samples import MANIFEST, only, ramp, saved, tex

HUGE = png.encode(png.Header(16384, 16384, 8, png.RGB, False), b"\0")


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (b"", "the file is empty"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (b"hello", "not an image"),
        (colour().make()[:200], "cut short"),
        (HUGE, "more than 178,956,970 pixels"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 16 16\n%%EndComments\n", "PostScript"),
    ],
    ids=range(6),
)
def test_an_unreadable_map_gets_one_finding_with_the_cause(project, content, says):
    finding = only(project.write(mapped(albedo=colour(), emissive=content)))
    assert (finding["code"], finding["path"]) == ("map-unreadable", "maps.emissive")
    assert says in finding["message"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs pipes")
def test_a_pipe_or_a_dead_link_is_a_missing_map(project):
    project.write(mapped(albedo=None, emissive=None))
    (project.root / tex("albedo")).unlink()
    os.mkfifo(project.root / tex("albedo"))
    pipe, link = project.findings()
    assert pipe["code"] == link["code"] == "map-missing"
    assert "pipe" in pipe["message"]
    assert "link" in link["message"]


@pytest.mark.parametrize(
    ("role", "image", "codes"),
    [
        ("ao", ramp("P"), ["grayscale-stored-as-color"]),
        ("ao", ramp("LA"), ["grayscale-stored-as-color"]),
        ("ao", ramp("1"), []),
        ("albedo", ramp("RGBA"), ["useless-alpha"]),
        ("albedo", ramp("LA"), []),
        ("albedo", saved(Image.new("RGB", (16, 16), (9, 9, 9))), ["constant-map"]),
        ("normal", saved(Image.new("RGB", (16, 16), (128, 128, 255))), []),
        ("normal", ramp("L"), ["color-stored-as-grayscale"]),
        ("height", ramp("I;16"), []),
        ("height", ramp("RGB"), ["grayscale-stored-as-color", "height-low-precision"]),
        ("albedo", saved(Image.effect_noise((16, 16), 50), "JPEG"), ["not-a-png"]),
    ],
    ids=range(11),
)
def test_what_one_map_holds(project, role, image, codes):
    assert project.write(mapped(**{role: image})).codes() == codes


def test_the_first_size_wins_a_tie(project):
    assert project.write(mapped(albedo=colour(), emissive=colour(18))).codes() == ["size-mismatch"]
    project.write(mapped(emissive=colour(18), albedo=colour()))
    assert project.codes() == ["size-mismatch", "not-block-aligned"]


@pytest.mark.parametrize(("width", "off"), [(44, True), (48, False), (80, False), (84, True)])
def test_the_density_band_includes_its_ends(project, width, off):
    project.write(mapped({"physical_size_m": [1 / 16, 1 / 64]}, albedo=ramp("RGB", (width, 16))))
    assert [each["path"] for each in project.findings()] == ["physical_size_m[0]"] * off


def test_density_says_what_would_pass_and_can_be_set(project):
    project.write(mapped({"physical_size_m": [2, 1 / 64]}, albedo=ramp("RGB", (1024, 16))))
    assert only(project)["message"].startswith("512 px/m across; a 2 m tile wants 2048 px")
    settings = "[dyingstar]\ntexel-density-target = 700\ntexel-density-tolerance = 200\n"
    assert only(project.write({"matlint.toml": settings}))["path"] == "physical_size_m[1]"


@pytest.mark.parametrize("size", [math.nan, math.inf, 1e306, 10**400])
def test_a_size_that_overflows_is_an_error_only_with_maps(project, size):
    project.write(material(physical_size_m=[size, 0.016]))
    assert project.run()[0] == 0
    project.write(mapped({"physical_size_m": [size, 0.016]}, albedo=colour()))
    assert project.codes() == ["size-not-finite"]


def test_the_normal_test_needs_two_rows_and_one_size(project):
    line = {"normal": ramp("RGB", (16, 1)), "height": ramp("I;16", (16, 1))}
    assert project.write(mapped(**line)).codes(
        "--select", "not-block-aligned,normal-inconclusive"
    ) == ["not-block-aligned"]
    assert project.write(mapped(normal=ramp("P"), height=WAVES)).codes() == ["normal-not-rgb"]
    project.write(mapped(height=WAVES, normal=ramp("P", (8, 8))))
    assert project.codes() == ["size-mismatch"]


def test_alpha_is_compared_with_the_albedo(project):
    blend = {"alpha": {"mode": "blend"}}
    assert only(project.write(mapped(blend, albedo=colour())))["path"] == "alpha"
    assert only(project.write(mapped(albedo=CUT_OUT)))["path"] == "maps.albedo"
    keyed = saved(Image.linear_gradient("L").resize((16, 16)).convert("P"), transparency=8)
    assert project.write(mapped(blend, albedo=keyed)).codes() == []


def test_a_height_map_is_only_advice(project):
    project.write(mapped(normal=OPENGL_NORMAL, height=WAVES))
    assert project.codes() == []
    assert project.codes("--ignore", "unused-material", info=True) == ["height-not-used"]


def test_text_findings_do_not_wait_for_pixels(project, monkeypatch):
    asked = []

    def pending(self, work, *arguments, reads):
        asked.append((work, arguments, tuple(reads)))
        return PENDING

    monkeypatch.setattr(Workspace, "slow", pending)
    images = {"albedo": colour(18), "normal": GREY, "height": WAVES}
    assert project.write(mapped({"tags": ["metal", "x"]}, **images)).codes() == ["unknown-tag"]
    before = set(asked)
    assert project.write(mapped({"physical_size_m": [3, 3]}, **images)).codes() == []
    assert set(asked) == before
    assert {path for *_, reads in asked for path in reads} == {
        str(project.root / tex(role)) for role in images
    }


def heavy_imports(*arguments):
    script = (
        "import sys; from matls.cli.main import main; main(sys.argv[1:]);"
        " print(*sorted({'PIL', 'numpy'} & set(sys.modules)))"
    )
    run = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True)
    return run.stdout.splitlines()[-1].split()


def test_heavy_libraries_load_only_when_needed(project):
    project.write(material())
    assert heavy_imports() == []
    project.write(mapped(albedo=colour(), normal=OPENGL_NORMAL, height=WAVES))
    assert heavy_imports(MANIFEST) == ["PIL", "numpy"]
    assert heavy_imports(FOLDER) == []
    assert heavy_imports("--no-cache") == ["PIL", "numpy"]


def test_no_cache_writes_nothing(project):
    project.write(mapped(albedo=colour())).run("--no-cache")
    assert os.listdir(os.environ["MATLINT_CACHE_DIR"]) == []
