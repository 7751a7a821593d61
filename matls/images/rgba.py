"""A PNG's pixels as Go's decoder gives them. This module is heavy.

Pillow only undoes the compression and the filters. Its own reader drops the low bytes of 16-bit
colour, clips 16-bit grey, and refuses some files for their metadata.
"""

from __future__ import annotations

import io

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from matls.images import png
from matls.images.strict_png import require_sound

# By row, column and channel.
Pixels = NDArray[np.uint8]

_MODES = {1: "L", 2: "LA", 3: "RGB", 4: "RGBA"}
_FULL = 0xFFFF
_ROWS_PER_STRIP = 64


def decode_rgba(data: bytes, largest_side: int) -> Pixels:
    """Straight 8-bit RGBA, without gamma or profiles. Raises `png.Damaged`."""
    header = png.read_header(data)
    if max(header.width, header.height) > largest_side:
        raise png.Damaged(
            f"it is {header.width} x {header.height} px; at most {largest_side} a side"
        )
    require_sound(io.BytesIO(data))
    chunks: dict[bytes, list[bytes]] = {b"IDAT": [], b"PLTE": [], b"tRNS": []}
    for chunk in png.read_chunks(io.BytesIO(data)):
        if chunk.name == b"IEND":
            break
        chunks.get(chunk.name, []).append(chunk.data)
    stream, palette, transparency = map(b"".join, chunks.values())
    if header.depth == 16:
        return _narrowed(_wide_samples(header, stream), transparency)
    if header.samples > 1:
        mode = _MODES[header.samples]
        return _with_alpha(_unfiltered(header, stream, mode, mode), transparency[1::2])
    indexes = _unfiltered(header, stream, "P", f"P;{header.depth}".removesuffix(";8"))
    return _colour_table(header, palette, transparency)[indexes[..., 0]]


def _unfiltered(header: png.Header, stream: bytes, mode: str, layout: str) -> Pixels:
    size = header.width, header.height
    try:
        image = Image.frombytes(mode, size, stream, "zip", layout, header.interlaced)
    except ValueError:
        raise png.Damaged("its pixel data is damaged") from None
    return np.asarray(image).reshape(header.height, header.width, -1)


def _colour_table(header: png.Header, palette: bytes, transparency: bytes) -> Pixels:
    if header.colour_type == png.GREY:
        step = 255 // (2**header.depth - 1)
        greys = np.arange(0, 256, step, dtype=np.uint8).reshape(1, -1, 1)
        key = bytes(low * step % 256 for low in transparency[1:])
        return _with_alpha(greys, key).reshape(-1, 4)
    # An index beyond the palette is opaque black.
    colours = np.frombuffer(palette.ljust(3 * 256, b"\0"), np.uint8).reshape(-1, 3)
    return np.column_stack([colours, np.frombuffer(transparency.ljust(256, b"\xff"), np.uint8)])


def _with_alpha(samples: Pixels, key: bytes) -> Pixels:
    """`key` is the colour that stands for transparent, if there is one."""
    channels = samples.shape[2]
    if channels == 4:
        return samples
    pixels = np.full((*samples.shape[:2], 4), 255, np.uint8)
    for channel in range(3):
        pixels[..., channel] = samples[..., channel if channels == 3 else 0]
    if channels == 2:
        pixels[..., 3] = samples[..., 1]
    elif key:
        pixels[(samples == np.frombuffer(key, np.uint8)).all(axis=2), 3] = 0
    return pixels


def _wide_samples(header: png.Header, stream: bytes) -> NDArray[np.uint16]:
    if header.samples <= 2:
        # To the filters, these are 8-bit pixels with twice the channels.
        mode = _MODES[2 * header.samples]
        return _unfiltered(header, stream, mode, mode).view(">u2")
    mode = _MODES[header.samples]
    samples = _unfiltered(header, stream, mode, f"{mode};16B").astype(np.uint16)
    samples <<= 8
    samples |= _unfiltered(header, stream, mode, f"{mode};16L")
    return samples


def _narrowed(samples: NDArray[np.uint16], key: bytes) -> Pixels:
    pixels = np.empty((*samples.shape[:2], 4), np.uint8)
    for top in range(0, len(samples), _ROWS_PER_STRIP):
        rows = slice(top, top + _ROWS_PER_STRIP)
        strip = samples[rows].astype(np.uint32)
        if strip.shape[2] in (2, 4):
            # Go premultiplies and divides again, which rounds down twice.
            alpha = strip[..., -1:]
            strip[..., :-1] = strip[..., :-1] * alpha // _FULL * _FULL // np.maximum(alpha, 1)
        pixels[rows] = _with_alpha((strip >> 8).astype(np.uint8), b"")
        if key:
            pixels[rows][(strip == np.frombuffer(key, ">u2")).all(axis=2), 3] = 0
    return pixels
