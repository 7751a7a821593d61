"""Turns the places that rules name into spans, and their fixes into edits of the text."""

from __future__ import annotations

from collections.abc import Sequence

from matls.core.findings import (
    Append,
    Create,
    Edit,
    Finding,
    Fix,
    Insert,
    Move,
    Place,
    Remove,
    RenameKey,
    Route,
    Set,
    TextEdit,
    reaches_out,
)
from matls.shapes import ValuePolicy
from matls.syntax.encoding import is_utf8
from matls.syntax.tree import Document, Syntax


def place_finding(
    finding: Finding, document: Document, syntax: Syntax, policy: ValuePolicy
) -> Finding:
    for related in finding.related:
        if isinstance(related.where, Place):
            related.where = document.span_of(related.where)
    place = finding.where
    if isinstance(place, Place):
        finding.where = document.span_of(place)
        if finding.path is None:
            finding.path = policy.path_text(place.route)
        fixes = (_placed_fix(fix, place.route, document, syntax) for fix in finding.fixes)
        finding.fixes = [fix for fix in fixes if fix]
    return finding


def _placed_fix(fix: Fix, route: Route, document: Document, syntax: Syntax) -> Fix | None:
    edits: list[Sequence[Edit]] = [
        [edit] if reaches_out(edit) else placed_edits(edit, route, document, syntax)
        for edit in fix.edits
    ]
    if not all(edits):
        return None
    node = document.find(route)
    # A whole material or layer may be hours of work, and only look unused because of a typo.
    is_drastic = (
        not fix.safe
        and bool(node and node.children)
        and any(isinstance(each, Remove) for each in fix.edits)
    )
    text_edits = (each for group in edits for each in group)
    return Fix(fix.title, *text_edits, safe=fix.safe, on_request=fix.on_request or is_drastic)


def placed_edits(
    edit: Edit, route: Route, document: Document, syntax: Syntax
) -> Sequence[TextEdit]:
    """Nothing, if the edit has no place in this text."""
    if isinstance(edit, TextEdit):
        return [edit]
    if isinstance(edit, Create | Move):
        return ()
    if isinstance(edit, Append | Insert):
        return _into_list(edit, document, syntax)
    if isinstance(edit, Set | Remove) and edit.route:
        route = edit.route
    if not isinstance(edit, Remove) and edit.sibling is not None:
        route = (*route[:-1], edit.sibling)
    node, container = document.find(route), document.find(route[:-1])
    if isinstance(edit, Remove):
        return document.removal(container, node) if route and container and node else ()
    if isinstance(edit, RenameKey):
        return (
            [TextEdit(node.key_span, syntax.key_literal(edit.key))]
            if node and node.key_span
            else ()
        )
    if node:
        return [TextEdit(node.span, syntax.literal(edit.value))]
    if container and isinstance(container.value, dict) and isinstance(route[-1], str):
        return document.insertion(container, route[-1], syntax.literal(edit.value))
    return ()


def _into_list(edit: Append | Insert, document: Document, syntax: Syntax) -> Sequence[TextEdit]:
    node, text = document.find(edit.route), syntax.literal(edit.value)
    if node is None:
        return ()
    if isinstance(edit, Append):
        return document.insertion(node, None, text) if isinstance(node.value, list) else ()
    if edit.source is None:
        return document.insertion_before(node, text)
    moved, container = document.find(edit.source), document.find(edit.source[:-1])
    if moved is None or container is None or not is_utf8(data := document.data[slice(*moved.span)]):
        return ()
    added = document.insertion_before(node, data.decode())
    return added and [*added, *document.removal(container, moved)]
