"""Notices changes on disk, with no help from the editor."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress

# Takes the paths that changed, and the folders in which anything may have. Called on any thread.
OnChange = Callable[[set[str], set[str]], None]

# File times are coarser than the clock.
_SLACK_SECONDS = 0.1
_SETTLE_MS = 15
_POLL_MS = 1000


class Watcher:
    """Watches single folders, never trees, so that `node_modules` and the like cost nothing."""

    def __init__(self, on_change: OnChange) -> None:
        self._on_change = on_change
        self._stops: list[threading.Event] = []
        self._polls = False

    def watch(self, folders: Sequence[str], new: Mapping[str, float]) -> None:
        """Replace the watched folders. `new` ones were read at the time given, before any watch."""
        older, stop = [each for each in self._stops if not each.is_set()], threading.Event()
        self._stops = [*older, stop]
        threading.Thread(target=self._run, args=(folders, new, older, stop), daemon=True).start()

    def close(self) -> None:
        for stop in self._stops:
            stop.set()

    def _run(
        self,
        folders: Sequence[str],
        unseen: Mapping[str, float],
        older: Sequence[threading.Event],
        stop: threading.Event,
    ) -> None:
        heard_at = time.time()
        while True:
            try:
                for paths in self._events(folders, stop):
                    # The watch is up, so the older ones can go and nothing more can be missed.
                    for each in older:
                        each.set()
                    self._report(paths, unseen)
                    older, unseen, heard_at = (), {}, time.time()
                self._report(set(), unseen)
                return
            except FileNotFoundError:
                pass  # A folder went while the watch was being set up.
            except (OSError, RuntimeError) as error:
                # Out of watches; but a file name that is not UTF-8 only ends this one.
                self._polls |= "decode path" not in str(error)
            unseen = dict.fromkeys(folders, heard_at) | dict(unseen)
            if stop.wait(0.2):
                return

    def _events(self, folders: Sequence[str], stop: threading.Event) -> Iterator[set[str]]:
        import watchfiles

        # One folder reached by two paths gets one watch, so each event goes to all its spellings.
        spellings: dict[str, list[str]] = {}
        for folder in folders:
            with suppress(ValueError):
                spellings.setdefault(os.path.realpath(folder), []).append(folder)
        for changes in watchfiles.watch(
            *filter(_can_watch, spellings),
            watch_filter=None,
            recursive=False,
            stop_event=stop,
            step=_SETTLE_MS,
            debounce=200,
            rust_timeout=100,
            yield_on_timeout=True,
            raise_interrupt=False,
            force_polling=self._polls or None,
            poll_delay_ms=_POLL_MS,
        ):
            yield {
                os.path.join(spelling, name)
                for kind, path in changes
                # A folder is "modified" whenever one of its files is.
                if not (kind == watchfiles.Change.modified and os.path.isdir(path))
                for folder, name in [os.path.split(path)]
                for spelling in spellings.get(folder, [folder])
            }

    def _report(self, paths: set[str], unseen: Mapping[str, float]) -> None:
        within = {
            each for each, read_at in unseen.items() if _touched(each, read_at - _SLACK_SECONDS)
        }
        if paths or within:
            self._on_change(paths, within)


def _can_watch(folder: str) -> bool:
    is_text = not any("\ud800" <= character <= "\udfff" for character in folder)
    return is_text and os.path.isdir(folder) and os.access(folder, os.R_OK)


def _touched(folder: str, since: float) -> bool:
    """Whether the folder, or anything directly in it, has changed or gone."""
    try:
        with os.scandir(folder) as entries:
            stats = [os.stat(folder), *(each.stat(follow_symlinks=False) for each in entries)]
    except (OSError, ValueError):
        return True
    return any(max(each.st_mtime, each.st_ctime) >= since for each in stats)
