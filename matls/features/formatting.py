"""Formatting, which changes white space alone."""

from __future__ import annotations

from collections.abc import Sequence

from matls.core.findings import ERROR, TextEdit
from matls.formats.base import Kind
from matls.formats.base.keyed import KeyedKind
from matls.syntax.conflicts import merge_conflict
from matls.syntax.rules import BYTE_ORDER_MARK, DUPLICATE_KEY, INVALID_UTF8
from matls.syntax.tree import UNSURE
from matls.workspace.file import File

# These leave no doubt of what each token is.
_HARMLESS = (BYTE_ORDER_MARK, DUPLICATE_KEY, INVALID_UTF8)


class CannotFormat(Exception):
    """Its text says why."""


def format_edits(file: File, kind: Kind, indent: str = "  ") -> Sequence[TextEdit]:
    """`indent` is for a file that has none of its own, or in its settings. Raises CannotFormat."""
    if not isinstance(kind, KeyedKind):
        return ()
    data, syntax = file.read(), kind.syntax
    if syntax.read_quickly(data) is UNSURE:
        if merge_conflict(data):
            raise CannotFormat("it has a merge conflict")
        document = syntax.parse(data)
        faults = [e for e in document.faults if e.severity == ERROR and e.rule not in _HARMLESS]
        if faults or not (document.intact and document.root):
            raise CannotFormat(next((each.message for each in document.faults), "it is empty"))
    return syntax.format_edits(data, file.settings.indent or syntax.own_indent(data) or indent)
