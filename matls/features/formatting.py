"""Formatting, which changes white space alone."""

from __future__ import annotations

from collections.abc import Sequence

from matls.core.findings import TextEdit
from matls.formats.base import Kind
from matls.formats.base.keyed import KeyedKind
from matls.workspace.file import File


def format_edits(file: File, kind: Kind, indent: str) -> Sequence[TextEdit]:
    """`indent` is for a file that shows none of its own."""
    return kind.syntax.format_edits(file.read(), indent) if isinstance(kind, KeyedKind) else ()
