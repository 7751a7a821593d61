"""Runs the tree-sitter grammars that are built into `matls._grammars`."""

from __future__ import annotations

from _thread import get_ident

from tree_sitter import Language, Parser, Tree

from matls import _grammars

# A parser holds state, so each thread has its own.
_parsers: dict[tuple[str, int], Parser] = {}


def parse(grammar: str, data: bytes) -> Tree:
    key = grammar, get_ident()
    if key not in _parsers:
        _parsers[key] = Parser(Language(getattr(_grammars, grammar)()))
    return _parsers[key].parse(data)
