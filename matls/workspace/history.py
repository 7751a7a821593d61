"""Asks git what has changed since a commit, and shows checks the files as they were then."""

from __future__ import annotations

import io
import os
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import BinaryIO, TypeVar, TypeVarTuple

from matls.core.text import printable
from matls.workspace import Pending, Workspace, disk
from matls.workspace.disk import Listing

T = TypeVar("T")
Args = TypeVarTuple("Args")


class GitFails(Exception):
    """Its text tells the user why, and what to do."""


def _start(top: str, *arguments: str) -> subprocess.Popen[bytes]:
    pipe = subprocess.PIPE
    try:
        command = ["git", *arguments]
        return subprocess.Popen(
            command, cwd=top, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe
        )
    except OSError:
        raise GitFails("git is needed for this, and was not found") from None


def _output(process: subprocess.Popen[bytes]) -> bytes:
    output, errors = process.communicate()
    if process.returncode:
        raise GitFails(printable(os.fsdecode(errors).partition("\n")[0]))
    return output


def _git(top: str, *arguments: str) -> bytes:
    return _output(_start(top, *arguments))


def _commit(top: str, *arguments: str) -> str | None:
    try:
        return _git(top, *arguments).decode().strip()
    except GitFails as error:
        if str(error):
            raise
        return None


def base_of(top: str, ref: str, head: str = "HEAD") -> tuple[str, bool]:
    """The commit to compare with, and whether it is the merge base: a shallow clone has none."""
    tip = _commit(top, "rev-parse", "-q", "--verify", "--end-of-options", f"{ref}^{{commit}}")
    if tip is None and not ref.strip():
        raise GitFails("the branch or commit to compare with is empty; is a variable unset?")
    if tip is None and (ref.startswith("HEAD") or re.search(r"[~^]|@\{", ref)):
        raise GitFails(
            f"this clone has no {printable(ref)}; if it is shallow, fetch more of its history"
            " with `git fetch --deepen 50`"
        )
    if tip is None:
        name = printable(ref.removeprefix("origin/"))
        spec = name if name == ref and len(ref) >= 40 else f"{name}:refs/remotes/origin/{name}"
        use = "" if ref.startswith("origin/") or spec == name else f", and name it origin/{name}"
        raise GitFails(
            f"this clone has no {printable(ref)}; fetch it with `git fetch origin {spec}`{use}"
        )
    has_head = head != "HEAD" or last_commit(top)
    base = _commit(top, "merge-base", tip, head) if has_head else None
    return base or tip, base is not None


def last_commit(top: str) -> str | None:
    return _commit(top, "rev-parse", "-q", "--verify", "HEAD")


def files_called(top: str, name: str) -> list[str]:
    """Those that git tracks."""
    found = _git(top, "ls-files", "-z", "--", f":(glob)**/{name}").split(b"\0")[:-1]
    return [os.path.normpath(os.path.join(top, os.fsdecode(each))) for each in found]


class Changes:
    """What differs between `base` and the disk. With no base, everything is new."""

    def __init__(self, top: str, base: str | None, *, with_untracked: bool) -> None:
        self.top = top
        self.base = base
        self.added: set[str] = set()
        # Those that `base` has too, deleted ones included.
        self.earlier: set[str] = set()
        listing = ["ls-files", "-z", "--exclude-standard", "--others"]
        listed = (with_untracked or not base) and _start(top, *listing, *["--cached"] * (not base))
        if base:
            fields = _git(top, "diff", "--name-status", "--no-renames", "-z", base, "--").split(
                b"\0"
            )
            for status, name in zip(fields[::2], fields[1::2], strict=False):
                (self.added if status == b"A" else self.earlier).add(self._path(name))
        if listed:
            self.added |= set(map(self._path, _output(listed).split(b"\0")[:-1])) - self.earlier

    def _path(self, name: bytes) -> str:
        return os.path.normpath(os.path.join(self.top, os.fsdecode(name)))

    def earlier_content(self, path: str) -> bytes:
        """As a checkout would write it, so with its line ends and with Git LFS's real file."""
        name = os.path.relpath(path, self.top).replace(os.sep, "/")
        try:
            return _git(self.top, "cat-file", "--filters", f"{self.base}:{name}")
        except GitFails as error:
            raise disk.Unreadable(str(error)) from None


class _EarlierFiles(dict[str, bytes]):
    """Each is fetched when it is first read."""

    def __init__(self, changes: Changes) -> None:
        super().__init__(dict.fromkeys(changes.earlier, b""))
        self._changes = changes
        self._fetched: set[str] = set()

    def __getitem__(self, path: str) -> bytes:
        if path not in self._fetched:
            self[path] = self._changes.earlier_content(path)
            self._fetched.add(path)
        return super().__getitem__(path)


class EarlierWorkspace(Workspace):
    """The files as they were before the changes."""

    def __init__(self, changes: Changes) -> None:
        super().__init__(use_cache=False)
        self.buffers = _EarlierFiles(changes)
        self.absent = changes.added
        self._children: dict[str, set[str]] = {}
        for path in changes.earlier:
            while path != changes.top:
                path, name = os.path.split(path)
                self._children.setdefault(path, set()).add(name)

    def _require_present(self, path: str) -> None:
        if path in self.absent:
            raise disk.Missing("the file is not there")

    def read(self, path: str, limit: int = disk.MAX_TEXT) -> bytes:
        self._require_present(path)
        return super().read(path, limit)

    def head(self, path: str, size: int) -> bytes:
        self._require_present(path)
        return super().head(path, size)

    def stream(self, path: str) -> BinaryIO:
        self._require_present(path)
        return io.BytesIO(self.buffers[path]) if path in self.buffers else super().stream(path)

    def is_folder(self, path: str) -> bool:
        return path in self._children or super().is_folder(path)

    def list_folder(self, folder: str) -> Listing:
        now, earlier = disk.list_folder(folder), self._children.get(folder, set())
        inner = {each for each in earlier if os.path.join(folder, each) in self._children}
        files = {each for each in now.files if os.path.join(folder, each) not in self.absent}
        return now._replace(
            files=sorted(files | earlier.difference(inner, now.folders, now.linked_folders)),
            folders=sorted(inner.union(now.folders)),
        )

    @cached_property
    def _scratch(self) -> tempfile.TemporaryDirectory[str]:
        return tempfile.TemporaryDirectory()

    def slow(
        self,
        work: Callable[[*Args], T],
        *args: *Args,
        reads: Iterable[str] = (),
        timeout: float = 0,
    ) -> T | Pending:
        """Slow work opens its files itself, so it is given copies of those that have changed."""
        copies = {path: self._copy(path) for path in reads if path in self.buffers}
        swapped = [copies.get(each, each) if type(each) is str else each for each in args]
        return super().slow(work, *swapped)  # type: ignore[arg-type]

    def _copy(self, path: str) -> str:
        handle, copy = tempfile.mkstemp(os.path.basename(path)[-40:], dir=self._scratch.name)
        with open(handle, "wb") as file:
            file.write(self.buffers[path])
        return copy
