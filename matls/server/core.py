"""The server: its documents, its projects, and the way between spans and ranges."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import groupby
from queue import SimpleQueue
from typing import Any, Protocol, TypeVar

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException, JsonRpcRequestCancelled
from pygls.lsp.server import LanguageServer

from matls import __version__
from matls.check.incremental import IncrementalChecker
from matls.check.reports import FileReport
from matls.config import Config
from matls.core.answers import Suggestion
from matls.core.text import LineIndex, Span
from matls.formats import TABLE
from matls.formats.base import Kind
from matls.server.client import Client
from matls.server.documents import Documents, path_of
from matls.server.progress import Progress
from matls.workspace import Cancelled
from matls.workspace.disk import Unreadable
from matls.workspace.file import File
from matls.workspace.paths import is_within

T = TypeVar("T")
_MOST_STEPS = 16


class InDocument(Protocol):
    text_document: lsp.TextDocumentIdentifier


class AtCursor(InDocument, Protocol):
    position: lsp.Position


class Lines:
    """Converts the positions of one text, in the unit agreed with the client."""

    def __init__(self, index: LineIndex, client: Client) -> None:
        self._index = index
        self._unit = client.unit
        self.data = index.data

    def text(self, span: Span) -> str:
        return self.data[span.start : span.end].decode(errors="replace")

    def offset(self, position: lsp.Position) -> int:
        return self._index.offset(position.line, position.character, self._unit)

    def position(self, offset: int) -> lsp.Position:
        line, column = self._index.position(offset, self._unit)
        return lsp.Position(line, max(column, 0))

    def range(self, span: Span) -> lsp.Range:
        return lsp.Range(self.position(span.start), self.position(span.end))


class Server(LanguageServer):
    def __init__(self, on_report: Callable[[Server, str, FileReport | None], None]) -> None:
        # pygls puts incremental edits on the wrong line after characters like U+2028.
        super().__init__("matls", __version__, lsp.TextDocumentSyncKind.Full)
        self.inbox: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self.client = Client()
        self.config = Config()
        self.incremental = IncrementalChecker(
            self.config,
            self.inbox.put,
            lambda path, report: on_report(self, path, report),
            lambda paths: self.documents.changed_on_disk(paths),
            # Nobody sees advice on a file that is not open.
            for_closed_files=Config(with_info=False),
        )
        self.checker = self.incremental.checker
        self.documents: Documents = Documents(self.incremental)
        self.is_started = False
        self.is_shut_down = False
        # The last list of completions, whose items the client may ask about.
        self.suggestions: list[Suggestion] = []
        # For each file that moved without its references, the path that they still name.
        self.stranded: dict[str, str] = {}
        # The files that we edit along with each move that we have proposed.
        self.edited_with: dict[tuple[str, str], list[str]] = {}
        # What the client knows its latest preview by, until it is told that this is stale.
        self.preview_ticket: object = None
        self._told: set[str] = set()
        self._progress = Progress(self)

    def report_server_error(self, error: Exception, source: Any) -> None:
        """To the log only: pygls would also show the user a pop-up at every keystroke."""
        if not is_expected(error):
            logging.getLogger(__name__).error("%s", error)

    def meet(self, request: dict[str, Any]) -> None:
        """Take what we need from a plain `initialize` request, and leave pygls only its part."""
        params = request.get("params")
        self.client = Client(params)
        if isinstance(params, dict):
            files = dict.fromkeys(self.client.file_events, True)
            params["capabilities"] = {
                "general": {"positionEncodings": [self.client.unit]},
                "workspace": {"fileOperations": files},
                "textDocument": {"rename": {"prepareSupport": self.client.prepares_rename}},
            }

    def change_folders(self, added: Iterable[str], removed: Iterable[str] = ()) -> None:
        uris = self.documents.root_uris
        for uri in removed:
            uris.pop(path_of(uri) or "", None)
        uris |= {path: uri for uri in added if (path := path_of(uri))}
        self.documents.roots = [each for each in uris if not _holds_home(each)]
        self.incremental.set_roots(self.documents.roots)

    def work(self) -> bool:
        """A few steps of background work, unless a message comes. False if there is none."""
        for _ in range(_MOST_STEPS):
            did_some = not self.is_shut_down and self.incremental.step()
            if not (did_some and self.inbox.empty()):
                break
        if self.client.progress:
            self._progress.update(self.incremental)
        return did_some

    def answer(self, feature: str, work: Callable[[], T], *, blocking: bool = False) -> T:
        """Run a feature. What it reads is kept, and watched, until it is next used."""
        workspace = self.incremental.workspace
        workspace.urgent, workspace.blocking = True, blocking
        try:
            return workspace.track((_ignore, feature), work)
        except Cancelled:
            raise JsonRpcRequestCancelled from None
        finally:
            workspace.blocking = False

    def lines(self, path: str, data: bytes | None = None) -> Lines:
        if data is None:
            try:
                data = self.incremental.workspace.read(path)
            except Unreadable:
                data = b""
        document = self.documents.by_path.get(path)
        return _lines(data, bool(document and document.shows_mark), self.client)

    def location(self, path: str, span: Span) -> lsp.Location:
        return self.locations([(path, span)])[0]

    def locations(self, places: Iterable[tuple[str, Span]]) -> list[lsp.Location]:
        """Indexes each file's lines once."""
        found = []
        for path, group in groupby(places, key=lambda place: place[0]):
            spans = [span for _, span in group]
            lines = self.lines(path, None if any(span.end for span in spans) else b"")
            found += [lsp.Location(self.documents.uri(path), lines.range(span)) for span in spans]
        return found

    def in_document(
        self,
        feature: str,
        params: InDocument,
        work: Callable[[File, Kind], T],
        *,
        blocking: bool = False,
    ) -> tuple[T | None, Lines]:
        """A feature's answer, which is None if the file is not ours, and that file's lines."""
        path = self.documents.path(params.text_document.uri)

        def run() -> T | None:
            opened = self.checker.open(path) if path else None
            return work(*opened) if opened else None

        lines = self.lines(path) if path else self.lines("", b"")
        return self.answer(feature, run, blocking=blocking), lines

    def at_cursor(
        self,
        feature: str,
        params: AtCursor,
        work: Callable[[File, Kind, int], T],
        *,
        blocking: bool = False,
    ) -> tuple[T | None, Lines]:
        def run(file: File, kind: Kind) -> T:
            return work(file, kind, self.lines(file.path, file.data).offset(params.position))

        return self.in_document(feature, params, run, blocking=blocking)

    def withdraw_other_spelling(self, uri: str) -> None:
        """Before a file is open, its findings are published under our spelling of its address."""
        path = self.documents.path(uri)
        if path and path in self.incremental.reports and (ours := self.documents.uri(path)) != uri:
            self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(ours, []))

    def tell(self, message: str, *, once: bool = False) -> None:
        if message not in self._told:
            if once:
                self._told.add(message)
            self.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Warning, message))


def is_expected(error: BaseException | None) -> bool:
    """Whether it is an answer, such as a refused rename, and no fault of ours."""
    answers = (lsp.LSPErrorCodes.RequestFailed, lsp.LSPErrorCodes.RequestCancelled)
    return isinstance(error, JsonRpcException) and error.code in answers


def _holds_home(folder: str) -> bool:
    """An editor that finds no project falls back on its own folder, which may be all of home."""
    if any(row.marker and os.path.exists(os.path.join(folder, row.marker)) for row in TABLE):
        return False
    return is_within(os.path.realpath(os.path.expanduser("~")), os.path.realpath(folder))


@lru_cache(maxsize=2)
def _lines(data: bytes, shows_mark: bool, client: Client) -> Lines:
    return Lines(
        LineIndex(data, lone_cr_ends_line=client.lone_cr_ends_line, shows_mark=shows_mark), client
    )


def _ignore(feature: str) -> None:
    """A feature's answer is not kept, so there is nothing to redo when its inputs change."""
