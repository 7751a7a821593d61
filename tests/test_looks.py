"""The pictures, with values worked out on paper, and the library's facts."""

import json
import os
import subprocess
import sys

import pytest
from PIL import Image

from matls.features.hover import hover
from matls.formats.veduta.examples import manifest, source, vmat, vtex
from matls.images.drawing.cards import card
from tests.declared.samples import declared, record
from tests.ldk import samples as ldk
from tests.pictures import png
from tests.support import EXAMPLES, example_files

CRATE, WOOD = "assets/materials/crate.vmat", "assets/textures/wood.vtex"
BACKGROUND = (0x20, 0x28, 0x30)
SWATCH, CENTRE, CORNER = (128, 128), (384, 128), (260, 4)
RED = '{"type": "solid", "color": "#c80000"}'


def drawn(project, name):
    status, _, err = project.run("preview", name, "-o", "out.png")
    assert status == 0, err
    with Image.open("out.png") as image:
        return image.copy()


def library(project):
    status, out, err = project.run("report", "--output-format", "json")
    assert status == 0, err
    return {os.path.basename(each["file"]): each for each in json.loads(out)["assets"]}


def test_a_veduta_cube_has_the_engines_light_on_each_face(project):
    project.write(vmat('"texture": "wood", "albedo": "#808080"') | vtex(layers=RED))
    image = drawn(project, CRATE)
    # 200 x 128/255, times 1 in the swatch, 1.145 facing up, 0.519 facing +z and 0.609 facing +x.
    places = SWATCH, (384, 60), (350, 160), (440, 160)
    assert [image.getpixel(each)[0] for each in places] == [100, 115, 52, 61]
    assert image.getpixel(CORNER) == BACKGROUND


@pytest.mark.parametrize(
    ("members", "colour"),
    [
        ('"alpha": "opaque"', (255, 0, 0)),
        ('"alpha": "blend"', (88, 30, 36)),
        ('"alpha": "cutout"', BACKGROUND),
        ('"alpha": "cutout", "cutoff": 0.2', (255, 0, 0)),
    ],
)
def test_each_alpha_mode(project, members, colour):
    project.write(vmat(f'"unlit": true, "albedo": "#ff000040", {members}'))
    assert drawn(project, CRATE).getpixel(CENTRE) == colour


def test_a_texture_is_written_at_its_own_size_and_drawn_in_cells(project):
    project.write(vtex(layers=RED))
    image = drawn(project, WOOD)
    assert image.getcolors() == [(image.width * image.height, (200, 0, 0, 255))]
    assert project.run("preview", WOOD)[1].startswith("\x1b[38;2;200;0;0;48;2;200;0;0m▀")


def test_a_preview_never_replaces_an_image_that_is_in_use(project):
    layer = '{"type": "image", "path": "textures/wood.png"}'
    project.write(vtex(layers=layer) | {"assets/textures/wood.png": png("red")})
    assert project.run("preview", WOOD, "-o", "assets/textures/wood.png")[0] == 2


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        (vmat('"albedo": 1'), "errors are mended"),
        (vmat('"albedo": "#ffffff'), "syntax error"),
        (vmat('"texture": "wood"') | vtex(layers='{"type": "image", "path": "a.png"}'), "missing"),
    ],
)
def test_what_cannot_be_drawn_says_why_and_stops_nothing_else(project, files, reason):
    project.write(files | vmat(name="good"))
    status, _, err = project.run("preview", CRATE)
    assert (status, reason in err) == (1, True)
    assets = library(project)
    assert reason in assets["crate.vmat"]["no_picture"]
    assert assets["good.vmat"]["no_picture"] is None


@pytest.mark.parametrize(
    "name",
    [
        each
        for each in example_files()
        if each.endswith(("material.json", "material", "luscene.json"))
    ],
)
def test_the_other_engines_pictures_are_lit_and_called_approximate(project, name):
    project.copy(EXAMPLES)
    assert "approximate" in project.run("preview", name)[2]
    assert drawn(project, name).crop((256, 0, 512, 256)).getcolors(4) is None


def test_a_regions_hover_shows_that_region_alone(project):
    atlas = (
        'texture_atlas:\n  version: 1\n  texture: "a.png"\n  next_id: 2\n  regions:\n'
        '    - id: 1\n      name: "right"\n      rect: 2, 0, 2, 4\n      pivot: 0.5, 0.5\n'
    )
    keys = 'material_texture_0_atlas: "a.atlas"', 'material_texture_0_region: "0x$01"'
    project.write({"runtree/a.png": png("blue", left="red"), "runtree/a.atlas": atlas})
    project.write({"runtree/a.material": ldk.material(1, *keys)})
    note = hover(*project.checker().open(project.cursor[0]), project.cursor[1]).note
    assert [colour for _, colour in card(note.picture, 32).getcolors()] == [(0, 0, 255)]
    assert drawn(project, "runtree/a.material").getpixel((8, 8)) == (0, 0, 255)


def test_a_names_hover_shows_the_painted_texture(project):
    project.write(vtex(layers=RED) | vmat('"texture": "wo$0od"'))
    note = hover(*project.checker().open(project.cursor[0]), project.cursor[1]).note
    assert card(note.picture, 32).getpixel((0, 0)) == (200, 0, 0)


def test_users_twins_and_memory(project):
    (texture,) = vtex(layers=RED).values()
    scene = source("scene", "assets/scenes/a.vscene", '"entities": [{"material": "crate"}]')
    project.write(manifest() | scene | {WOOD: texture, "assets/spare.png": png("red")})
    project.write({"assets/textures/twice.vtex": texture.replace(RED, f"{RED}, {RED}")})
    project.write(vmat('"texture": "wood"') | vmat('"alpha": "opaque", "texture": "wood"', "box"))
    assets = library(project.write(vmat('"texture": "wood", "unlit": true', "lamp")))
    wood, side = assets["wood.vtex"], assets["wood.vtex"]["size"][0]
    assert (wood["kind"], wood["same_as"]) == ("texture", ["assets/textures/twice.vtex"])
    assert (
        wood["gpu_bytes"] == 4 * (4 * side * side - 1) // 3 == assets["box.vmat"]["texture_bytes"]
    )
    assert len(wood["used_by"]) == 3
    assert [assets[each]["same_as"] for each in ("box.vmat", "lamp.vmat")] == [[CRATE], []]
    unused = {name for name, each in assets.items() if each["unused"]}
    assert unused == {"box.vmat", "lamp.vmat", "twice.vtex", "spare.png"}
    advised = {n for n, a in assets.items() if any("unused" in f["code"] for f in a["findings"])}
    assert advised == unused


@pytest.mark.parametrize(
    ("engine", "more", "unused"),
    [
        (
            "dyingstar",
            {"a.tscn": 'path="res://x/mat_metal_studs.tres"'},
            ["mat_plastic_orange/material.json"],
        ),
        (
            "ldk",
            {"runtree/b.png": png("red"), "runtree/b.material": ldk.material(4)},
            ["b.material", "b.png"],
        ),
        (
            "nacatamalon",
            {"a.png": png("red"), "b.png": png("red"), "main.ts": "load('/a.png')"},
            ["b.png"],
        ),
    ],
)
def test_unused_materials_and_images_are_advice(project, engine, more, unused):
    def files():
        found = project.findings("--select", "unused-material,unused-image", info=True)
        return {each["file"] for each in found}

    before = files() if project.copy(EXAMPLES / engine) and engine == "ldk" else set()
    project.write(more)
    after = sorted(files() - before)
    assert len(after) == len(unused)
    assert all(map(str.endswith, after, unused))
    assert project.findings() == []


@pytest.mark.parametrize(
    ("engine", "size"), [("ldk", 32 * 32 * 4), ("dyingstar", 32 * 32 * 4 // 3)]
)
def test_an_image_belongs_to_the_engine_that_uses_it(project, engine, size):
    images = [a for a in library(project.copy(EXAMPLES / engine)).values() if a["kind"] == "image"]
    assert {(each["format"], len(each["used_by"])) for each in images} == {(engine, 1)}
    assert images[0]["gpu_bytes"] == size


def test_a_plain_run_draws_nothing(project):
    code = "import sys; from matls.cli.main import main; main([]); print('numpy' in sys.modules)"
    project.copy(EXAMPLES / "veduta")
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"False"


def test_a_declared_material_is_drawn_from_its_base_colour_and_image(project):
    schema = record(bump={}, albedo={}, tint={}, parent={})
    images = {"bump": "{}.png", "albedo": "{}.png", "parent": "./{}"}
    red = '{"bump": "blue", "albedo": "white", "tint": "#ff0000", "parent": "bare.mat"}'
    project.write(declared(schema, 'colors = ["tint"]', **images))
    project.write({"red.mat": red, "twin.mat": red, "bare.mat": "{}"})
    project.write({f"{each}.png": png(each) for each in ("white", "blue", "green")})
    assert drawn(project, "red.mat").getpixel(SWATCH) == (255, 0, 0)
    facts = library(project)
    assert sorted(facts) == ["bare.mat", "blue.png", "red.mat", "twin.mat", "white.png"]
    assert {each["format"] for each in facts.values()} == {"forge"}
    assert facts["bare.mat"]["used_by"] == facts["blue.png"]["used_by"] == ["red.mat", "twin.mat"]
    assert facts["red.mat"]["same_as"] == ["twin.mat"]
    assert (facts["red.mat"]["texture_bytes"], facts["red.mat"]["unused"]) == (128, False)
    assert facts["bare.mat"]["no_picture"] == "It names no image, and has no colour."


def test_a_games_materials_and_shaders_are_in_the_report(project):
    project.copy(EXAMPLES / "nacatamalon")
    scene = "scenes/meadow.scene"
    project.write({scene: project.read(scene).replace('"none"', '"nne"').replace("glow", "glwo")})
    facts = json.loads(project.run("report", "--output-format", "json")[1])
    assets = {each["name"]: each for each in facts["assets"]}
    assert (facts["totals"]["faulty"], facts["totals"]["faults_elsewhere"]) == (1, 1)
    assert assets["grass"]["findings"][0]["code"] == "unknown-value"
    assert (assets["boulder"]["no_picture"], assets["boulder"]["texture_bytes"]) == (None, 4096)
    assert assets["grass.wgsl"]["used_by"] == [scene]


def test_memory_is_counted_through_an_atlas_and_for_an_image_too_large_to_draw(project):
    project.copy(EXAMPLES / "ldk")
    Image.new("1", (16384, 16384)).save("runtree/assets/textures/cobbles.png")
    facts = library(project)
    assert facts["torch.material"]["texture_bytes"] == 1024
    assert facts["cobbles.png"]["gpu_bytes"] == 1 << 30
    assert "too large to draw" in facts["cobbles.png"]["no_picture"]


def test_a_conductor_has_its_metals_colour(project):
    gold = '{"alpha": 0.1, "eta": [0.14, 0.37, 1.44], "k": [3.98, 2.39, 1.6]}'
    mix = f'"model": "mix", "base_color": [1, 1, 1], "weight": 1, "conductor": {gold}'
    project.write({"a.luscene.json": f'{{"version": 1, "materials": [{{"name": "a", {mix}}}]}}'})
    red, green, blue = drawn(project, "a.luscene.json").getpixel(SWATCH)
    assert red > green > blue + 50
    project.write({"a.luscene.json": project.read("a.luscene.json").replace("mix", "mox")})
    assert project.run("preview", "a.luscene.json")[0] == 1
