"""What the editor at the other end can do."""

from __future__ import annotations

from collections.abc import Container
from typing import Any

from matls.core.text import Unit

_UNITS: tuple[Unit, ...] = ("utf-8", "utf-16", "utf-32")
# The kinds of completions and of symbols that the protocol has always had.
_FIRST_KINDS = range(1, 19)


class Client:
    """Read from the plain JSON: lsprotocol refuses a whole `initialize` over one value it lacks."""

    def __init__(self, params: object = None) -> None:
        def able(path: str) -> Any:
            return _dig(params, "capabilities." + path)

        def has(path: str, word: str) -> bool:
            return isinstance(able(path), list) and word in able(path)

        def kinds(path: str) -> Container[int]:
            listed = able(f"{path}.valueSet")
            return listed if isinstance(listed, list) else _FIRST_KINDS

        offered = able("general.positionEncodings")
        units = (each for each in offered if each in _UNITS) if isinstance(offered, list) else ()
        self.unit: Unit = next(iter(units), "utf-16")
        editor = _dig(params, "initializationOptions.editor")
        self.is_vscode = editor == "vscode"
        self.is_ours = editor in ("vscode", "neovim")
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
        self.completion_kinds = kinds("textDocument.completion.completionItemKind")
        self.outline_kinds = kinds("textDocument.documentSymbol.symbolKind")
        self.search_kinds = kinds("workspace.symbol.symbolKind")
        self.diagnostic_versions = bool(able("textDocument.publishDiagnostics.versionSupport"))
        literals = able("textDocument.codeAction.codeActionLiteralSupport")
        self.action_literals = isinstance(literals, dict)
        self.action_kinds = _dig(literals, "codeActionKind.valueSet") or []
        self.preferred_actions = bool(able("textDocument.codeAction.isPreferredSupport"))
        self.watches_files = bool(able("workspace.didChangeWatchedFiles.dynamicRegistration"))
        self.applies_edits = bool(able("workspace.applyEdit"))
        self.file_events = [
            event
            for event in ("didCreate", "didDelete", "didRename", "willRename")
            if able(f"workspace.fileOperations.{event}")
        ]
        # Editors in a terminal take Markdown, but would print a picture's whole address.
        name = str(_dig(params, "clientInfo.name")).lower()
        self.pictures = not any(each in name for each in ("vim", "helix", "emacs", "eglot", "kak"))
        # The protocol says that it does, but these count lines by line feeds alone.
        self.lone_cr_ends_line = "vim" not in name and "helix" not in name


def _dig(value: Any, path: str) -> Any:
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value
