"""Definitions, references, links, symbols and colours."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from functools import partial

from lsprotocol import types as lsp

from matls.core.answers import Icon, OutlineItem
from matls.features import navigation, symbols
from matls.features.colours import colours_in
from matls.features.outline import outline_of
from matls.server.core import Lines, Server

_KINDS: dict[Icon, lsp.SymbolKind] = {
    "key": lsp.SymbolKind.Property,
    "file": lsp.SymbolKind.File,
    "name": lsp.SymbolKind.Object,
    "function": lsp.SymbolKind.Function,
    "field": lsp.SymbolKind.Field,
    "type": lsp.SymbolKind.Struct,
}


def _kind(icon: Icon, known: Container[int]) -> lsp.SymbolKind:
    kind = _KINDS.get(icon, lsp.SymbolKind.Variable)
    return kind if kind in known else lsp.SymbolKind.Variable


def definition(ls: Server, params: lsp.DefinitionParams) -> lsp.Location | None:
    found, _ = ls.at_cursor("definition", params, navigation.symbol_at)
    return ls.location(*navigation.locate(ls.checker, found[0].target)) if found else None


def references(ls: Server, params: lsp.ReferenceParams) -> list[lsp.Location] | None:
    search = partial(
        navigation.references, ls.checker, with_definition=params.context.include_declaration
    )
    found, _ = ls.at_cursor("references", params, search, blocking=True)
    return None if found is None else ls.locations(found)


def links(ls: Server, params: lsp.DocumentLinkParams) -> list[lsp.DocumentLink]:
    found, lines = ls.in_document("links", params, navigation.links)
    return [
        lsp.DocumentLink(lines.range(span), ls.documents.uri(path)) for span, path in found or ()
    ]


def outline(
    ls: Server, params: lsp.DocumentSymbolParams
) -> Sequence[lsp.DocumentSymbol] | Sequence[lsp.SymbolInformation]:
    found, lines = ls.in_document("outline", params, outline_of)
    if ls.client.nested_outline:
        return _nested(found or (), lines, ls.client.outline_kinds)
    return list(_flat(found or (), lines, params.text_document.uri, None, ls.client.outline_kinds))


def _nested(
    headings: Sequence[OutlineItem], lines: Lines, known: Container[int]
) -> list[lsp.DocumentSymbol]:
    return [
        lsp.DocumentSymbol(
            name=each.name,
            kind=_kind(each.icon, known),
            range=lines.range(each.span),
            selection_range=lines.range(each.selection),
            detail=each.detail or None,
            children=_nested(each.children, lines, known) or None,
        )
        for each in headings
    ]


def _flat(
    headings: Sequence[OutlineItem],
    lines: Lines,
    uri: str,
    parent: str | None,
    known: Container[int],
) -> Iterator[lsp.SymbolInformation]:
    for each in headings:
        location = lsp.Location(uri, lines.range(each.span))
        yield lsp.SymbolInformation(
            location, each.name, _kind(each.icon, known), container_name=parent
        )
        yield from _flat(each.children, lines, uri, each.name, known)


def workspace_symbols(ls: Server, params: lsp.WorkspaceSymbolParams) -> list[lsp.SymbolInformation]:
    found = ls.answer(
        "search", lambda: symbols.search(ls.checker, ls.incremental.files, params.query)
    )
    locations = ls.locations([each.location for each in found])
    return [
        lsp.SymbolInformation(
            at, name, _kind(namespace.icon, ls.client.search_kinds), container_name=namespace.noun
        )
        for (name, namespace, _), at in zip(found, locations, strict=True)
    ]


def colours(ls: Server, params: lsp.DocumentColorParams) -> list[lsp.ColorInformation]:
    found, lines = ls.in_document("colours", params, colours_in)
    return [
        lsp.ColorInformation(lines.range(each.span), lsp.Color(*map(float, each.rgba)))
        for each in found or ()
    ]


def colour_notations(
    ls: Server, params: lsp.ColorPresentationParams
) -> list[lsp.ColorPresentation]:
    found, lines = ls.in_document("colours", params, colours_in)
    picked = params.color
    red, green, blue, alpha = (
        min(max(each, 0), 1) for each in (picked.red, picked.green, picked.blue, picked.alpha)
    )
    return [
        lsp.ColorPresentation(text.strip('"'), lsp.TextEdit(lines.range(each.span), text))
        for each in found or ()
        if each.span.touches(lines.offset(params.range.start))
        for text in [each.write((red, green, blue, alpha))]
    ]
