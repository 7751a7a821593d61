"""Small records in the user's cache folder. Any trouble with that folder is just a miss."""

from __future__ import annotations

import json
import os
import time
import zlib
from contextlib import suppress
from functools import cache
from typing import Any

from matls import __version__
from matls.workspace import disk

KEPT_RECORDS = 20_000
# A run must not evict its own records: a large library would then never find one.
KEPT_SECONDS = 30 * 24 * 3600
# Raise this when a record changes its meaning.
_FORMAT_VERSION = 1
_LARGEST_RECORD = 1 << 16


class CacheEntry:
    """The one place for what the library `maker` said of some files.

    A record made by another release of that library or of matlint is not there.
    """

    def __init__(self, maker: str, *paths: str) -> None:
        self._key = [_FORMAT_VERSION, __version__, _installation(maker), *paths]
        name = json.dumps([maker, *paths]).encode()
        folder = own_folder("matlint-records")
        self._path = folder and os.path.join(
            folder, f"{zlib.crc32(name):08x}{zlib.adler32(name):08x}"
        )

    def read(self) -> Any:
        """The record as JSON gives it back, or None."""
        with suppress(disk.Unreadable):
            data = disk.read(self._path, _LARGEST_RECORD)
            if data[:8] == _checksum(data[8:]):
                key, record = json.loads(data[8:])
                return record if key == self._key else None
        return None

    def write(self, record: object) -> None:
        if not self._path:
            return
        data, folder = json.dumps([self._key, record]).encode(), os.path.dirname(self._path)
        draft = f"{self._path}.{os.urandom(6).hex()}"
        try:
            os.makedirs(folder, exist_ok=True)
            trim(folder)
            with open(draft, "xb") as file:
                file.write(_checksum(data) + data)
            os.replace(draft, self._path)
        except OSError:
            with suppress(OSError):
                os.remove(draft)


@cache
def trim(folder: str) -> None:
    """Once in a process, remove the records that are neither recent nor among the newest."""
    names = os.listdir(folder)
    if len(names) > KEPT_RECORDS:
        written = {}
        for name in names:
            with suppress(OSError):
                written[name] = os.lstat(os.path.join(folder, name)).st_mtime
        long_ago = time.time() - KEPT_SECONDS
        for name in sorted(written, key=written.__getitem__, reverse=True)[KEPT_RECORDS:]:
            if written[name] < long_ago:
                with suppress(OSError):
                    os.remove(os.path.join(folder, name))


def own_folder(name: str) -> str:
    """Empty if there is none. It is a folder of our own, because trimming deletes from it."""
    parent = os.environ.get("MATLINT_CACHE_DIR") or _usual_folder()
    return parent and os.path.join(parent, name)


@cache
def _usual_folder() -> str:
    from platformdirs import user_cache_dir

    # A container may run as a user who has no home folder.
    with suppress(RuntimeError, KeyError, OSError, ValueError):
        if os.path.isabs(folder := user_cache_dir("matlint", appauthor=False)):
            return folder
    return ""


@cache
def _installation(package: str) -> int:
    """Tells releases of a package apart without importing it, which is what the cache spares."""
    from importlib.machinery import PathFinder

    found = PathFinder.find_spec(package)
    with suppress(OSError):
        return os.stat(found.origin).st_mtime_ns if found and found.origin else 0
    return 0


def _checksum(data: bytes) -> bytes:
    return b"%08x" % zlib.crc32(data)
