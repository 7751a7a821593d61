"""The shortcuts give what a plain, full decode gives."""

import io
import random
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from matls.images import decoding, png
from matls.images.facts import Facts, channels_and_bits
from matls.images.measuring import measure, measure_relief

LAYOUTS = [(colour, depth) for colour in (0, 2, 4, 6) for depth in (8, 16)]
LAYOUTS += [(0, 1), (0, 4), (3, 2), (3, 8)]


def random_png(seed, layout, width, height, even_rows=0):
    """Rows of noise under random filters, after `even_rows` of zeros."""
    rng, header = random.Random(seed), png.Header(width, height, layout[1], layout[0], False)
    stride = header.passes()[0][1]
    rows = (
        bytes(stride) if y < even_rows else bytes([rng.randrange(5)]) + rng.randbytes(stride - 1)
        for y in range(height)
    )
    return png.encode(header, b"".join(rows))


def pixels(data):
    image = Image.open(io.BytesIO(data))
    return np.asarray(image).reshape(image.height, image.width, -1)


@pytest.fixture
def put(tmp_path):
    def put(data, name="a.png"):
        (tmp_path / name).write_bytes(data)
        return str(tmp_path / name)

    return put


@given(
    st.integers(),
    st.sampled_from(LAYOUTS),
    st.integers(1, 9),
    st.integers(1, 14),
    st.integers(0, 14),
)
def test_facts_match_the_pixels(put, seed, layout, width, height, even_rows):
    data = random_png(seed, layout, width, height, even_rows)
    facts, array = measure(put(data), use_cache=False), pixels(data)
    assert facts.size == (width, height)
    assert (facts.channels, facts.bits) == channels_and_bits(png.read_header(data))
    assert (facts.flat is not None) == (array[..., :3].min() == array[..., :3].max())
    if facts.channels == 4:
        assert (facts.flat_alpha is not None) == (array[..., 3].min() == array[..., 3].max())


@given(
    st.integers(),
    st.sampled_from([(2, 8), (2, 16), (6, 8), (6, 16), (4, 16)]),
    st.sampled_from(LAYOUTS),
    st.integers(2, 14),
    st.sampled_from([0, 9]),
    st.sampled_from([1, 15, 1000]),
)
def test_correlation_matches_numpy(put, monkeypatch, seed, normal, height, rows, even_rows, strip):
    monkeypatch.setattr(decoding, "_PIXELS_PER_STRIP", strip)
    one, other = random_png(seed, normal, 5, rows), random_png(seed + 1, height, 5, rows, even_rows)
    slopes = np.gradient(pixels(other)[..., 0].astype(float), axis=0).ravel()
    found = measure_relief(put(one), put(other, "b.png"), use_cache=False).correlation
    if slopes.min() == slopes.max():
        assert found is None
    else:
        assert found == pytest.approx(np.corrcoef(pixels(one)[..., 1].ravel(), slopes)[0, 1])


@pytest.mark.parametrize(("mode", "bits"), [("I", 32), ("F", 8)])
def test_wide_heights_of_other_formats(put, mode, bits):
    file = io.BytesIO()
    heights = np.cumsum(np.arange(64).reshape(8, 8) ** 2, axis=0) * 1000
    Image.fromarray(heights.astype("i4" if mode == "I" else "f4")).save(file, "TIFF")
    normal = random_png(1, (2, 8), 8, 8)
    relief = measure_relief(put(normal), put(file.getvalue(), "b.png"), use_cache=False)
    slopes = np.gradient(heights, axis=0).ravel()
    assert (relief.height.format, relief.height.bits) == ("TIFF", bits)
    assert relief.correlation == pytest.approx(
        np.corrcoef(pixels(normal)[..., 1].ravel(), slopes)[0, 1]
    )


def damaged(seed):
    rng = random.Random(seed)
    sound = random_png(seed, rng.choice(LAYOUTS), 4, 12)
    rows = bytearray(zlib.decompress(sound[41:-16]))
    stride = len(rows) // 12
    match rng.randrange(8):
        case 0:
            rows[stride * rng.randrange(12)] = 5
        case 1:
            rows = rows[: rng.choice([stride * 10, len(rows) - 1])]
        case 2:
            rows += bytes(rng.choice([1, stride]))
    stream = zlib.compress(rows)
    stream = rng.choice([stream] * 4 + [stream[:-4], stream[:-1] + b"?", stream + b"junk"])
    cut = rng.randrange(len(stream))
    chunks = [(b"IDAT", stream[:cut]), (b"IDAT", stream[cut:]), (b"IEND", b"")]
    if rng.random() < 0.5:
        name = rng.choice([b"gAMA", b"tEXt", b"zTXt", b"IEND", b"IHDR", b"fdAT", b"a b!", b"tRNS"])
        chunks.insert(rng.randrange(4), (name, rng.randbytes(rng.choice([1, 4]))))
    data = bytearray(sound[:33] + b"".join(png.chunk(*each) for each in chunks))
    if rng.random() < 0.3:
        data[rng.randrange(24, len(data))] ^= 1 << rng.randrange(8)
    return bytes(data[: rng.choice([None] * 5 + [-12, -rng.randrange(1, 40)])])


def test_damaged_files_get_pillows_verdict(put):
    reports = set()
    for seed in range(800):
        data = damaged(seed)
        try:
            Image.open(io.BytesIO(data)).load()
            decodes = True
        except Exception:
            decodes = False
        assert isinstance(measure(put(data), use_cache=False), Facts) == decodes, seed
        reports.add(decodes)
    assert reports == {True, False}
