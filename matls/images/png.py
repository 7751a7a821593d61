"""The structure of a PNG file: its header and its chunks."""

from __future__ import annotations

import struct
import zlib
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

SIGNATURE = b"\x89PNG\r\n\x1a\n"
HEADER_SIZE = 33
GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
_SAMPLES = {GREY: 1, RGB: 3, PALETTE: 1, GREY_ALPHA: 2, RGBA: 4}
_DEPTHS = {GREY: (1, 2, 4, 8, 16), PALETTE: (1, 2, 4, 8)}
LFS_POINTER = b"version https://git-lfs"
LAST_FILTER = 4
_LOOKALIKES = {
    LFS_POINTER: "it is a Git LFS pointer, not the image; run `git lfs pull`",
    b"\xff\xd8\xff": "it is a JPEG with a .png name; export it as PNG",
}
# Adam7: each pass's first column and row, and its steps across and down.
_PASSES = (
    (0, 0, 8, 8),
    (4, 0, 8, 8),
    (0, 4, 4, 8),
    (2, 0, 4, 4),
    (0, 2, 2, 4),
    (1, 0, 2, 2),
    (0, 1, 1, 2),
)


class Damaged(Exception):
    """Its text says what is wrong, in words for the user."""


class Header(NamedTuple):
    width: int
    height: int
    depth: int
    colour_type: int
    interlaced: bool

    @property
    def samples(self) -> int:
        return _SAMPLES[self.colour_type]

    def passes(self) -> list[tuple[int, int]]:
        """For each run of equal rows: their number, and their size with the filter byte."""
        bits = self.depth * self.samples
        sizes = [
            (len(range(top, self.height, down)), len(range(left, self.width, across)))
            for left, top, across, down in (_PASSES if self.interlaced else [(0, 0, 1, 1)])
        ]
        return [
            (rows, 1 + (columns * bits + 7) // 8) for rows, columns in sizes if rows and columns
        ]


class Chunk(NamedTuple):
    name: bytes
    data: bytes
    crc: bytes

    @property
    def crc_is_right(self) -> bool:
        return zlib.crc32(self.data, zlib.crc32(self.name)).to_bytes(4) == self.crc


def read_header(head: bytes) -> Header:
    """From the first HEADER_SIZE bytes of a file. Raises Damaged."""
    if not head.startswith(SIGNATURE):
        known = (reason for start, reason in _LOOKALIKES.items() if head.startswith(start))
        raise Damaged(next(known, "it is not a PNG file" if head else "the file is empty"))
    if len(head) < HEADER_SIZE or head[8:16] != b"\0\0\0\rIHDR":
        raise Damaged("its PNG header is missing or cut short")
    width, height, depth, colour, packing, filtering, interlace, crc = struct.unpack_from(
        ">IIBBBBBI", head, 16
    )
    legal = colour in _SAMPLES and depth in _DEPTHS.get(colour, (8, 16)) and width and height
    if not legal or packing or filtering or interlace > 1 or crc != zlib.crc32(head[12:29]):
        raise Damaged("its PNG header is damaged")
    return Header(width, height, depth, colour, bool(interlace))


def read_chunks(file: BinaryIO) -> Iterator[Chunk]:
    """The chunks after the header, to the end of the file. Raises Damaged inside one."""
    left = file.seek(0, 2) - HEADER_SIZE
    file.seek(HEADER_SIZE)
    while left > 0:
        length, name = struct.unpack(">I4s", file.read(8).ljust(8, b"\xff"))
        left -= length + 12
        if left < 0:
            raise Damaged("the file is cut short")
        yield Chunk(name, file.read(length), file.read(4))


def chunk(name: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + name + data + zlib.crc32(name + data).to_bytes(4)


def encode(header: Header, rows: bytes, preamble: bytes = b"") -> bytes:
    """A whole file. Each row starts with its filter byte; `preamble` is chunks to put first."""
    fields = struct.pack(">IIBBxxB", *header)
    pixels = chunk(b"IDAT", zlib.compress(rows, 0))
    return SIGNATURE + chunk(b"IHDR", fields) + preamble + pixels + chunk(b"IEND", b"")


def sample(side: int = 16) -> bytes:
    """A small grey gradient, for examples."""
    rows = b"".join(b"\0" + bytes((x + y) % 256 for x in range(side)) for y in range(side))
    return encode(Header(side, side, 8, GREY, False), rows)
