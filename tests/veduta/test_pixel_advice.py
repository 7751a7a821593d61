import json
import subprocess
import sys
import threading
from queue import SimpleQueue

import pytest

from matls.check.incremental import IncrementalChecker
from matls.config import Config
from matls.formats.veduta.examples import CHECKER, SOLID, manifest, vmat, vtex
from matls.formats.veduta.painter import inspection
from matls.images import png

TILING = '"tiling": true'
WOOD = "assets/textures/wood.vtex"
IMAGE = '{"type": "image", "path": "a.png"}'


def layer(type, **fields):
    return json.dumps({"type": type, **fields})


def fade(end, angle=0):
    return layer("gradient", **{"from": "#000000"}, to=end, angle_deg=angle)


def bands(width, second="#ffffff", **more):
    return layer("stripes", width=width, colors=["#000000", second], **more)


def dot(x, y):
    return layer("circle", center=[x, y], radius=4, color="#ffffff")


def places(project, code, *layers, members="", size="16, 16"):
    project.write(vtex(members, ", ".join(layers), size))
    found = project.findings("--select", code, info=True)
    return [each["path"] + "!" * (each["severity"] != "info") for each in found]


@pytest.mark.parametrize(
    ("layers", "wanted"),
    [
        ([fade("#080808")], ["layers[0]"]),
        ([fade("#070707")], []),
        # The border is no harsher than the edges inside.
        ([CHECKER.replace("2,", "3,")], []),
        ([bands(3)], []),
        ([SOLID, fade("#ffffff", 45)], ["layers[1]"]),
        ([SOLID, dot(0, 8), dot(8, 0)], ["layers[1]", "layers[2]"]),
        # Either would leave the seam without the other.
        ([fade("#ffffff"), fade("#ffffff")], ["tiling"]),
    ],
)
def test_a_seam_is_blamed_on_its_layer(project, layers, wanted):
    assert places(project, "tiling-seam", *layers, members=TILING) == wanted
    assert places(project, "tiling-seam", *layers) == []


def test_only_the_first_frame_can_have_a_seam(project):
    def seams(*layers):
        frames = ", ".join(f'{{"layers": [{each}]}}' for each in layers)
        return places(project, "tiling-seam", members=f'{TILING}, "frames": [{frames}]')

    assert seams(fade("#ffffff"), SOLID) == ["frames[0].layers[0]"]
    assert seams(SOLID, fade("#ffffff")) == []


@pytest.mark.parametrize(
    ("layers", "wanted"),
    [
        ([CHECKER, dot(-9, 3)], ["layers[1]"]),
        ([CHECKER, layer("solid", color="#000100", blend="add")], ["layers[1]"]),
        ([CHECKER, layer("solid", color="#000200", blend="add")], []),
        ([CHECKER, SOLID], ["layers[0]!"]),
        ([dot(8, 8), layer("rect", xy=[0, 0], size=[16, 16], color="#102030")], ["layers[0]"]),
    ],
)
def test_an_idle_layer_is_a_warning_only_if_that_takes_no_painting(project, layers, wanted):
    assert places(project, "layer-no-effect", *layers) == wanted


def test_layers_are_not_left_out_where_the_engine_finds_it_too_costly(project):
    layers = [dot(-9, 3)] * 32
    assert len(places(project, "layer-no-effect", *layers, size="512, 256")) == 32
    assert places(project, "layer-no-effect", *layers, size="512, 257") == []


def test_unused_alpha(project):
    ring = layer("rect", xy=[0, 0], size=[16, 16], outline=2, color="#ffffff")
    assert places(project, "alpha-unused", ring) == []
    project.write(vmat('"texture": "wood"'))
    assert places(project, "alpha-unused", ring) == ["layers"]
    assert places(project, "alpha-unused", dot(8, 8)) == ["layers!"]
    project.write(vmat('"texture": "wood", "alpha": "blend"', "glass"))
    assert places(project, "alpha-unused", ring) == []


@pytest.mark.parametrize(
    ("second", "is_low"),
    [("#070707", True), ("#090909", False), ("#000000f0", True), ("#000000ef", False)],
)
def test_low_contrast(project, second, is_low):
    assert places(project, "low-contrast", bands(8, second)) == ["layers"] * is_low


def test_fading_needs_a_mipmap_of_four_by_four(project):
    fine = SOLID, bands(2, opacity=0.5)
    assert places(project, "mip-illegible", *fine) == ["layers[1]"]
    assert places(project, "mip-illegible", *fine, size="16, 15") == []
    assert places(project, "mip-illegible", *fine, members='"mipmaps": false') == []


def test_a_texture_with_errors_gets_no_advice_from_pixels(project):
    project.write(vtex('"tiling": true, "glow": 1', fade("#ffffff")))
    assert "tiling-seam" not in project.codes(info=True)


def test_the_cache_follows_the_image(project):
    project.write(manifest() | {"assets/a.png": png.sample()})
    assert places(project, "low-contrast", IMAGE) == []
    project.write({"assets/a.png": png.sample(2)})
    assert places(project, "low-contrast", IMAGE) == ["layers"]


def test_numpy_loads_only_to_work_out_advice_that_is_shown_and_not_cached(project):
    def run(*arguments):
        code = (
            "import sys; from matls.cli.main import main; main(sys.argv[1:]);"
            " print('numpy' in sys.modules, end='')"
        )
        done = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True)
        return done.stdout.endswith(b"True"), b"this layer leaves a seam" in done.stdout

    project.write(vtex(TILING, fade("#ffffff")))
    assert run() == (False, False)
    assert run("--verbose") == (True, True)
    assert run("--verbose") == (False, True)
    assert run("--verbose", "--no-cache") == (True, True)
    project.write({"matlint.toml": '[rules]\ntiling-seam = "warning"\n'})
    assert run()[1]


def test_the_editor_does_not_wait_for_the_painting(project, monkeypatch):
    gate, inspect, inbox = threading.Event(), inspection.inspect, SimpleQueue()
    monkeypatch.setattr(inspection, "inspect", lambda *args: gate.wait(30) and inspect(*args))
    path = str(project.write(vtex(TILING, fade("#ffffff"), "16, 12")).root / WOOD)
    checker = IncrementalChecker(Config(), inbox.put, lambda path, report: None)

    def codes():
        checker.check_now(path)
        return {each.code for each in checker.reports[path].diagnostics}

    checker.open(path)
    assert codes() == {"not-power-of-two", "unused-texture"}
    gate.set()
    inbox.get(timeout=30)()
    assert "tiling-seam" in codes()
    checker.stop_watching()
