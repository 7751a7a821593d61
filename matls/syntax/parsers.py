"""Runs the tree-sitter grammars that are built into `matls._grammars`."""

from __future__ import annotations

from _thread import get_ident
from collections.abc import Sequence

from tree_sitter import Language, Parser, Range, Tree

from matls import _grammars

# A parser holds state, so each thread has its own.
_parsers: dict[tuple[str, int], Parser] = {}


def parse(grammar: str, data: bytes, skipped: Sequence[tuple[int, int]] = ()) -> Tree:
    """The parser passes over the `skipped` spans, which are in order."""
    key = grammar, get_ident()
    if key not in _parsers:
        _parsers[key] = Parser(Language(getattr(_grammars, grammar)()))
    parser = _parsers[key]
    if not skipped:
        return parser.parse(data)
    edges = [0, *(offset for span in skipped for offset in span), len(data)]
    kept = zip(edges[::2], edges[1::2], strict=True)
    ranges = [Range((0, start), (0, end), start, end) for start, end in kept]
    return Parser(parser.language, included_ranges=ranges).parse(data)
