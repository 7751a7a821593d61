"""Remembers what was measured from image files, for as long as they stay the same.

A file is known again by its status, which includes the change time that no program can set. Where
that proves nothing, it is known by a hash of its bytes: just after a write, when another could
follow within the same tick of the clock, and on Windows, which gives the creation time instead.
"""

from __future__ import annotations

import os
import sys
import time
import zlib
from contextlib import suppress
from io import BufferedReader
from typing import Any, cast

from matls.workspace import disk
from matls.workspace.cache import CacheEntry

HAS_CHANGE_TIME = sys.platform != "win32"
# Longer than the coarsest clock of a file system.
SETTLING_NS = 3_000_000_000
_LARGEST_HASHED = 1 << 28
_TAIL = 4096
_BY_BYTES = "bytes"


class CachedMeasurement:
    """Call `load`, and if that gives None, measure the files and `store`."""

    def __init__(self, *paths: str) -> None:
        self._paths = paths
        self._entry = CacheEntry("PIL", *paths)
        self._proof: list[Any] = []

    def load(self) -> Any:
        with suppress(OSError, disk.Unreadable):
            self._proof = self._best_proof()
            proof, value = self._entry.read() or ([None], None)
            if proof == self._proof:
                return value
            if proof[0] == _BY_BYTES != self._proof[0] and proof == self._hashes():
                self.store(value)  # The files have settled, so their status will do from now on.
                return value
        return None

    def store(self, value: object) -> None:
        """Does nothing if the files have changed since `load`."""
        with suppress(OSError, disk.Unreadable):
            now = self._hashes() if self._proof[:1] == [_BY_BYTES] else self._best_proof()
            if now == self._proof:
                self._entry.write([now, value])

    def _best_proof(self) -> list[Any]:
        statuses = [_settled_status(path) for path in self._paths]
        return ["status", *statuses] if all(statuses) else self._hashes()

    def _hashes(self) -> list[Any]:
        return [_BY_BYTES, *map(_digest, self._paths)]


def _settled_status(path: str) -> list[int] | None:
    with disk.open_file(path) as file:
        status = os.fstat(file.fileno())
        if not HAS_CHANGE_TIME or time.time_ns() - status.st_ctime_ns < SETTLING_NS:
            return None
        # Some mounted disks make the change time up. A PNG ends with a checksum of its pixels.
        file.seek(max(status.st_size - _TAIL, 0))
        tail = zlib.crc32(file.read(_TAIL))
    return [status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns, tail]


def _digest(path: str) -> str:
    from hashlib import file_digest

    with disk.open_file(path) as file:
        if os.fstat(file.fileno()).st_size > _LARGEST_HASHED:
            raise disk.TooLarge(_LARGEST_HASHED)
        return file_digest(cast(BufferedReader, file), "sha256").hexdigest()
