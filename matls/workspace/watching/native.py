"""One watch by the system: of single folders, or of a whole tree."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from matls.workspace.watching.polling import OnChange, Poller, touched

_SETTLE_MS = 15
_START_SECONDS = 60
_MOST_FAILURES = 5


class NativeWatch:
    """It reports on `folders`, and hands to the poller those that the system will not watch."""

    def __init__(self, tree: str | None, on_change: OnChange, poller: Poller) -> None:
        self.folders: set[str] = set()
        self._tree = tree
        self._on_change = on_change
        self._poller = poller
        # One folder may be reached by several paths, and each is told of its events.
        self._spellings: dict[str, set[str]] = {}
        # The folders that may have changed, since the time given, before the watch was up.
        self._unseen: dict[str, float] = {}
        self._heard_at = time.time()
        self._has_failed = False
        self._lock = threading.Lock()
        self._is_up, self._stop = threading.Event(), threading.Event()

    def add(self, folders: Iterable[str], unseen: Mapping[str, float]) -> None:
        """Only a tree takes more folders once it has started."""
        with self._lock:
            if self._has_failed:
                self._poller.add(unseen)
                return
            for folder in folders:
                with suppress(ValueError):
                    self._spellings.setdefault(_key(folder), set()).add(folder)
                    self.folders.add(folder)
            self._unseen |= unseen

    def start(self) -> None:
        """Returns once nothing more can be missed."""
        threading.Thread(target=self._run, daemon=True).start()
        self._is_up.wait(_START_SECONDS)

    def stop(self) -> dict[str, float]:
        """Returns each folder, and the time from which its changes may have gone unheard."""
        self._stop.set()
        with self._lock:
            return dict.fromkeys(self.folders, self._heard_at) | self._unseen

    def _run(self) -> None:
        failures = 0
        while failures < _MOST_FAILURES and not self._stop.is_set():
            try:
                for paths in self._events():
                    self._report(paths)
                    failures = 0
            except FileNotFoundError:
                failures += 1  # A folder went while the watch was being set up.
            except Exception as error:
                is_bad_name = "decode path" in str(error) and self._tree is None
                failures = failures + 1 if is_bad_name else _MOST_FAILURES
                self._poll_those_with_bad_names()
            else:
                self._report(set())
                return
            with self._lock:
                self._unseen = dict.fromkeys(self.folders, self._heard_at) | self._unseen
        with self._lock:
            self._has_failed = True
            self._poller.add(self._unseen)
        self._is_up.set()

    def _poll_those_with_bad_names(self) -> None:
        """An event for a name that is not UTF-8 ends the whole watch."""
        with self._lock:
            for key in [each for each in self._spellings if _holds_bad_name(each)]:
                self._poller.add(dict.fromkeys(self._spellings.pop(key), self._heard_at))

    def _events(self) -> Iterator[set[str]]:
        import watchfiles

        watched = [self._tree] if self._tree else list(filter(self._can_watch, self._spellings))
        for changes in watchfiles.watch(
            *watched,
            watch_filter=None,
            recursive=self._tree is not None,
            stop_event=self._stop,
            step=_SETTLE_MS,
            debounce=200,
            rust_timeout=100,
            yield_on_timeout=True,
            raise_interrupt=False,
            force_polling=False,
        ):
            with self._lock:
                paths = {
                    os.path.join(spelling, name)
                    for kind, path in changes
                    # A folder is "modified" whenever one of its files is.
                    if not (kind == watchfiles.Change.modified and os.path.isdir(path))
                    for folder, name in [os.path.split(path)]
                    for spelling in self._spellings.get(os.path.normcase(folder), ())
                }
            yield paths

    def _can_watch(self, folder: str) -> bool:
        if not _is_text(folder):
            self._poller.add(dict.fromkeys(self._spellings[folder], self._heard_at))
            return False
        return os.path.isdir(folder) and os.access(folder, os.R_OK)

    def _report(self, paths: set[str]) -> None:
        self._is_up.set()
        with self._lock:
            unseen, self._unseen, self._heard_at = self._unseen, {}, time.time()
        within = {each for each, read_at in unseen.items() if touched(each, read_at)}
        if paths or within:
            self._on_change(paths, within)


def _key(folder: str) -> str:
    return os.path.normcase(os.path.realpath(folder))


def _is_text(name: str) -> bool:
    return name.isascii() or not any("\ud800" <= character <= "\udfff" for character in name)


def _holds_bad_name(folder: str) -> bool:
    try:
        return not _is_text("".join(os.listdir(folder)))
    except OSError:
        return False
