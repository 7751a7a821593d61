"""Pictures small enough to work out on paper."""

import json
import os
import struct
import subprocess
import sys

import numpy as np
import pytest

from matls.formats.veduta import painter
from matls.formats.veduta.painter import CannotPaint, paint
from matls.formats.veduta.painter.mipmaps import next_level
from matls.formats.veduta.texture import TEXTURE
from matls.images import png
from matls.images.rgba import decode_rgba
from matls.workspace import Workspace
from matls.workspace.disk import Missing
from matls.workspace.file import File

RED, BLUE, CLEAR = [255, 0, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0]
WHITE = "#ffffff"


def checked(size, *layers, **members):
    workspace, path = Workspace(), os.path.abspath("a.vtex")
    root = {"veduta": "texture/1", "size": size, "layers": layers, **members}
    workspace.buffers[path] = json.dumps(root).encode()
    return TEXTURE.load(File.at(workspace, path))


def solid(colour, **more):
    return {"type": "solid", "color": colour, **more}


def painted(size, *layers, image=b"", only_layer=None, **members):
    return paint(checked(size, *layers, **members), lambda path: image, only_layer=only_layer)


@pytest.mark.parametrize(
    ("layers", "pixel"),
    [
        ([solid("#ff0000", opacity=0)], CLEAR),
        ([solid("#ff0000", opacity=0.001)], [255, 0, 0, 0]),
        ([solid("#336699", blend="multiply")], [51, 102, 153, 255]),
        ([solid("#336699"), solid("#cccccc", blend="multiply")], [41, 82, 122, 255]),
        ([solid("#336699"), solid("#333333", blend="screen")], [92, 133, 173, 255]),
        ([solid("#336699"), solid("#808080", blend="add")], [179, 230, 255, 255]),
        ([solid("#ff0000", opacity=0.5), solid("#0000ff", opacity=0.5)], [85, 0, 170, 191]),
        ([solid("#ff0000", opacity=None, blend="")], RED),
        ([{"TYPE": "solid", "Color": "#FF0000"}], RED),
    ],
)
def test_compositing(layers, pixel):
    assert painted([1, 1], *layers).tolist() == [[pixel]]


@pytest.mark.parametrize(
    ("layer", "alphas"),
    [
        ({"type": "rect", "xy": [0.5, None], "size": [1.75, 1], "color": WHITE}, [128, 255, 64]),
        # Both edges lie on samples, which count.
        ({"type": "rect", "xy": [0.875, 0], "size": [0.25, 1], "color": WHITE}, [64, 64, 0]),
        ({"type": "circle", "center": [1.5, 0.5], "radius": 0.5, "color": WHITE}, [0, 191, 0]),
        ({"type": "gradient", "from": "#ffffff00", "to": WHITE, "angle_deg": -180}, [255, 128, 0]),
        ({"type": "stripes", "width": 1.25, "colors": [WHITE, "#00000000"]}, [255, 64, 128]),
        ({"type": "checker", "cells": 2, "colors": [WHITE, "#00000000"]}, [0, 255, 255]),
    ],
)
def test_coverage(layer, alphas):
    assert painted([3, 1], layer)[0, :, 3].tolist() == alphas


def test_noise_of_one_vast_cell_is_its_first_lattice_point():
    """That is 0.2031 for seed 0."""
    assert (painted([2, 2], {"type": "noise", "color": WHITE, "scale": 1e-9})[..., 3] == 52).all()


SHEET = {"frames": [{"layers": [solid("#ff000000")]}, {"layers": [solid("#0000ff")]}]}


@pytest.mark.parametrize(
    ("route", "row"),
    [(None, [RED, BLUE]), (("layers", 0), [RED, RED]), (("frames", 1, "layers", 0), [CLEAR, BLUE])],
)
def test_frames_lie_side_by_side_and_a_layer_can_stand_alone(route, row):
    assert painted([1, 1], solid("#ff0000"), only_layer=route, **SHEET).tolist() == [row]


def test_mipmaps_weigh_by_alpha_and_drop_an_odd_column():
    row = np.array([[RED, [0, 0, 255, 85], BLUE]], np.uint8)
    assert next_level(row).tolist() == [[[191, 0, 64, 170]]]


@pytest.mark.parametrize(
    ("members", "size", "last_frame", "texels"),
    [
        ({}, (6, 4), (0, 0, 6, 4), 24 + 6 + 1),
        ({"mipmaps": False}, (6, 4), (0, 0, 6, 4), 24),
        ({"grid": [3, 2]}, (6, 4), (4, 2, 2, 2), 24),
        (SHEET, (12, 4), (6, 0, 6, 4), 48),
        (SHEET | {"mipmaps": True}, (12, 4), (6, 0, 6, 4), 48 + 12 + 3 + 1),
    ],
)
def test_sizes(members, size, last_frame, texels):
    texture = checked([6, 4], solid(WHITE), **members)
    assert painter.size_of(texture) == size
    assert painter.frame_rects(texture)[-1] == last_frame
    assert painter.gpu_bytes(texture) == 4 * texels


def test_sizes_need_no_numpy():
    code = (
        "import sys; from matls.formats.veduta.painter import gpu_bytes;"
        " gpu_bytes({'size': [4, 4]}); sys.exit('numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def row_of(width, depth, colour_type, data, **chunks):
    preamble = b"".join(png.chunk(name.encode(), body) for name, body in chunks.items())
    return png.encode(png.Header(width, 1, depth, colour_type, False), b"\0" + data, preamble)


def wide(*samples):
    return struct.pack(f">{len(samples)}H", *samples)


@pytest.mark.parametrize(
    ("data", "pixels"),
    [
        (row_of(2, 1, png.GREY, b"\x40"), [[0, 0, 0, 255], [255] * 4]),
        (row_of(2, 2, png.GREY, b"\x60", tRNS=wide(2)), [[85, 85, 85, 255], [170, 170, 170, 0]]),
        (row_of(1, 8, png.GREY_ALPHA, b"\7\x09"), [[7, 7, 7, 9]]),
        (
            row_of(2, 8, png.RGB, b"\1\2\3\1\2\4", tRNS=wide(1, 2, 3)),
            [[1, 2, 3, 0], [1, 2, 4, 255]],
        ),
        (
            row_of(2, 4, png.PALETTE, b"\x05", PLTE=b"\1\2\3", tRNS=b"\4"),
            [[1, 2, 3, 4], [0, 0, 0, 255]],
        ),
        (
            row_of(2, 16, png.GREY, wide(0x1234, 0x1235), tRNS=wide(0x1234)),
            [[18, 18, 18, 0], [18, 18, 18, 255]],
        ),
        (
            row_of(2, 16, png.RGB, wide(256, 512, 768, 256, 512, 769), tRNS=wide(256, 512, 769)),
            [[1, 2, 3, 255], [1, 2, 3, 0]],
        ),
        # Premultiplied by 384, the colour 0x8000 comes back as 0x7FFF, and 0x0100 as 170.
        (row_of(1, 16, png.RGBA, wide(0x8000, 0x0100, 0xFFFF, 384)), [[127, 0, 255, 1]]),
        (row_of(1, 16, png.GREY_ALPHA, wide(0x0100, 384)), [[0, 0, 0, 1]]),
        (row_of(1, 8, png.GREY, b"\7", gAMA=bytes(4), iCCP=b"?"), [[7, 7, 7, 255]]),
        (
            png.encode(png.Header(2, 1, 8, png.GREY, True), b"\0\1\0\2"),
            [[1, 1, 1, 255], [2, 2, 2, 255]],
        ),
    ],
    ids=lambda each: "",
)
def test_every_sort_of_png(data, pixels):
    assert decode_rgba(data, 8).tolist() == [pixels]


IMAGE = {"type": "image", "path": "a.png"}
BLACK_WHITE = row_of(2, 8, png.GREY, b"\0\xff")


def test_images_are_blurred_averaged_and_centred():
    assert painted([4, 1], IMAGE | {"fit": "stretch"}, image=BLACK_WHITE)[0, :, 0].tolist() == [
        0, 64, 191, 255,
    ]  # fmt: skip
    assert painted([1, 1], IMAGE, image=BLACK_WHITE).tolist() == [[[128] * 4]]
    cut = painted([3, 1], IMAGE | {"rect": [1, 0, 1, 1]}, image=BLACK_WHITE)
    assert cut.tolist() == [[CLEAR, [255] * 4, CLEAR]]


@pytest.mark.parametrize(
    ("size", "layer", "more", "words"),
    [
        ([1, 1], IMAGE, {"image": BLACK_WHITE[:-5]}, '"a.png" cannot be used: the file is cut'),
        ([1, 1], IMAGE, {"image": row_of(8193, 8, png.GREY, bytes(8193))}, "at most 8192"),
        ([1, 1], IMAGE | {"rect": [0, 0, 3, 1]}, {"image": BLACK_WHITE}, "not inside the image"),
        ([1, 1], solid(WHITE), {"only_layer": ("layers", 1)}, r"no layer at layers\[1\]"),
        ([1, 0], solid(WHITE), {}, "errors"),
        (None, solid(WHITE), {}, "errors"),
        ([4096, 1], solid(WHITE), SHEET, "errors"),
        ([1, 1], solid("white"), {}, "errors"),
        ([1, 1], solid(None), {}, "errors"),
        ([1, 1], {"type": "blob"}, {}, "errors"),
        ([1, 1], None, {}, "errors"),
        ([1, 1], 7, {}, "errors"),
    ],
)
def test_a_refusal_says_why(size, layer, more, words):
    with pytest.raises(CannotPaint, match=words):
        painted(size, layer, **more)


def test_an_unreadable_image_is_a_refusal_too():
    def read_image(path):
        raise Missing("it is gone")

    with pytest.raises(CannotPaint, match="it is gone"):
        paint(checked([1, 1], IMAGE), read_image)
