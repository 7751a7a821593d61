"""Edits of several files, in the form that the client takes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from lsprotocol import types as lsp

from matls.core.findings import Create, TextEdit
from matls.server.core import Server

_START = lsp.Range(lsp.Position(0, 0), lsp.Position(0, 0))


def workspace_edit(
    ls: Server,
    text_edits: Mapping[str, Sequence[TextEdit]],
    new_files: Sequence[Create] = (),
    move: tuple[str, str] | None = None,
) -> lsp.WorkspaceEdit:
    uri = ls.documents.uri
    texts = {path: _text_edits(ls, path, each) for path, each in text_edits.items()}
    if not (ls.client.document_changes or new_files or move):
        return lsp.WorkspaceEdit(changes={uri(path): each for path, each in texts.items()})
    changes: list[lsp.TextDocumentEdit | lsp.CreateFile | lsp.RenameFile | lsp.DeleteFile] = []
    for new in new_files:
        changes.append(lsp.CreateFile(uri(new.path)))
        # Neovim ends the last line itself.
        is_neovim = ls.client.is_ours and not ls.client.is_vscode
        texts[new.path] = [lsp.TextEdit(_START, new.text.removesuffix("\n" * is_neovim))]
    for path, each in texts.items():
        version = ls.documents.by_path[path].version if path in ls.documents.by_path else None
        identifier = lsp.OptionalVersionedTextDocumentIdentifier(uri(path), version)
        changes.append(lsp.TextDocumentEdit(identifier, each))
    if move:
        ls.edited_with[move] = list(text_edits)
        changes.append(lsp.RenameFile(uri(move[0]), uri(move[1])))
    return lsp.WorkspaceEdit(document_changes=changes)


def _text_edits(ls: Server, path: str, text_edits: Sequence[TextEdit]) -> list[lsp.TextEdit]:
    lines = ls.lines(path)
    return [lsp.TextEdit(lines.range(span), text) for span, text in text_edits]
