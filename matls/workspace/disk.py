"""The only code that opens users' files to read them. It never waits on a pipe or a device."""

import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import BinaryIO, NamedTuple

MAX_TEXT = 16 << 20
_USUAL_SIZE = 8192
_FLAGS = os.O_RDONLY
for _name in ("O_NONBLOCK", "O_NOCTTY", "O_BINARY"):
    _FLAGS |= getattr(os, _name, 0)


class Unreadable(Exception):
    """Its text says why, in words for the user."""


class Missing(Unreadable):
    pass


class TooLarge(Unreadable):
    def __init__(self, limit: int) -> None:
        size = f"{limit >> 20} MiB" if limit >= 1 << 20 else f"{limit >> 10} KiB"
        super().__init__(f"the file is larger than the limit of {size}")


class Listing(NamedTuple):
    """A folder's entries, sorted. A link is among `files` unless it leads to a folder."""

    files: list[str]
    folders: list[str]
    linked_folders: list[str]
    fault: str | None = None


def within_limit(data: bytes, limit: int) -> bytes:
    if len(data) > limit:
        raise TooLarge(limit)
    return data


def read(path: str, limit: int) -> bytes:
    try:
        descriptor = os.open(path, _FLAGS)
        try:
            # Most files are small, and so need no `fstat` and no file object.
            data = os.read(descriptor, _USUAL_SIZE)
            if 0 < len(data) < _USUAL_SIZE:
                return data
            if _size_of_plain_file(descriptor) > limit:
                raise TooLarge(limit)
            with open(descriptor, "rb", closefd=False) as file:
                return within_limit(data + file.read(), limit)
        finally:
            os.close(descriptor)
    except (OSError, ValueError) as error:
        raise _explained(path, error) from None


def read_small(folder: str, names: Iterable[str]) -> dict[str, bytes]:
    """The files that are small and give no trouble, read without walking their path each time."""
    contents: dict[str, bytes] = {}
    with suppress(OSError, NotImplementedError):
        parent = os.open(folder, _FLAGS)
        try:
            for name in names:
                descriptor = os.open(name, _FLAGS, dir_fd=parent)
                try:
                    data = os.read(descriptor, _USUAL_SIZE)
                finally:
                    os.close(descriptor)
                if 0 < len(data) < _USUAL_SIZE:
                    contents[name] = data
        finally:
            os.close(parent)
    return contents


def open_file(path: str) -> BinaryIO:
    try:
        descriptor = os.open(path, _FLAGS)
    except (OSError, ValueError) as error:
        raise _explained(path, error) from None
    try:
        _size_of_plain_file(descriptor)
    except Unreadable:
        os.close(descriptor)
        raise
    return open(descriptor, "rb")


def exists(path: str) -> bool:
    """As `os.path.lexists`, which pays for an exception at each of a walk's many misses."""
    if sys.platform == "win32" or "\0" in path:
        return os.path.lexists(path)
    return os.access(path, os.F_OK, follow_symlinks=False)


def list_folder(folder: str) -> Listing:
    """A folder that is not there is empty."""
    folders: list[str] = []
    linked: list[str] = []
    try:
        with os.scandir(folder) as scan:
            entries = list(scan)
        files = [entry.name for entry in entries]
        for entry in _leading_to_folders(entries):
            (linked if entry.is_symlink() or _is_junction(entry) else folders).append(entry.name)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return Listing([], [], [])
    except OSError as error:
        return Listing([], [], [], str(_explained(folder, error)))
    if folders or linked:
        files = list(set(files).difference(folders, linked))
    return Listing(sorted(files), sorted(folders), sorted(linked))


def _leading_to_folders(entries: list[os.DirEntry[str]]) -> list[os.DirEntry[str]]:
    try:
        return list(filter(os.DirEntry.is_dir, entries))
    except OSError:  # A link that loops, or leads where we may not look.
        return [entry for entry in entries if os.path.isdir(entry.path)]


def _is_junction(entry: os.DirEntry[str]) -> bool:
    """Windows' other kind of linked folder."""
    if sys.platform == "win32":
        return entry.stat(follow_symlinks=False).st_reparse_tag == stat.IO_REPARSE_TAG_MOUNT_POINT
    return False


def _size_of_plain_file(descriptor: int) -> int:
    status = os.fstat(descriptor)
    if stat.S_ISDIR(status.st_mode):
        raise Unreadable("it is a folder")
    if not stat.S_ISREG(status.st_mode):
        raise Unreadable("it is a pipe or a device, not a file")
    return status.st_size


def _explained(path: str, error: OSError | ValueError) -> Unreadable:
    if isinstance(error, ValueError):
        return Missing("no file can have that name")
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        if os.path.islink(path):
            return Unreadable("it is a link to a file that does not exist")
        return Missing("the file is not there")
    if isinstance(error, BlockingIOError):
        return Unreadable("it is a pipe or a device, not a file")
    return Unreadable((error.strerror or type(error).__name__).lower())
