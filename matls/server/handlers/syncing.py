"""The server's life, and what the editor says of its documents and files."""

from __future__ import annotations

from collections.abc import Iterable

from lsprotocol import types as lsp
from pygls import uris

from matls.server import internals
from matls.server.core import Server
from matls.server.handlers import actions


def initialize(ls: Server, params: lsp.InitializeParams) -> None:
    ls.is_started = True
    if ls.client.action_literals:
        kinds = [actions.QUICK_FIX, actions.FIX_ALL]
        internals.set_options(ls, lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions(kinds))
    root = params.root_uri or (params.root_path and uris.from_fs_path(params.root_path))
    folders = [folder.uri for folder in params.workspace_folders or ()]
    ls.change_folders(folders or ([root] if root else []))


def initialized(ls: Server, params: lsp.InitializedParams) -> None:
    """The editor's own watch may see what ours cannot, as on a network drive."""
    if ls.client.watches_files:
        options = lsp.DidChangeWatchedFilesRegistrationOptions([lsp.FileSystemWatcher("**/*")])
        registration = lsp.Registration("files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        ls.client_register_capability(lsp.RegistrationParams([registration]))


def shutdown(ls: Server, params: None) -> None:
    ls.is_shut_down = True
    ls.incremental.stop_watching()


def folders_changed(ls: Server, params: lsp.DidChangeWorkspaceFoldersParams) -> None:
    event = params.event
    ls.change_folders((each.uri for each in event.added), (each.uri for each in event.removed))


def opened(ls: Server, params: lsp.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    language = getattr(item.language_id, "value", item.language_id)
    ls.withdraw_other_spelling(item.uri)
    path = ls.documents.open(item.uri, language, item.version, item.text).path
    ls.incremental.check_now(path)


def edited(ls: Server, params: lsp.DidChangeTextDocumentParams) -> None:
    document = ls.documents.by_uri.get(params.text_document.uri)
    if document and params.content_changes:
        ls.documents.edit(document, params.text_document.version, params.content_changes[-1].text)
        # With more messages waiting, the check is left for the next lull: it may be stale by then.
        if ls.inbox.empty():
            ls.incremental.check_now(document.path)


def closed(ls: Server, params: lsp.DidCloseTextDocumentParams) -> None:
    document = ls.documents.by_uri.get(params.text_document.uri)
    if document:
        ls.documents.close(document)
        if document.uri != ls.documents.uri(document.path):
            ls.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(document.uri, []))


def _on_disk(ls: Server, addresses: Iterable[str]) -> None:
    """We would notice these ourselves, a moment later."""
    ls.incremental.changed({path for uri in addresses if (path := ls.documents.path(uri))})


def saved(ls: Server, params: lsp.DidSaveTextDocumentParams) -> None:
    if document := ls.documents.by_uri.get(params.text_document.uri):
        document.unedited = document.text
    _on_disk(ls, [params.text_document.uri])


def watched_files_changed(ls: Server, params: lsp.DidChangeWatchedFilesParams) -> None:
    _on_disk(ls, (each.uri for each in params.changes))


def files_came_or_went(ls: Server, params: lsp.CreateFilesParams | lsp.DeleteFilesParams) -> None:
    _on_disk(ls, (each.uri for each in params.files))


def files_renamed(ls: Server, params: lsp.RenameFilesParams) -> None:
    for each in params.files:
        ls.stranded.pop(ls.documents.path(each.old_uri) or "", None)
    _on_disk(ls, (uri for each in params.files for uri in (each.old_uri, each.new_uri)))
