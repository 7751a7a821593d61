"""Keeps measurements of files in the user's cache folder. Any trouble with it is just a miss.

A file is known again by its status, which includes the change time that no program can set. Where
that proves nothing, it is known by a hash of its bytes: just after a write, when another could
follow within the same tick of the clock, and on Windows, which gives the creation time instead.
"""

from __future__ import annotations

import json
import os
import sys
import time
import zlib
from contextlib import suppress
from functools import cache
from io import BufferedReader
from itertools import count
from typing import Any, cast

from matls import __version__
from matls.workspace import disk

MOST_ENTRIES = 20_000
HAS_CHANGE_TIME = sys.platform != "win32"
# Longer than the coarsest clock of a file system.
SETTLING_NS = 3_000_000_000
# Raise this when what is stored changes its meaning.
_LAYOUT = 1
_LARGEST_HASHED = 1 << 28
_LARGEST_ENTRY = 1 << 16
_TAIL = 4096
_WRITES_BETWEEN_TRIMS = 256
_writes = count()


class Entry:
    """The one slot for some files. Call `load`, and if that gives None, measure and `store`."""

    def __init__(self, *paths: str) -> None:
        self._paths = paths
        self._key = [_measurer(), *paths]
        name = json.dumps(paths).encode()
        self._file = os.path.join(_folder(), f"{zlib.crc32(name):08x}{zlib.adler32(name):08x}")
        self._proof: list[Any] | None = None

    def load(self) -> Any:
        """What was stored, as JSON gives it back, if the files are as they were then."""
        with suppress(OSError, disk.Unreadable):
            self._proof = self._current_proof()
            proof, value = self._read()
            if proof == self._proof:
                return value
            if proof and proof[0] == "bytes" != self._proof[0] and proof == self._by_bytes():
                self.store(value)  # The files have settled, so their status will do from now on.
                return value
        return None

    def store(self, value: object) -> None:
        with suppress(OSError, disk.Unreadable):
            if self._proof is None:
                return
            again = self._by_bytes() if self._proof[0] == "bytes" else self._current_proof()
            if again == self._proof:
                self._write(json.dumps([self._key, self._proof, value]).encode())

    def _current_proof(self) -> list[Any]:
        statuses = [_settled_status(path) for path in self._paths]
        return ["status", *statuses] if all(statuses) else self._by_bytes()

    def _by_bytes(self) -> list[Any]:
        return ["bytes", *map(_digest, self._paths)]

    def _read(self) -> tuple[Any, Any]:
        data = disk.read(self._file, _LARGEST_ENTRY)
        if data[:8] == _checksum(data[8:]):
            key, proof, value = json.loads(data[8:])
            if key == self._key:
                return proof, value
        return None, None

    def _write(self, data: bytes) -> None:
        folder = os.path.dirname(self._file)
        os.makedirs(folder, exist_ok=True)
        if next(_writes) % _WRITES_BETWEEN_TRIMS == 0:
            trim(folder)
        draft = f"{self._file}.{os.urandom(6).hex()}"
        try:
            with open(draft, "xb") as file:
                file.write(_checksum(data) + data)
            os.replace(draft, self._file)
        except OSError:
            os.remove(draft)


def trim(folder: str) -> None:
    """Once there are too many entries, remove the oldest, leaving room for new ones."""
    names = os.listdir(folder)
    if len(names) > MOST_ENTRIES:
        written = {}
        for name in names:
            with suppress(OSError):
                written[name] = os.lstat(os.path.join(folder, name)).st_mtime_ns
        for name in sorted(written, key=written.__getitem__, reverse=True)[MOST_ENTRIES * 3 // 4 :]:
            with suppress(OSError):
                os.remove(os.path.join(folder, name))


def _folder() -> str:
    return os.path.join(os.environ.get("MATLINT_CACHE_DIR") or _usual_folder(), "matlint-images")


@cache
def _usual_folder() -> str:
    from platformdirs import user_cache_dir

    return user_cache_dir("matlint", appauthor=False)


@cache
def _measurer() -> str:
    """Changes with matlint or with Pillow, which it must not import."""
    from importlib.machinery import PathFinder

    pillow, installed = PathFinder.find_spec("PIL"), 0
    if pillow and pillow.origin:
        with suppress(OSError), open(pillow.origin.replace("__init__", "_version"), "rb") as file:
            installed = zlib.crc32(file.read())
    return f"{_LAYOUT} {__version__} {installed}"


def _checksum(data: bytes) -> bytes:
    return b"%08x" % zlib.crc32(data)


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
