"""Reads the manifest of a `.box` package, and writes small ones for the examples."""

from __future__ import annotations

import os
import struct
from collections.abc import Iterator, Mapping
from typing import BinaryIO, NamedTuple

from matls.formats.ldk.spelling import path_fault
from matls.syntax.tml.scalars import decoded

_MAGIC = b"LDKBOX\0\0"
_VERSION = 1
_HEADER = struct.Struct("<8sIIQQ")
_ENTRY = struct.Struct("<QQQQII")
# A million entries; the engine has no limit, but a damaged size must not exhaust the memory.
_LARGEST_MANIFEST = 1 << 27


class Entry(NamedTuple):
    """Where a packed file's bytes are. The engine cannot read those that are compressed."""

    offset: int
    size: int
    is_compressed: bool


class _Malformed(Exception):
    pass


def read_manifest(file: BinaryIO) -> dict[str, Entry]:
    """By asset path. A package that the engine would refuse holds nothing."""
    try:
        magic, version, count, offset, size = _HEADER.unpack(file.read(_HEADER.size))
        is_sound = magic == _MAGIC and version == _VERSION and offset >= _HEADER.size
        if not is_sound or offset + size != file.seek(0, os.SEEK_END) or size > _LARGEST_MANIFEST:
            return {}
        file.seek(offset)
        return dict(_entries(file.read(size), count, offset))
    except (struct.error, _Malformed):
        return {}


def _entries(manifest: bytes, count: int, data_end: int) -> Iterator[tuple[str, Entry]]:
    position, previous = 0, (-1, b"")
    for _ in range(count):
        hashed, offset, stored, size, compression, length = _ENTRY.unpack_from(manifest, position)
        start = position + _ENTRY.size
        path, position = manifest[start : start + length], start + length + 1
        if (
            manifest.find(b"\0", start) != position - 1
            or path_fault(decoded(path))
            or hashed != _hash(path)
            or (hashed, path) <= previous
            or not _HEADER.size <= offset <= data_end - stored
            or (not compression and stored != size)
        ):
            raise _Malformed
        previous = hashed, path
        yield decoded(path), Entry(offset, stored, bool(compression))
    if position != len(manifest):
        raise _Malformed


def _hash(path: bytes) -> int:
    """FNV-1a, in 64 bits."""
    value = 0xCBF29CE484222325
    for byte in path:
        value = (value ^ byte) * 0x100000001B3 & 0xFFFFFFFFFFFFFFFF
    return value


def pack(files: Mapping[str, bytes]) -> bytes:
    data, manifest = b"", b""
    for path in sorted(map(str.encode, files), key=_hash):
        content, offset = files[path.decode()], _HEADER.size + len(data)
        manifest += (
            _ENTRY.pack(_hash(path), offset, *[len(content)] * 2, 0, len(path)) + path + b"\0"
        )
        data += content
    header = _HEADER.pack(_MAGIC, _VERSION, len(files), _HEADER.size + len(data), len(manifest))
    return header + data + manifest
