"""Completion, hover and signature help."""

from __future__ import annotations

from lsprotocol import types as lsp

from matls.answers import Icon, Note, Suggestion
from matls.features.completion import complete
from matls.features.hover import hover
from matls.server.core import Server
from matls.server.markup import Threaded, text_only, with_picture

_KINDS: dict[Icon, lsp.CompletionItemKind] = {
    "key": lsp.CompletionItemKind.Property,
    "value": lsp.CompletionItemKind.EnumMember,
    "file": lsp.CompletionItemKind.File,
    "name": lsp.CompletionItemKind.Reference,
    "function": lsp.CompletionItemKind.Function,
    "variable": lsp.CompletionItemKind.Variable,
    "field": lsp.CompletionItemKind.Field,
    "type": lsp.CompletionItemKind.Struct,
    "keyword": lsp.CompletionItemKind.Keyword,
    "snippet": lsp.CompletionItemKind.Snippet,
}
_SUGGEST_AGAIN = lsp.Command("Suggest a value", "editor.action.triggerSuggest")
# For a client that cannot ask later, notes that take work are made for a list this short.
_FEW = 20


def completion(ls: Server, params: lsp.CompletionParams) -> lsp.CompletionList | None:
    path = ls.documents.path(params.text_document.uri)
    return ls.answer("completion", lambda: _completion(ls, path, params.position)) if path else None


def _completion(ls: Server, path: str, position: lsp.Position) -> lsp.CompletionList:
    lines, client = ls.lines(path), ls.client
    found = complete(ls.engine, path, lines.offset(position))
    if found is None:
        return lsp.CompletionList(False, [])
    ls.suggestions = list(found.items)
    replaced = lines.range(found.span)
    also = [lsp.TextEdit(lines.range(span), text) for span, text in found.also] or None
    is_eager = not client.resolves_details and len(found.items) <= _FEW
    items = []
    for index, each in enumerate(found.items):
        snippet = each.snippet if client.snippets else None
        note = (
            _note(each)
            if is_eager or not (callable(each.note) or client.resolves_details)
            else None
        )
        leads_on = client.is_vscode and each.icon == "key" and snippet
        items.append(
            lsp.CompletionItem(
                label=each.label,
                kind=_KINDS[each.icon],
                detail=each.detail or None,
                documentation=note
                and _documentation(text_only(note.markdown, client.markdown_details)),
                sort_text=f"{index:04}",
                filter_text=each.filter_text,
                insert_text_format=lsp.InsertTextFormat.Snippet if snippet else None,
                text_edit=lsp.TextEdit(replaced, snippet or each.text),
                additional_text_edits=also,
                command=_SUGGEST_AGAIN if leads_on else None,
                data=index,
            )
        )
    return lsp.CompletionList(found.incomplete, items)


def _documentation(content: lsp.MarkupContent) -> lsp.MarkupContent | str:
    """A client that names no format takes only a bare string."""
    return content if content.kind == lsp.MarkupKind.Markdown else content.value


def _note(suggestion: Suggestion) -> Note | None:
    return suggestion.note() if callable(suggestion.note) else suggestion.note


def completion_details(ls: Server, item: lsp.CompletionItem) -> Threaded[lsp.CompletionItem]:
    asked = (each for index, each in enumerate(ls.suggestions) if index == item.data)
    suggestion = next((each for each in asked if each.label == item.label), None)
    note = suggestion and ls.answer("details", lambda: _note(suggestion))
    if note:
        client = ls.client
        content = yield from with_picture(note, client.markdown_details, client.pictures)
        item.documentation = _documentation(content)
    return item


def hover_at(ls: Server, params: lsp.HoverParams) -> Threaded[lsp.Hover | None]:
    found, lines = ls.at_cursor("hover", params, hover)
    if found is None:
        return None
    content = yield from with_picture(found.note, ls.client.markdown_hovers, ls.client.pictures)
    return lsp.Hover(content, lines.range(found.span))


def signature_help(ls: Server, params: lsp.SignatureHelpParams) -> lsp.SignatureHelp | None:
    found, _ = ls.at_cursor("signature", params, lambda file, kind, at: kind.signature(file, at))
    if found is None:
        return None
    documentation = _documentation(text_only(found.markdown, ls.client.markdown_signatures))
    parameters = [lsp.ParameterInformation(each) for each in found.parameters]
    signature = lsp.SignatureInformation(found.label, documentation, parameters)
    return lsp.SignatureHelp([signature], 0, found.active)
