"""Folding, selection ranges, highlights and inlay hints."""

from __future__ import annotations

from lsprotocol import types as lsp

from matls.features import navigation, structure
from matls.formats.base import Kind
from matls.server.core import Server
from matls.workspace.file import File


def folding_ranges(ls: Server, params: lsp.FoldingRangeParams) -> list[lsp.FoldingRange] | None:
    found, lines = ls.in_document(
        "folding", params, lambda *opened: list(structure.blocks(*opened))
    )
    folds: dict[int, lsp.FoldingRange] = {}
    for span in found or ():
        first, last = lines.position(span.start).line, lines.position(span.end).line
        # A closing bracket that starts its line stays in view.
        line = lines.data[lines.data.rfind(b"\n", 0, span.end) + 1 : span.end]
        last -= line.lstrip().startswith((b"}", b"]", b")"))
        if last > (folds[first].end_line if first in folds else first):
            folds[first] = lsp.FoldingRange(first, last)
    return None if found is None else [folds[line] for line in sorted(folds)]


def selection_ranges(
    ls: Server, params: lsp.SelectionRangeParams
) -> list[lsp.SelectionRange] | None:
    def grown(file: File, kind: Kind) -> list[lsp.SelectionRange]:
        lines, answers = ls.lines(file.path, file.data), []
        for position in params.positions:
            outer = None
            for span in reversed(structure.enclosing(file, kind, lines.offset(position))):
                outer = lsp.SelectionRange(lines.range(span), outer)
            answers.append(outer or lsp.SelectionRange(lsp.Range(position, position)))
        return answers

    return ls.in_document("selection", params, grown)[0]


def highlights(
    ls: Server, params: lsp.DocumentHighlightParams
) -> list[lsp.DocumentHighlight] | None:
    found, lines = ls.at_cursor("highlights", params, navigation.occurrences)
    kinds = lsp.DocumentHighlightKind.Read, lsp.DocumentHighlightKind.Write
    return [
        lsp.DocumentHighlight(lines.range(e.span), kinds[e.defines]) for e in found or ()
    ] or None


def inlay_hints(ls: Server, params: lsp.InlayHintParams) -> list[lsp.InlayHint]:
    found, lines = ls.in_document("hints", params, structure.hints)
    start, end = lines.offset(params.range.start), lines.offset(params.range.end)
    return [
        lsp.InlayHint(lines.position(offset), text, padding_left=True)
        for offset, text in found or ()
        if start <= offset <= end
    ]
