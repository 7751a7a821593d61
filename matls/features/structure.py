"""The nesting of a file, for folding and for growing a selection; and hints beside values."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from matls.core.text import Span
from matls.formats.base import Kind
from matls.formats.base.keyed import KeyedKind
from matls.shapes import walk
from matls.syntax.tree import Node
from matls.workspace.file import File

_BRACKET = re.compile(rb"//[^\r\n]*+|/\*(?s:.*?)\*/|(?P<opener>[{(\[])|(?P<closer>[})\]])")
_COMMENT_LINES = re.compile(rb"(?m)^[ \t]*+(?://|#).*+(?:\n[ \t]*+(?://|#).*+)+")
_LONGEST_WORD = 200


def blocks(file: File, kind: Kind) -> Iterator[Span]:
    """The containers and comments that take several lines."""
    data = file.read()
    if isinstance(kind, KeyedKind):
        document, _ = kind.parse(file)
        tops: Sequence[Node] = [document.root] if document.root else []
        # TML's root is the whole text, and has no line of its own.
        if document.root and document.opening(document.root) == (0, 0):
            tops = document.root.children or []
        yield from (span for top in tops for span in _containers(top, data))
    else:
        yield from (each for each in _bracketed(data) if data.find(b"\n", *each) >= 0)
    yield from (Span(*each.span()) for each in _COMMENT_LINES.finditer(data))


def _containers(node: Node, data: bytes) -> Iterator[Span]:
    if data.find(b"\n", *node.extent) >= 0 and isinstance(node.value, dict | list):
        yield node.extent
        for child in node.children or ():
            yield from _containers(child, data)


def _bracketed(data: bytes) -> Iterator[Span]:
    """Inner ones first."""
    starts = []
    for token in _BRACKET.finditer(data):
        if token["opener"]:
            starts.append(token.start())
        elif token["closer"] and starts:
            yield Span(starts.pop(), token.end())


def enclosing(file: File, kind: Kind, offset: int) -> list[Span]:
    """From the smallest thing at the offset out to the whole text."""
    data = file.read()
    near = re.compile(rb"\w+").finditer(
        data, max(offset - _LONGEST_WORD, 0), offset + _LONGEST_WORD
    )
    spans = [Span(*each.span()) for each in near]
    if isinstance(kind, KeyedKind):
        document, _ = kind.parse(file)
        for _, node in reversed(document.trail_at(offset)):
            own = node.key_span if node.key_span and node.key_span.touches(offset) else node.span
            spans += [document.inside_quotes(own), own, node.extent]
        spans += [document.root.span] if document.root else []
    else:
        spans += [
            s for each in _bracketed(data) for s in (Span(each.start + 1, each.end - 1), each)
        ]
    nested: list[Span] = []
    for span in (*spans, Span(0, len(data))):
        inner = nested[-1] if nested else Span(offset, offset)
        if span != inner and span.start <= inner.start and inner.end <= span.end:
            nested.append(span)
    return nested


def hints(file: File, kind: Kind) -> list[tuple[int, str]]:
    """Each word to show, after its offset."""
    if not isinstance(kind, KeyedKind):
        return []
    document, root = kind.parse(file)
    return [
        (node.end, hint)
        for shape, context in walk.visit(kind.shape_of(file), root, kind.policy.folds_keys)
        if (hint := shape.hint(context)) and (node := document.find(context.route))
    ]
