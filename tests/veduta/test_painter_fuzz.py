"""Random textures, painted with every shortcut and with none."""

import io
import random

import numpy as np
import pytest
from PIL import Image

from matls.formats.veduta import certainties
from matls.formats.veduta.painter import paint, recipe_of, sheet
from matls.formats.veduta.painter.inspection import inspect
from matls.formats.veduta.painter.verdicts import Questions
from matls.formats.veduta.texture_advice import certainly_idle
from tests.veduta.slow_painter import SlowPainter

# Numpy's warnings of overflow and division by zero would land among the findings.
pytestmark = pytest.mark.filterwarnings("error")

IMAGES = {
    f"{width}.png": np.random.default_rng(width).integers(0, 256, (height, width, 4), np.uint8)
    for width, height in ((3, 2), (7, 23), (21, 9))
}
IMAGES["3.png"][..., 3] = 255
IMAGES["7.png"][::2, :, 3] = 0


def read_image(path):
    file = io.BytesIO()
    Image.fromarray(IMAGES[path]).save(file, "PNG")
    return file.getvalue()


def random_layer(rng):
    def colour():
        return "#" + rng.randbytes(3).hex() + rng.choice(["", "", "00", rng.randbytes(1).hex()])

    def length():
        # Eighths put edges exactly on samples.
        extreme = rng.choice([1e-45, 1e-20, 1e-7, 1e9, 1e16, 3e38])
        usual = [rng.randint(1, 8), rng.randint(1, 64) / 8, rng.uniform(0.01, 12)]
        return rng.choice([*usual, *usual, extreme])

    def point():
        return [length() * rng.choice([1, 1, 1, -1, 0]) for _ in "xy"]

    angle = rng.choice([45 * rng.randint(-12, 12), rng.uniform(-540, 540), length()])
    shape = {"color": colour(), "outline": rng.choice([0, length(), length() / 4 or 1])}
    palette, far = [colour() for _ in range(3)], length()
    kind, fields = rng.choice([
        ("solid", {"color": colour()}),
        ("checker", {"cells": rng.choice([1, 2, 3, 7, 4096]), "colors": palette[:2]}),
        ("gradient", {"from": colour(), "to": colour(), "angle_deg": angle}),
        ("stripes", {"width": length(), "colors": rng.choices(palette, k=4), "angle_deg": angle}),
        ("rect", {"xy": point(), "size": [length(), length()], **shape}),
        ("rect", {"xy": point(), "size": [length(), length()], "corner": length(), **shape}),
        ("circle", {"center": point(), "radius": length(), **shape}),
        ("circle", {"center": [rng.choice([far, -far]), 2.125], "radius": far, **shape}),
        ("noise", {
            "color": colour(),
            "seed": rng.randrange(-(2**63), 2**63),
            "scale": min(length(), 4096),
            "octaves": rng.randint(1, 8),
        }),
        ("image", {
            "path": rng.choice(list(IMAGES)),
            "fit": rng.choice(["contain", "cover", "stretch"]),
            **rng.choice([{}, {}, {"rect": [1, 0, 2, 1]}]),
        }),
    ])  # fmt: skip
    blend = rng.choice(["normal", "normal", "multiply", "screen", "add"])
    opacity = rng.choice([1, 1, 1, rng.random(), rng.random(), 0, 1e-44])
    return {"type": kind, "blend": blend, "opacity": opacity, **fields}


def random_texture(seed):
    rng = random.Random(seed)

    def layers():
        return [random_layer(rng) for _ in range(rng.randint(1, 4))]

    size = [rng.randint(1, 10), rng.randint(1, 10)]
    texture = {"size": size, "tiling": rng.random() < 0.5, "layers": layers()}
    if rng.random() < 0.2:
        texture["frames"] = [{"layers": layers()} for _ in range(2)]
    return texture


@pytest.mark.parametrize("band", [1, 24, 1000])
def test_no_shortcut_changes_a_byte(monkeypatch, band):
    monkeypatch.setattr(sheet, "_BAND_PIXELS", band)
    monkeypatch.setattr(sheet, "_MOST_KEPT_PIXELS", 30)
    monkeypatch.setattr("matls.formats.veduta.painter.image._TAPS_AT_ONCE", 40)
    for seed in range(band * 100, band * 100 + 100):
        texture = random_texture(seed)
        wanted = SlowPainter(texture, IMAGES).paint()
        assert np.array_equal(paint(texture, read_image), wanted), texture


def test_what_is_said_of_layers_and_alpha_agrees_with_painting_again(monkeypatch):
    monkeypatch.setattr(sheet, "_BAND_PIXELS", 24)
    for seed in range(150):
        texture = random_texture(seed)
        layers, whole = texture["layers"], paint(texture, read_image).astype(int)
        others = [texture | {"layers": layers[:n] + layers[n + 1 :]} for n in range(len(layers))]
        idle = [
            n for n, each in enumerate(others) if abs(paint(each, read_image) - whole).max() < 2
        ]
        verdicts = inspect(recipe_of(texture), Questions(True, True, True), read_image)
        assert verdicts.idle_layers == idle, texture
        assert {index for index, *_ in certainly_idle(layers)} <= set(idle), texture
        assert not (certainties.has_transparency(texture) and verdicts.is_opaque), texture
        assert verdicts.is_opaque or not certainties.is_opaque(texture), texture
