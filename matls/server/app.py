"""Builds the server: which message each handler answers."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from lsprotocol import types as lsp

from matls.server import diagnostics, internals, rule_links
from matls.server.core import Server
from matls.server.handlers import (
    actions,
    assistance,
    browsing,
    completing,
    editing,
    identifying,
    previewing,
    structure,
    syncing,
)

_ANY_FILE = lsp.FileOperationRegistrationOptions(
    [lsp.FileOperationFilter(lsp.FileOperationPattern("**/*"), "file")]
)
_HANDLERS: list[tuple[str, Callable[..., Any], Any]] = [
    (lsp.INITIALIZE, syncing.initialize, None),
    (lsp.INITIALIZED, syncing.initialized, None),
    (lsp.SHUTDOWN, syncing.shutdown, None),
    (lsp.TEXT_DOCUMENT_DID_OPEN, syncing.opened, None),
    (lsp.TEXT_DOCUMENT_DID_CHANGE, syncing.edited, None),
    (lsp.TEXT_DOCUMENT_DID_SAVE, syncing.saved, None),
    (lsp.TEXT_DOCUMENT_DID_CLOSE, syncing.closed, None),
    (lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, syncing.folders_changed, None),
    (lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, syncing.watched_files_changed, None),
    (lsp.WORKSPACE_DID_CREATE_FILES, syncing.files_came_or_went, _ANY_FILE),
    (lsp.WORKSPACE_DID_DELETE_FILES, syncing.files_came_or_went, _ANY_FILE),
    (lsp.WORKSPACE_DID_RENAME_FILES, syncing.files_renamed, _ANY_FILE),
    (identifying.METHOD, identifying.identify, None),
    (rule_links.METHOD, rule_links.explain, None),
    (previewing.METHOD, previewing.preview, None),
    (lsp.TEXT_DOCUMENT_COMPLETION, completing.completion, completing.OPTIONS),
    (lsp.COMPLETION_ITEM_RESOLVE, completing.details, None),
    (lsp.TEXT_DOCUMENT_HOVER, assistance.hover_at, None),
    (
        lsp.TEXT_DOCUMENT_SIGNATURE_HELP,
        assistance.signature_help,
        lsp.SignatureHelpOptions(["("], [","]),
    ),
    (lsp.TEXT_DOCUMENT_DEFINITION, browsing.definition, None),
    (lsp.TEXT_DOCUMENT_REFERENCES, browsing.references, None),
    (lsp.TEXT_DOCUMENT_DOCUMENT_LINK, browsing.links, None),
    (lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL, browsing.outline, None),
    (lsp.WORKSPACE_SYMBOL, browsing.workspace_symbols, None),
    (lsp.TEXT_DOCUMENT_DOCUMENT_COLOR, browsing.colours, None),
    (lsp.TEXT_DOCUMENT_COLOR_PRESENTATION, browsing.colour_notations, None),
    (lsp.TEXT_DOCUMENT_CODE_ACTION, actions.code_actions, None),
    (lsp.TEXT_DOCUMENT_PREPARE_RENAME, editing.prepare_rename, None),
    (lsp.TEXT_DOCUMENT_RENAME, editing.rename_at, lsp.RenameOptions(prepare_provider=True)),
    (lsp.WORKSPACE_WILL_RENAME_FILES, editing.will_rename_files, _ANY_FILE),
    (lsp.TEXT_DOCUMENT_FORMATTING, editing.formatting, None),
    (lsp.TEXT_DOCUMENT_RANGE_FORMATTING, editing.range_formatting, None),
    (lsp.TEXT_DOCUMENT_FOLDING_RANGE, structure.folding_ranges, None),
    (lsp.TEXT_DOCUMENT_SELECTION_RANGE, structure.selection_ranges, None),
    (lsp.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT, structure.highlights, None),
    (lsp.TEXT_DOCUMENT_INLAY_HINT, structure.inlay_hints, None),
]


def create_server() -> Server:
    server = Server(diagnostics.publish)
    # We keep the documents ourselves, and pygls's own store refuses odd addresses.
    for method in (
        lsp.TEXT_DOCUMENT_DID_OPEN,
        lsp.TEXT_DOCUMENT_DID_CHANGE,
        lsp.TEXT_DOCUMENT_DID_CLOSE,
    ):
        internals.drop_own_handler(server, method)
    for method, handler, options in _HANDLERS:
        server.feature(method, options)(handler)
    server.command(actions.APPLY)(actions.apply_edit)
    server.command(actions.REMOVE_MARK)(actions.remove_mark)
    return server
