import os
import struct
import zlib

import pytest

from matls.formats.veduta.examples import CHECKER, manifest, source, textured, vmat, vtex
from matls.images import png

END = png.chunk(b"IEND", b"")
CRATE = "assets/materials/crate.vmat"


def said(project, *arguments):
    return [f"{each['path']}: {each['message']}" for each in project.findings(*arguments)]


def errors(project):
    return [each["path"] for each in project.findings() if each["severity"] == "error"]


@pytest.mark.parametrize("setting", [{}, manifest()])
def test_independent_faults_come_together(project, setting):
    members = '"cull": "back", "cull": "none", "glow": 1, "unlit": "yes", "alpha": "clear"'
    assert project.write(setting | vmat(members, "Old Crate")).codes() == [
        "bad-file-name", "duplicate-key", "unknown-field", "wrong-type", "unknown-value",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("members", "start"),
    [
        (
            '"alpha": "cutuot"',
            'alpha: unknown value "cutuot" (want one of [opaque blend cutout]);'
            ' did you mean "cutout"?',
        ),
        ('"alhpa": "cutout", "cutoff": 0.4', 'alhpa: unknown field; did you mean "alpha"?'),
        ('"alpha": 1, "cutoff": 0.4', "alpha: cannot use JSON number as string"),
        ('"color": "#ff0000"', 'color: unknown field; did you mean "albedo"?'),
        ('"grid": ["4x2"]', "grid[0]: cannot use JSON string as int"),
        ('"cull": "n"', 'cull: unknown value "n" (want one of [back none]); did you mean "none"?'),
        ('"cutoff": 7', 'cutoff: only allowed when alpha is "cutout"'),
        ('"alpha": "cutout", "cutoff": -0', "cutoff: -0 out of range (0, 1]"),
        ('"alpha": "cutout", "cutoff": 1e999', "cutoff: cannot use JSON number 1e999 as float32"),
        ('"grid": [0, 0]', "grid: needs a texture to cut into frames"),
        (
            '"grid": [1, 9223372036854775808]',
            "grid[1]: cannot use JSON number 9223372036854775808 as int",
        ),
        ('"cull": "\\u200b\\u0007\\ud800"', 'cull: unknown value "\\u200b\\a\ufffd"'),
        ('"Cull": "none"', 'Cull: write this key as "cull": the engine takes any letter case'),
        ('"albedo": "#ff 000"', 'albedo: color "#ff 000": invalid hex digits'),
    ],
)
def test_a_material_gets_the_engines_words(project, members, start):
    (message,) = said(project.write(vmat(members)))
    assert message.startswith(start)


@pytest.mark.parametrize(
    ("members", "paths"),
    [
        ('"cull": "front", "CULL": null', ["cull"]),
        ('"cutoff": 0.5, "CUTOFF": null', []),
        ('"UNLIT": 1, "unlit": true', ["UNLIT"]),
        ('"Veduta": null', ["veduta"]),
        ('"VEDUTA": 1, "Veduta": "material/1"', ["VEDUTA"]),
        ('"Grid": ["a"], "grid": null', ["Grid[0]"]),
    ],
)
def test_of_two_spellings_the_later_wins_as_in_go(project, members, paths):
    assert errors(project.write(vmat(members))) == paths


@pytest.mark.parametrize(
    ("files", "paths"),
    [
        (vtex(layers='{"type": "solid", "color": "#000000", "Radius": null, "CELLS": 0}'), []),
        (vtex(layers='{"TYPE": "solid", "color": "#000000", "Radius": 0}'), ["layers[0].radius"]),
        (
            vtex(layers='{"type": "noise", "color": "#000000", "octaves": null, "\u017feed": 1}'),
            ["layers[0].octaves"],
        ),
        (
            vtex(layers='{"type": "solid", "color": "#000000", "colors": [1]}'),
            ["layers[0].colors[0]"],
        ),
        (vtex(layers='{"kind": "solid", "color": "#000000"}'), ["layers[0].kind"]),
        (source("texture", CRATE, '"size": [8, 8], "grid": [2, 2]'), ["veduta"]),
        (
            vtex(layers='{"type": "circle", "center": ["8,8"], "radius": 1, "color": "#000000"}'),
            ["layers[0].center[0]"],
        ),
        (manifest('"bounds": [[0, 0, 0], ["1, 1, 1"]]'), ["bounds[1][0]"]),
        (vtex(layers="null"), ["layers[0].type"]),
        (vtex('"grid": [2, 2]', size="0, 16"), ["size[0]", "grid"]),
        (vtex('"frames": [], "play": "x", "edge": {}'), ["frames"]),
        (vtex('"grid": [0, 1], "frames": [{}]'), ["frames"]),
        (vtex('"grid": [2, 1], "clips": {"A": null}, "play": "A"'), ["clips.A", "clips.A", "play"]),
        (
            vtex(
                '"grid": [2, 1], "clips": {"a": {"fps": 1, "frames": [null],'
                ' "loop": false, "next": "a"}}'
            ),
            [],
        ),
        (
            vtex(f'"frames": [{{"layers": [{CHECKER}]}}]', ",".join([CHECKER] * 64)),
            ["frames[0].layers"],
        ),
        (vtex('"grid": [2, 2], "edge": {"priority": 1, "width": 4.5}'), ["edge.width"]),
        (
            manifest('"tick_rate": 0, "api": 0, "title": "", "default_seed": 18446744073709551615'),
            [],
        ),
        (
            manifest('"default_seed": -1, "api": 2, "icon": "/a.jpg"'),
            ["default_seed", "api", "icon", "icon"],
        ),
        (manifest('"script": "a.lua", "entry": ".", "cooked": "assets"'), ["entry", "cooked"]),
        (
            manifest('"invariants": ["a", "no_overlap:a,b", "a", "entity_count_max:0", "b:1"]'),
            [f"invariants[{n}]" for n in (2, 3, 4)],
        ),
        (manifest('"bounds": [[0, 0, 0], [1, 1e-50, 1]]'), ["bounds[1][1]"]),
        (manifest(engine="v1.0.0-rc.1+b-7"), []),
        (manifest(engine="v1.4294967296.0"), ["engine"]),
    ],
)
def test_textures_and_manifests_get_the_engines_errors(project, files, paths):
    assert errors(project.write(files)) == paths


def test_the_first_path_in_byte_order_owns_a_name(project):
    (finding,) = project.write(vmat("", "a/x") | vmat("", "a-b/x")).findings()
    assert finding["file"] == "assets/materials/a/x.vmat"
    assert finding["message"].startswith('the material name "x" is taken by materials/a-b/x.vmat:')


def test_an_image_without_its_texture_is_named(project):
    project.write(vmat('"texture": "wood"') | {"assets/textures/src/wood.png": png.sample()})
    assert "textures/src/wood.png exists but wood.vtex does not" in said(project)[0]


def test_a_missing_texture_gets_the_nearest_of_many_names(project):
    project.write({f"assets/textures/stone_{n}_wall.vtex": "" for n in range(300)})
    project.write(vmat('"texture": "tsone_123_wall"'))
    assert said(project, CRATE)[0].endswith('did you mean "stone_123_wall"?')


def test_the_walk_is_the_engines_inside_its_folders(project):
    project.write(manifest('"assets": ".art"') | {"elsewhere/a.vmat": "{"})
    for folder in ("node_modules", ".trash"):
        project.write({f".art/materials/{folder}/a.vmat": "{}"})
    os.symlink("../../elsewhere", ".art/materials/linked")
    found = [(each["file"], each["code"]) for each in project.findings()]
    assert found == [
        (".art/materials/node_modules/a.vmat", "bad-header"),
        ("elsewhere/a.vmat", "not-loaded"),
    ]
    assert "linked folders" in said(project, ".art/materials/linked/a.vmat")[0]


@pytest.mark.parametrize(
    "text", ["// made by a tool\r\nLayer0\r\n{\r\n}", '"Layer0" {', "<!-- dmx -->"]
)
def test_valves_files_are_not_ours(project, text):
    project.write({"materials/a.vmat": text, "maps/b.vmap": b"\0\1"})
    assert project.run("--allow-empty") == (
        0,
        "",
        "Checked 0 files. Skipped 2 files of other tools (--show-files).\n",
    )


def test_a_linked_assets_folder_is_read_through_its_link(project):
    project.write(manifest() | {"art/materials/a.vmat": "{}"})
    os.symlink("art", "assets")
    assert [(each["file"], each["code"]) for each in project.findings()] == [
        ("assets/materials/a.vmat", "bad-header")
    ]


def test_naming_all_the_assets_shows_a_faulty_manifest(project):
    project.write(manifest(engine="two") | vmat())
    assert (project.codes("assets"), project.codes("assets/materials")) == (["bad-setting"], [])


def test_a_clip_may_come_through_the_model(project):
    project.write(textured(texture='"grid": [2, 1], "clips": {"open": {"frames": [0], "fps": 1}}'))
    project.write(source("model", "assets/models/box.vmodel", '"parts": [{"material": "crate"}]'))
    entities = '"entities": [{"model": "box", "anim": "open"}, {"anim": "open"}]'
    (finding,) = project.write(source("prefab", "assets/prefabs/a.vprefab", entities)).findings()
    assert (finding["code"], finding["path"]) == ("missing-clip", "entities[1].anim")


def test_a_script_that_names_a_texture_uses_it(project):
    assert project.write(manifest() | vtex()).codes(info=True) == ["unused-texture"]
    assert project.write({"game/hud.lua": "hud.image('wood')"}).codes(info=True) == []


def _png(rows=b"\0\1\2" * 2, interlace=0, before=b"", end=END):
    header = png.chunk(b"IHDR", struct.pack(">IIBBBBB", 2, 2, 8, 0, 0, 0, interlace))
    return png.SIGNATURE + header + before + png.chunk(b"IDAT", zlib.compress(rows)) + end


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        (_png() + b"trailing", None),
        (_png(b"\0\7" + b"\0\7" + b"\0\7\7", interlace=1), None),
        (_png(b"\0\7" + b"\5\7" + b"\0\7\7", interlace=1), "damaged"),
        (_png(b"\0\1\2"), "too little"),
        (_png(b"\0\1\2" * 3), "more pixel data"),
        (_png(end=b""), "cut short"),
        (_png(before=png.chunk(b"tEXt", b"a")[:-1] + b"?"), "tEXt chunk has a wrong checksum"),
        (b"version https://git-lfs.github.com/spec/v1", "git lfs pull"),
    ],
    ids=range(8),
)
def test_images_are_judged_as_strictly_as_the_engine_does(project, image, cause):
    project.write(manifest() | vtex(layers='{"type": "image", "path": "a.png"}'))
    project.write({"assets/a.png": image})
    assert [cause in each for each in said(project, "assets/a.png")] == ([True] if cause else [])


@pytest.mark.parametrize(
    ("target", "codes"), [("src/a.png", []), ("../assets/src/a.png", ["missing-image"])]
)
def test_an_image_link_may_not_leave_the_assets(project, target, codes):
    project.write(vtex(layers='{"type": "image", "path": "a.png"}') | {"assets/src/a.png": _png()})
    os.symlink(target, "assets/a.png")
    assert project.codes() == codes


def test_keys_that_differ_in_case_are_merged_as_the_engine_does(project):
    noise = '{"type": "noise", "color": "#000000", "scale": 4, "octaves": 2, "Octaves": null}'
    assert project.write(vtex(layers=noise)).run()[0] == 0
    (text,) = vtex().values()
    text = text.replace('"layers"', '"Layers": [{"bogus": 1}], "layers"')
    assert "unknown-field" in project.write({"assets/textures/wood.vtex": text}).codes()
