"""What the editor at the other end can do."""

from __future__ import annotations

from typing import Any

from matls.text import Unit

_UNITS: tuple[Unit, ...] = ("utf-8", "utf-16", "utf-32")


class Client:
    """Read from the plain JSON: lsprotocol refuses a whole `initialize` over one value it lacks."""

    def __init__(self, params: object = None) -> None:
        def able(path: str) -> Any:
            return _dig(params, "capabilities." + path)

        def has(path: str, word: str) -> bool:
            return isinstance(able(path), list) and word in able(path)

        offered = able("general.positionEncodings")
        units = (each for each in offered if each in _UNITS) if isinstance(offered, list) else ()
        self.unit: Unit = next(iter(units), "utf-16")
        self.is_vscode = _dig(params, "initializationOptions.editor") == "vscode"
        self.markdown_hovers = has("textDocument.hover.contentFormat", "markdown")
        item = "textDocument.completion.completionItem"
        self.markdown_details = has(f"{item}.documentationFormat", "markdown")
        self.markdown_signatures = has(
            "textDocument.signatureHelp.signatureInformation.documentationFormat", "markdown"
        )
        self.snippets = bool(able(f"{item}.snippetSupport"))
        self.resolves_details = has(f"{item}.resolveSupport.properties", "documentation")
        self.related_information = bool(able("textDocument.publishDiagnostics.relatedInformation"))
        self.code_links = bool(able("textDocument.publishDiagnostics.codeDescriptionSupport"))
        self.nested_outline = bool(
            able("textDocument.documentSymbol.hierarchicalDocumentSymbolSupport")
        )
        self.prepares_rename = bool(able("textDocument.rename.prepareSupport"))
        self.progress = bool(able("window.workDoneProgress"))
        self.creates_files = has("workspace.workspaceEdit.resourceOperations", "create")
        self.renames_files = has("workspace.workspaceEdit.resourceOperations", "rename")
        self.document_changes = bool(able("workspace.workspaceEdit.documentChanges"))
        # Editors in a terminal take Markdown, but would print a picture's whole address.
        name = str(_dig(params, "clientInfo.name")).lower()
        self.pictures = not any(each in name for each in ("vim", "helix", "emacs", "eglot", "kak"))


def _dig(value: Any, path: str) -> Any:
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value
