"""A texture's rules across fields: layer counts, frames, clips and edges."""

import pytest

from matls.formats.veduta.examples import CHECKER, vtex

FRAME = f'{{"layers": [{CHECKER}]}}'


def many(text, count):
    return ", ".join([text] * count)


def sheet(clip, name="walk"):
    return vtex(f'"grid": [2, 1], "clips": {{"{name}": {clip}}}')


def once(members):
    return sheet(f'{{"frames": [0], "fps": 8, {members}}}')


CASES = {
    "no-layers": (vtex(layers=""), "missing-field", "layers"),
    "many-layers": (vtex(layers=many(CHECKER, 65)), "wrong-length", "layers"),
    "frames-and-grid": (
        vtex(f'"grid": [2, 1], "frames": [{FRAME}]'),
        "field-not-allowed",
        "frames",
    ),
    "no-frames": (vtex('"frames": []'), "wrong-length", "frames"),
    "many-frames": (vtex(f'"frames": [{many(FRAME, 257)}]'), "wrong-length", "frames"),
    "wide": (vtex(f'"frames": [{many(FRAME, 3)}]', size="2048, 16"), "frame-size", "frames"),
    "empty-frame": (vtex('"frames": [{}]'), "missing-field", "frames[0].layers"),
    "full-frame": (
        vtex(f'"frames": [{FRAME}]', many(CHECKER, 64)),
        "wrong-length",
        "frames[0].layers",
    ),
    "tiling-sheet": (vtex('"grid": [2, 1], "tiling": true'), "field-not-allowed", "tiling"),
    "no-sheet": (vtex('"clips": {"a": {"frames": [0], "fps": 8}}'), "field-not-allowed", "clips"),
    "clip-name": (sheet('{"frames": [0], "fps": 8}', "Walk"), "bad-name", "clips.Walk"),
    "null-clip": (sheet("null"), "missing-field", "clips.walk"),
    "far-frame": (sheet('{"frames": [2], "fps": 8}'), "out-of-range", "clips.walk.frames[0]"),
    "next-of-loop": (once('"next": "walk"'), "field-not-allowed", "clips.walk.next"),
    "next-unknown": (once('"loop": false, "next": "wlak"'), "unknown-clip", "clips.walk.next"),
    "two-borders": (
        vtex('"autotile": true, "edge": {"priority": 1}'),
        "field-not-allowed",
        "autotile",
    ),
    "autotile-size": (vtex('"autotile": true'), "frame-size", "autotile"),
    "odd-edge": (vtex('"edge": {"priority": 1, "width": 2}', size="15, 16"), "frame-size", "edge"),
    "wide-edge": (vtex('"edge": {"priority": 1, "width": 9}'), "out-of-range", "edge.width"),
}


@pytest.mark.parametrize("case", CASES)
def test_one_fault_gives_one_error(project, snapshot, case):
    files, code, path = CASES[case]
    (finding,) = [each for each in project.write(files).findings() if each["severity"] == "error"]
    assert (finding["code"], finding["path"]) == (code, path)
    assert finding["message"] == snapshot
