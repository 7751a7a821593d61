"""TML, LDK's indented notation, by two routes: one proves a flat file clean, a tree does the rest.

A node is a dict. Its anonymous children stand under their index, and an array is a plain list.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from matls.core.findings import TextEdit
from matls.syntax.tml.scalars import NAME, BadNumber, decoded, literal, number
from matls.syntax.tree import UNSURE, CompletionContext, Document, Syntax
from matls.syntax.values import Value

_LARGEST_FLAT_FILE = 1 << 16
_MOST_LINES_KEPT = 4096
_LONGEST_LINE_KEPT = 200
_REST = rb" *(?:#[^\0]*)?"
_IDLE = re.compile(_REST).fullmatch
_ROOT = re.compile(rb"(%s) *:%s" % (NAME, _REST)).fullmatch
_ENTRY = re.compile(rb'( +)(%s) *: *(?:"([^"\\\0]*)"|([-+.\w]+))%s' % (NAME, _REST)).fullmatch


class _NotFlat(Exception):
    pass


class _Entries(dict[bytes, tuple[str, Value] | None]):
    """The key and value of each line at one indent; None for a blank line or a comment.

    A project's files share most of their lines, so most are read by a look-up alone.
    """

    def __init__(self, indent: bytes) -> None:
        self._indent = indent

    def __missing__(self, line: bytes) -> tuple[str, Value] | None:
        match = _ENTRY(line)
        if match is None:
            if _IDLE(line):
                return None
            raise _NotFlat
        indent, key, text, word = match.groups()
        if indent != self._indent:
            raise _NotFlat
        entry = key.decode(), decoded(text) if word is None else number(word)
        if len(self) > _MOST_LINES_KEPT:
            self.clear()
        if len(line) <= _LONGEST_LINE_KEPT:
            self[line] = entry
        return entry


_BY_TWO, _BY_FOUR = _Entries(b"  ").__getitem__, _Entries(b"    ").__getitem__


class Tml(Syntax):
    """With `nul_ends_text`, a NUL byte and all after it are dropped; without, it is an error."""

    lone_cr_ends_line = True

    def __init__(self, *, nul_ends_text: bool) -> None:
        self.nul_ends_text = nul_ends_text

    def read_quickly(self, data: bytes) -> Value:
        """Takes one root node that holds only numbers and strings without escapes."""
        if len(data) > _LARGEST_FLAT_FILE:
            return UNSURE
        lines = iter(data.splitlines())
        for line in lines:
            if root := _ROOT(line):
                break
            if not _IDLE(line):
                return UNSURE
        else:
            return UNSURE
        try:
            entries = list(filter(None, map(_BY_FOUR if b"\n    " in data else _BY_TWO, lines)))
        except (_NotFlat, BadNumber):
            return UNSURE
        members = dict(entries)
        return {root[1].decode(): members} if len(members) == len(entries) else UNSURE

    def parse(self, data: bytes) -> Document:
        from matls.syntax.tml.reader import read_tree

        return read_tree(data, self.nul_ends_text)

    def completion_context(self, data: bytes, offset: int) -> CompletionContext | None:
        from matls.syntax.tml.cursor import context_at

        return context_at(self, data, offset)

    def own_indent(self, data: bytes) -> str | None:
        first = re.search(rb"[\r\n]( ++)[^#\r\n]", data)
        return first[1].decode() if first else None

    def format_edits(self, data: bytes, indent: str) -> Sequence[TextEdit]:
        from matls.syntax.tml.formatting import format_edits

        own = self.own_indent(data) or "  "
        # The engine takes nothing else.
        return format_edits(data, len(own), indent if indent in ("  ", "    ") else own)

    def literal(self, value: Value) -> str:
        return literal(value)

    def key_literal(self, key: str) -> str:
        return key
