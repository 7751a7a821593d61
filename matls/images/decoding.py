"""Decodes pictures with Pillow's verdict, and measures their pixels. This module is heavy."""

from __future__ import annotations

import io
import math
import os
import warnings
from typing import Any, BinaryIO

# The sums here are small and already run on several threads; a pool for each would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import deflate
import numpy as np
from PIL import Image, PngImagePlugin, UnidentifiedImageError

from matls.images import png
from matls.images.facts import Facts, Fault
from matls.images.plain_png import PlainPng, Unusual
from matls.workspace import disk

# One sample of every pixel, by row and column.
Plane = np.ndarray[Any, Any]

_BITS = {"I;16": 16, "I": 32}
# So few that sums of products of 16-bit samples stay exact in a double.
_PIXELS_PER_STRIP = 1 << 16


def decode(path: str, sample: int | None = None) -> tuple[Facts | Fault, Plane | None]:
    """Also gives the plane of one `sample`, if that is the first or the picture is in colour."""
    # Pillow's remarks on odd files would land among the findings.
    warnings.filterwarnings("ignore", module=r"PIL\.")
    try:
        with disk.open_file(path) as file:
            try:
                return _by_shortcut(file, sample)
            except Unusual:
                pass
            return _in_full(file, sample)
    except disk.Unreadable as error:
        return Fault(str(error)), None
    except MemoryError:
        return Fault("there is not enough memory to decode it", is_final=False), None


def _by_shortcut(file: BinaryIO, sample: int | None) -> tuple[Facts, Plane | None]:
    """The first rows can prove that a picture varies, and its stream that it is sound."""
    plain = PlainPng(file)
    try:
        top = PngImagePlugin.PngImageFile(io.BytesIO(plain.top()))
        top.load()
    except Exception:
        raise Unusual from None
    facts = _facts(top)._replace(height=plain.header.height)
    if facts.flat is not None or facts.flat_alpha is not None:
        raise Unusual
    rows = plain.take_rows()
    if sample is None or (sample and not facts.has_green):
        return facts, None
    lane = _lane(plain.header, rows, sample)
    del rows
    mode = "I;16B" if facts.bits == 16 else "L"
    image = Image.frombytes(mode, facts.size, deflate.zlib_compress(lane, 0), "zip", mode)
    return facts, np.asarray(image)


def _lane(header: png.Header, rows: bytearray, sample: int) -> Any:
    """The filtered rows of one sample alone, and of its high byte unless the picture is grey.

    A filter predicts each byte from the same byte of other pixels, so the rest can be left out.
    """
    if header.colour_type == png.GREY:
        return rows
    size = header.depth // 8
    first = 0 if header.colour_type == png.GREY_ALPHA else sample * size
    table = np.frombuffer(rows, np.uint8).reshape(header.height, -1)
    return np.hstack([table[:, :1], table[:, 1 + first :: header.samples * size]]).reshape(-1)


def _in_full(file: BinaryIO, sample: int | None) -> tuple[Facts | Fault, Plane | None]:
    try:
        file.seek(0)
        image = Image.open(file)
        if image.format == "EPS":
            return Fault("it is a PostScript program, not a picture; export it as PNG"), None
        image.load()
    except MemoryError:
        raise
    except Exception as error:  # Pillow raises all sorts on a damaged file.
        return Fault(_reason(file, error)), None
    facts = _facts(image)
    if sample is None or (sample and not facts.has_green):
        return facts, None
    return facts, np.asarray(image.getchannel(sample) if len(image.getbands()) > 1 else image)


def _reason(file: BinaryIO, error: Exception) -> str:
    if isinstance(error, Image.DecompressionBombError):
        most = 2 * (Image.MAX_IMAGE_PIXELS or 0)
        return f"it has more than {most:,} pixels; export it smaller"
    file.seek(0)
    head = file.read(png.HEADER_SIZE)
    if not head or head.startswith((png.LFS_POINTER, png.SIGNATURE)):
        try:
            png.read_header(head)
        except png.Damaged as fault:
            return str(fault)
    elif isinstance(error, UnidentifiedImageError):
        return "it is not an image; export it as PNG"
    if "truncated" in str(error).lower():
        return "the file is cut short; export or download it again"
    if "too large" in str(error).lower():
        return "it holds too much metadata; export it again without"
    return "its data is damaged; export or download it again"


def _facts(image: Image.Image) -> Facts:
    bands = image.getbands()
    extrema: Any
    if len(bands) > 1:
        extrema = image.getextrema()
    else:
        # Pillow cannot take the extrema of every one-band mode.
        pixels = np.asarray(image)
        extrema = [(float(pixels.min()), float(pixels.max()))]
    pooled = {value for pair in extrema[:3] for value in pair}
    last = set(extrema[-1]) if len(bands) in (2, 4) else set()
    has_table = "transparency" in image.info
    return Facts(
        image.format or "",
        *image.size,
        channels=3 if image.mode == "P" else len(bands),
        bits=_BITS.get(image.mode, 8),
        has_palette=image.mode == "P",
        transparency="channel" if "A" in bands[1:][-1:] else "table" if has_table else "none",
        flat=pooled.pop() if len(pooled) == 1 else None,
        flat_alpha=last.pop() if len(last) == 1 else None,
    )


def slope_correlation(green: Plane, heights: Plane) -> float | None:
    """Pearson's r between `green` and the downward slope of `heights`; None if either is even."""
    rows, columns = heights.shape
    if rows < 2:
        return None
    if heights.dtype.itemsize > 2:
        return _float_correlation(green, np.gradient(heights.astype(np.float32), axis=0))
    totals = [0] * 5
    step = max(_PIXELS_PER_STRIP // columns, 1)
    for start in range(0, rows, step):
        g = green[start : start + step].astype(np.float64).ravel()
        d = _doubled_slopes(heights, start, min(start + step, rows)).ravel()
        sums = g.sum(), d.sum(), g @ g, d @ d, g @ d
        totals = [total + int(each) for total, each in zip(totals, sums, strict=True)]
    count, (sum_g, sum_d, sum_gg, sum_dd, sum_gd) = rows * columns, totals
    spread = (count * sum_gg - sum_g**2) * (count * sum_dd - sum_d**2)
    return (count * sum_gd - sum_g * sum_d) / math.sqrt(spread) if spread > 0 else None


def _doubled_slopes(heights: Plane, start: int, end: int) -> Plane:
    """Twice the slope, which is whole: across both neighbours, or to the one that an edge has."""
    near = heights[max(start - 1, 0) : end + 1].astype(np.float64)
    parts = [near[2:] - near[:-2]]
    if start == 0:
        parts.insert(0, 2 * (near[1:2] - near[:1]))
    if end == len(heights):
        parts.append(2 * (near[-1:] - near[-2:-1]))
    return np.concatenate(parts) if len(parts) > 1 else parts[0]


def _float_correlation(green: Plane, slopes: Plane) -> float | None:
    with np.errstate(all="ignore"):
        correlation = float(np.corrcoef(green.ravel(), slopes.ravel())[0, 1])
    return correlation if math.isfinite(correlation) else None
