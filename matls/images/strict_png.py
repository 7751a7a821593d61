"""Whether a PNG decodes under a strict decoder, Go's, without building its pixels."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from matls.images import png
from matls.images.png import Chunk, Damaged, Header

_PIECE = 1 << 20


def require_sound(file: BinaryIO) -> None:
    """Raises Damaged."""
    header = png.read_header(file.read(png.HEADER_SIZE))
    try:
        _require_rows(_inflated(_pixel_data(png.read_chunks(file), header)), header)
    except zlib.error:
        raise Damaged("its pixel data is damaged") from None


def _pixel_data(chunks: Iterable[Chunk], header: Header) -> Iterator[bytes]:
    """The first run of IDAT chunks, while every chunk up to IEND is judged."""
    seen: set[bytes] = set()
    run_is_over = False
    for chunk in chunks:
        name = chunk.name.decode("ascii", "replace")
        if not chunk.crc_is_right:
            raise Damaged(f"its {name} chunk has a wrong checksum")
        if not _is_legal(chunk, header, seen):
            raise Damaged(f"its {name} chunk is out of place or malformed")
        if chunk.name == b"IEND":
            return
        if chunk.name != b"IDAT":
            run_is_over = b"IDAT" in seen
        elif not run_is_over:
            yield chunk.data
        seen.add(chunk.name)
    raise Damaged("the file is cut short")


def _is_legal(chunk: Chunk, header: Header, seen: set[bytes]) -> bool:
    size, colour = len(chunk.data), header.colour_type
    has_palette = colour != png.PALETTE or b"PLTE" in seen
    if chunk.name == b"PLTE":
        fits = size % 3 == 0 and 0 < size // 3 <= min(256, 1 << header.depth)
        coloured = colour not in (png.GREY, png.GREY_ALPHA)
        return fits and coloured and not seen & {b"PLTE", b"tRNS", b"IDAT"}
    if chunk.name == b"tRNS":
        sizes = {png.GREY: (2,), png.RGB: (6,), png.PALETTE: range(257)}.get(colour, ())
        return size in sizes and has_palette and not seen & {b"tRNS", b"IDAT"}
    if chunk.name == b"IEND":
        return size == 0 and b"IDAT" in seen
    return has_palette if chunk.name == b"IDAT" else chunk.name != b"IHDR"


def _inflated(pieces: Iterable[bytes]) -> Iterator[bytes]:
    inflater = zlib.decompressobj()
    for piece in pieces:
        while not inflater.eof and (raw := inflater.decompress(piece, _PIECE)):
            yield raw
            piece = inflater.unconsumed_tail
    if not inflater.eof:
        raise Damaged("its pixel data is cut short")


def _require_rows(pieces: Iterable[bytes], header: Header) -> None:
    passes, total = [], 0
    for rows, stride in header.passes():
        passes.append((total, total + rows * stride, stride))
        total += rows * stride
    position = 0
    for piece in pieces:
        for start, end, stride in passes:
            first = start - position if start >= position else (start - position) % stride
            if max(piece[first : max(end - position, 0) : stride], default=0) > png.LAST_FILTER:
                raise Damaged("its pixel data is damaged")
        position += len(piece)
        if position > total:
            raise Damaged("it holds more pixel data than its size allows")
    if position < total:
        raise Damaged("it holds too little pixel data for its size")
