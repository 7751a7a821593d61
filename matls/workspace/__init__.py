"""How checks see files. `Workspace` serves one run; `live.LiveWorkspace` follows changes."""

from __future__ import annotations

import os
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, BinaryIO, Final, TypeVar, TypeVarTuple

from matls.workspace import disk
from matls.workspace.disk import Listing
from matls.workspace.uses import UNREAD, Scanner, UseIndex, search

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Pending:
    """What `Workspace.slow` gives while its work is under way."""


class Cancelled(BaseException):
    """Nobody wants the answer any more. It is no fault, so no handler of faults may catch it."""


PENDING: Final = Pending()


class Workspace:
    """Files by absolute path, where an open buffer wins over the disk."""

    def __init__(self, *, use_cache: bool = True) -> None:
        self.use_cache = use_cache
        self.buffers: dict[str, bytes] = {}
        # Files that count as missing, though they are on the disk.
        self.absent: Container[str] = ()
        # For so many names, searching for each is quicker than indexing all.
        self.searches_left = 0
        # The buffers that lost bytes when the editor decoded them.
        self.misread: set[str] = set()
        # The folders that are checked whole. They bound a search where no project marks its root.
        self.tops: Sequence[str] = ()
        self._memos: dict[Any, Any] = {}
        self._indexes: dict[tuple[Scanner, Hashable], UseIndex] = {}

    def checkpoint(self) -> None:
        """Long work for a request calls this wherever it is safe to stop. Raises Cancelled."""

    def depend_on(self, path: str) -> None:
        """Note that the running check depends on a file that it reads by other means."""

    def read(self, path: str, limit: int = disk.MAX_TEXT) -> bytes:
        """A whole file. Raises `disk.Unreadable`."""
        if path in self.buffers:
            return disk.within_limit(self.buffers[path], limit)
        return disk.read(path, limit)

    def read_ahead(self, folder: str, names: Sequence[str]) -> Mapping[str, bytes]:
        """What `read` would give, for as many of a folder's files as can be read cheaply."""
        return {} if self.buffers else disk.read_small(folder, names)

    def head(self, path: str, size: int) -> bytes:
        """The start of a file of any length. Raises `disk.Unreadable`."""
        self.depend_on(path)
        if path in self.buffers:
            return self.buffers[path][:size]
        with disk.open_file(path) as file:
            return file.read(size)

    def stream(self, path: str) -> BinaryIO:
        """A binary file on disk, to seek in. Raises `disk.Unreadable`."""
        self.depend_on(path)
        return disk.open_file(path)

    def is_file(self, path: str) -> bool:
        return self.memo(_is_file, path)

    def is_folder(self, path: str) -> bool:
        return self.memo(_is_folder, path)

    def listing(self, folder: str) -> Listing:
        return self.memo(_listing, folder)

    def list_folder(self, folder: str) -> Listing:
        """What `listing` keeps."""
        listing = disk.list_folder(folder)
        for path in self.buffers:
            parent, name = os.path.split(path)
            if parent == folder and name not in listing.files:
                listing = listing._replace(files=sorted([*listing.files, name]))
        return listing

    def depend_on_listing(self, folder: str) -> None:
        """Note that the running check depends on which entries a folder has."""

    def walk(self, top: str, enters: Callable[[str], bool]) -> Iterator[tuple[str, Listing]]:
        """`top` and the folders below it whose names `enters` takes, never through a link."""
        pending = [top]
        while pending:
            folder = pending.pop()
            listing = self.listing(folder)
            yield folder, listing
            prefix = folder.removesuffix(os.sep) + os.sep
            pending += [prefix + name for name in listing.folders if enters(name)]

    def folder_above(self, folder: str, marker: str) -> str | None:
        """The nearest folder, `folder` included, that holds the relative path `marker`."""
        return self.memo(_folder_above, folder, marker)

    def memo(self, compute: Callable[[Workspace, *Args], T], *args: *Args) -> T:
        """`compute(workspace, *args)`, kept until something that it read changes.

        It is then computed again at once, and its readers are spared if the result is equal. So
        keep it quick, make its result comparable, and never mutate that result.
        """
        key = compute, *args
        try:
            result: T = self._memos[key]
        except KeyError:
            result = self._memos[key] = compute(self, *args)
        return result

    def entry(
        self, table: Callable[[Workspace, Any], Mapping[str, T]], owner: Hashable, name: str
    ) -> T | None:
        """`memo(table, owner).get(name)`, depending on that one name and not the whole table."""
        try:
            entries: Mapping[str, T] = self._memos[table, owner]
        except KeyError:
            entries = self.memo(table, owner)
        return entries.get(name)

    def slow(
        self,
        work: Callable[[*Args], T],
        *args: *Args,
        reads: Iterable[str] = (),
        timeout: float = 0,
    ) -> T | Pending:
        """`work(*args)`, for work that must not delay a keystroke. It may not use the workspace.

        The server runs it on another thread. If it outlasts `timeout` seconds the caller gets
        PENDING, reports what it can without, and is run again when the result is in. The result
        is kept until one of the files that it `reads` changes.
        """
        key = work, *args
        if key not in self._memos:
            self._memos[key] = work(*args)
        result: T = self._memos[key]
        return result

    def users(self, scanner: Scanner, owner: Hashable, name: Hashable) -> Sequence[str] | None:
        """The files of `owner` in which `scanner` finds `name`. None while it is being indexed."""
        index = self._indexes.get((scanner, owner))
        if index is None and self.searches_left and isinstance(name, str) and name != UNREAD:
            self.searches_left -= 1
            return search(self, scanner, owner, name)
        if index is None:
            index = UseIndex()
            for path in scanner.files(self, owner):
                index.replace(path, scanner.scan(self, owner, path))
            self._indexes[scanner, owner] = index
        return index.users(name)


def _is_file(workspace: Workspace, path: str) -> bool:
    workspace.depend_on(path)
    return path in workspace.buffers or (path not in workspace.absent and os.path.isfile(path))


def _is_folder(workspace: Workspace, path: str) -> bool:
    workspace.depend_on(path)
    return os.path.isdir(path)


def _listing(workspace: Workspace, folder: str) -> Listing:
    workspace.depend_on_listing(folder)
    return workspace.list_folder(folder)


def _folder_above(workspace: Workspace, folder: str, marker: str) -> str | None:
    path = folder.removesuffix(os.sep) + os.sep + marker.replace("/", os.sep)
    workspace.depend_on(path)
    if path in workspace.buffers or (disk.exists(path) and path not in workspace.absent):
        return folder
    parent = os.path.dirname(folder)
    return None if parent == folder else workspace.folder_above(parent, marker)
