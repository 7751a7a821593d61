"""Completion, in the form that leaves the right text in each editor."""

from __future__ import annotations

import re

from lsprotocol import types as lsp

from matls.core.answers import Completions, Icon, Note, Suggestion
from matls.core.text import Span
from matls.features.completion import complete
from matls.server.core import Lines, Server
from matls.server.markup import Threaded, documentation, text_only, with_picture

# A space, and not the colon before it: a line may well end with a colon, and Enter accepts.
OPTIONS = lsp.CompletionOptions(['"', ".", "@", " "], resolve_provider=True)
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
    "colour": lsp.CompletionItemKind.Color,
    "snippet": lsp.CompletionItemKind.Snippet,
}
_SUGGEST_AGAIN = lsp.Command("Suggest a value", "editor.action.triggerSuggest")
# For a client that cannot ask later, notes that take work are made for a list this short.
_FEW = 20
_NUMBER = re.compile(r"[-+]?\d[\w.]*").fullmatch


def completion(ls: Server, params: lsp.CompletionParams) -> lsp.CompletionList | None:
    path = ls.documents.path(params.text_document.uri)
    return ls.answer("completion", lambda: _completion(ls, path, params)) if path else None


def _completion(ls: Server, path: str, params: lsp.CompletionParams) -> lsp.CompletionList:
    lines, context = ls.lines(path), params.context
    offset = lines.offset(params.position)
    is_idle_space = (
        context
        and context.trigger_character == " "
        and not lines.data.endswith((b": ", b"@shader "), 0, offset)
    )
    found = None if is_idle_space else complete(ls.checker, path, offset)
    if found is None:
        return lsp.CompletionList(False, [])
    typed = lines.text(Span(found.span.start, offset))
    is_first_ask = context is None or context.trigger_kind == lsp.CompletionTriggerKind.Invoked
    if ls.client.is_vscode and _is_finished(typed, found, is_first_ask):
        return lsp.CompletionList(False, [])
    ls.suggestions = list(found.items)
    items = [_item(ls, found, index, lines, offset) for index in range(len(found.items))]
    # VS Code must ask again at each key of a bare word, to learn when the word is finished.
    is_bare = ls.client.is_vscode and not typed.startswith('"')
    return lsp.CompletionList(found.incomplete or is_bare, items)


def _is_finished(typed: str, found: Completions, is_first_ask: bool) -> bool:
    """VS Code opens lists unasked, and the Enter that should end the line would accept one."""
    if _NUMBER(typed):
        return not is_first_ask  # It never opens one on a number, so the user did.
    return any(typed == each.text for each in found.items)


def _item(
    ls: Server, found: Completions, index: int, lines: Lines, offset: int
) -> lsp.CompletionItem:
    each, client = found.items[index], ls.client
    snippet = each.snippet if client.snippets else None
    text, span = snippet or each.text, found.span
    filter_text, word = each.filter_text, _word(each)
    alone = word and {"text": word, "tail": lines.text(Span(offset, span.end))}
    if client.is_vscode:
        filter_text = _until_finished(each, lines.text(Span(span.start, offset)))
    elif lines.text(Span(offset, span.end)) == '"' and text.endswith('"'):
        # Some menus replace only what is before the cursor, so the closing quote is kept.
        text, span = text[:-1], Span(span.start, offset)
    opens_more = each.opens_more and (bool(snippet) or text.endswith(" "))
    is_eager = not client.resolves_details and len(found.items) <= _FEW
    is_ready = (
        is_eager or each.icon == "colour" or not (callable(each.note) or client.resolves_details)
    )
    note = _note(each) if is_ready else None
    return lsp.CompletionItem(
        label=each.label,
        kind=_KINDS[each.icon] if _KINDS[each.icon] in client.completion_kinds else None,
        detail=each.detail or None,
        documentation=note
        and documentation(
            text_only(note.markdown, client.markdown_details and each.icon != "colour")
        ),
        sort_text=f"{index:04}",
        filter_text=filter_text,
        insert_text_format=lsp.InsertTextFormat.Snippet if snippet else None,
        text_edit=lsp.TextEdit(lines.range(span), text),
        additional_text_edits=[
            lsp.TextEdit(lines.range(at), new) for at, new in (*found.also, *each.also)
        ]
        or None,
        command=_SUGGEST_AGAIN if client.is_vscode and opens_more else None,
        # The Neovim plugin deletes the `tail`, which Neovim's own menu would leave.
        data={
            "index": index,
            "tail": lines.text(Span(offset, span.end)),
            "word": alone,
            "more": opens_more,
        },
    )


def _word(suggestion: Suggestion) -> str | None:
    """A key without its colon, or a call without its brackets, for those who type on."""
    if suggestion.icon == "key":
        return suggestion.text.rpartition(":")[0] if suggestion.snippet else None
    return suggestion.text if suggestion.icon == "function" else None


def _until_finished(suggestion: Suggestion, typed: str) -> str:
    """A filter that the whole value does not match, so a fast typist's Enter finds no list."""
    text, usual = suggestion.text.strip(" ,"), suggestion.filter_text or suggestion.label
    if _NUMBER(text) and not typed.startswith('"'):
        return typed if _NUMBER(typed) else usual.removeprefix(text).strip(" ()") or " "
    if text.startswith(("[", "{")):
        return usual.lstrip("[{")  # Whoever types the bracket is writing the contents too.
    return usual[:-1] if usual == text and len(text) > 1 else usual


def _note(suggestion: Suggestion) -> Note | None:
    return suggestion.note() if callable(suggestion.note) else suggestion.note


def details(ls: Server, item: lsp.CompletionItem) -> Threaded[lsp.CompletionItem]:
    wanted = item.data.get("index") if isinstance(item.data, dict) else None
    asked = (each for index, each in enumerate(ls.suggestions) if index == wanted)
    suggestion = next((each for each in asked if each.label == item.label), None)
    note = suggestion and ls.answer("details", lambda: _note(suggestion))
    if note:
        client = ls.client
        content = yield from with_picture(note, client.markdown_details, client.pictures)
        item.documentation = documentation(content)
    return item
