"""Proves an ordinary PNG sound without building its pixels. It never refuses a file."""

from __future__ import annotations

import zlib
from typing import BinaryIO

import deflate

from matls.images import png

_LARGEST_SIDE = 8192
_FIRST_ROWS = 8
_ROOM_FOR_METADATA = 1 << 20
# Deflate with the largest window, whose size only some inflaters enforce.
_USUAL_METHOD = b"\x78"
# Chunks that change which data Pillow takes for the picture.
_REDIRECTING = (b"IHDR", b"IEND", b"acTL", b"fcTL", b"fdAT", b"DDAT")


class Unusual(Exception):
    """Only a full decode can tell whether the file is sound."""


class PlainPng:
    """Raises Unusual, and so may each method."""

    def __init__(self, file: BinaryIO) -> None:
        try:
            header = self.header = png.read_header(file.read(png.HEADER_SIZE))
            if header.interlaced or header.depth < 8 or header.colour_type == png.PALETTE:
                raise Unusual
            if max(header.width, header.height) > _LARGEST_SIDE:
                raise Unusual
            ((_, self._stride),) = header.passes()
            if file.seek(0, 2) > 2 * header.height * self._stride + _ROOM_FOR_METADATA:
                raise Unusual
            self._preamble, self._stream = _split(file)
        except png.Damaged:
            raise Unusual from None

    def top(self) -> bytes:
        """A PNG of the first rows. It keeps the chunks before them, for its decoder to judge."""
        header = self.header._replace(height=min(self.header.height, _FIRST_ROWS))
        size = header.height * self._stride
        try:
            start = self._stream[: 2 * size + _ROOM_FOR_METADATA // 16]
            rows = zlib.decompressobj().decompress(start, size)
        except zlib.error:
            raise Unusual from None
        if len(rows) != size:
            raise Unusual
        return png.encode(header, rows, self._preamble)

    def take_rows(self) -> bytearray:
        """Every row, still filtered and led by its filter byte. It can be called once."""
        size = self.header.height * self._stride
        stream, self._stream = self._stream, b""
        try:
            rows: bytearray = deflate.zlib_decompress(stream, size)
        except deflate.DeflateError:
            raise Unusual from None
        if len(rows) != size or max(rows[:: self._stride]) > png.LAST_FILTER:
            raise Unusual
        return rows


def _split(file: BinaryIO) -> tuple[bytes, bytes]:
    """The chunks before the pixel data, and that data, which IEND must follow at once."""
    preamble: list[bytes] = []
    pieces: list[bytes] = []
    for chunk in png.read_chunks(file):
        if chunk.name == b"IDAT":
            pieces.append(chunk.data)
        elif pieces:
            stream = b"".join(pieces)
            if chunk.name == b"IEND" and stream.startswith(_USUAL_METHOD):
                return b"".join(preamble), stream
            break
        elif chunk.name in _REDIRECTING or not chunk.crc_is_right:
            break
        else:
            preamble.append(png.chunk(chunk.name, chunk.data))
    raise Unusual
