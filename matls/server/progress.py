"""Shows that a project is being checked, when that takes long enough to notice."""

from __future__ import annotations

import time
from concurrent.futures import Future
from functools import partial
from itertools import count

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer

from matls.check.incremental import IncrementalChecker
from matls.core.text import counted

_SECONDS_BETWEEN_REPORTS = 0.15


class Progress:
    def __init__(self, server: LanguageServer) -> None:
        self._server = server
        self._tokens = (f"matls-{number}" for number in count())
        self._token: str | None = None
        self._is_shown = False
        self._last_report: float | None = None
        self._most = 0

    def update(self, incremental: IncrementalChecker) -> None:
        now = time.monotonic()
        self._most = max(self._most, incremental.backlog)
        if incremental.is_settled:
            self._end()
        elif self._last_report is None:
            self._last_report = now
        elif now - self._last_report > _SECONDS_BETWEEN_REPORTS:
            self._last_report = now
            self._report(incremental.backlog)

    def _report(self, backlog: int) -> None:
        if self._token is None:
            token = self._token = next(self._tokens)
            request = self._server.window_work_done_progress_create(
                lsp.WorkDoneProgressCreateParams(token)
            )
            request.add_done_callback(partial(self._begin, token))
        elif self._is_shown:
            message = f"{counted(backlog, 'file')} left" if backlog else "reading images"
            percentage = 100 * (self._most - backlog) // max(self._most, 1)
            self._send(
                self._token, lsp.WorkDoneProgressReport(message=message, percentage=percentage)
            )

    def _begin(self, token: str, request: Future[None]) -> None:
        if request.cancelled() or request.exception():
            return
        self._send(token, lsp.WorkDoneProgressBegin("Checking materials", percentage=0))
        if token == self._token:
            self._is_shown = True
        else:
            self._send(token, lsp.WorkDoneProgressEnd())

    def _end(self) -> None:
        if self._token and self._is_shown:
            self._send(self._token, lsp.WorkDoneProgressEnd())
        self._token, self._is_shown, self._last_report, self._most = None, False, None, 0

    def _send(self, token: str, value: object) -> None:
        self._server.progress(lsp.ProgressParams(token, value))
