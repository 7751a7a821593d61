"""Finds changes by looking again and again, where the system cannot tell us of them."""

from __future__ import annotations

import os
import stat
import threading
import time
from collections.abc import Callable, Container, Mapping
from contextlib import suppress

# Takes the paths that changed, and the folders in which anything may have.
OnChange = Callable[[set[str], set[str]], None]

PAUSE_SECONDS = 0.5
# Looking takes at most about this share of a core.
_BUSIEST = 0.05
# File times are coarser than the clock: by this on most disks, and by the other on the worst.
_SLACK_SECONDS = 0.1
_COARSEST_SECONDS = 2


class Poller:
    """With a `slowness` of 4, it looks a quarter as often."""

    def __init__(self, on_change: OnChange, in_use: Container[str], slowness: int = 1) -> None:
        self._slowness = slowness
        self._on_change = on_change
        self._in_use = in_use
        self._new: dict[str, float] = {}
        self._seen: dict[str, dict[str, object]] = {}
        self._lock = threading.Lock()
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None

    def add(self, folders: Mapping[str, float]) -> None:
        """Each was last read at the time given."""
        with self._lock:
            self._new = {**folders, **self._new}
            if self._new and self._thread is None:
                self._thread = threading.Thread(target=self._run, daemon=True)
                self._thread.start()

    def stop(self) -> None:
        self._stop.set()

    def _run(self) -> None:
        pause = 0.0
        while not self._stop.wait(pause):
            started = time.monotonic()
            self._look()
            pause = self._slowness * max(PAUSE_SECONDS, (time.monotonic() - started) / _BUSIEST)

    def _look(self) -> None:
        with self._lock:
            new, self._new = self._new, {}
        before = self._seen
        self._seen = {each: _entries(each) for each in (*before, *new) if each in self._in_use}
        paths = {
            os.path.join(folder, name)
            for folder, now in self._seen.items()
            if (then := before.get(folder, now)) != now
            for name in then.keys() | now.keys()
            if then.get(name) != now.get(name)
        }
        within = {each for each, read_at in new.items() if touched(each, read_at)}
        if paths or within:
            self._on_change(paths, within)


def _entries(folder: str) -> dict[str, object]:
    entries: dict[str, object] = {}
    settled = time.time() - _COARSEST_SECONDS
    with suppress(OSError, ValueError), os.scandir(folder) as scan:
        for entry in scan:
            with suppress(OSError):
                status = entry.stat(follow_symlinks=False)
                entries[entry.name] = (
                    status.st_ino
                    if stat.S_ISDIR(status.st_mode)
                    else (
                        *(status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns),
                        # A second write may get the same time, so a new file is reported once more.
                        status.st_mtime < settled,
                    )
                )
    return entries


def touched(folder: str, since: float) -> bool:
    """Whether the folder, or anything directly in it, has changed or gone."""
    try:
        with os.scandir(folder) as entries:
            stats = [os.stat(folder), *(each.stat(follow_symlinks=False) for each in entries)]
    except (OSError, ValueError):
        return True
    return any(max(each.st_mtime, each.st_ctime) >= since - _SLACK_SECONDS for each in stats)
