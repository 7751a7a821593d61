"""Suggests a whole layer, node or material at once, with the fields that it needs."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count

from matls.core.answers import Note, Suggestion, as_snippet, with_defaults
from matls.core.text import code_span, printable
from matls.formats.base.keyed import KeyedKind
from matls.formats.base.placing import placed_edits
from matls.shapes import ValueContext, walk
from matls.syntax.tree import CompletionContext, Syntax
from matls.syntax.values import Value
from matls.workspace.file import File


def whole_items(file: File, kind: KeyedKind, cursor: CompletionContext) -> Iterator[Suggestion]:
    # In an indented notation an item starts where a key would.
    route = (*cursor.route, 0) if cursor.wants_key else cursor.route
    root = ValueContext(file, cursor.root)
    found = walk.follow(kind.shape_of(file), root, route[:-1], kind.policy.folds_keys)
    shape = found[0].child(route[-1]) if found and route else None
    if found is None or shape is None or cursor.write_item({}) is None:
        return
    data, start = file.read(), cursor.span.start
    margin = _margin(data, start)
    is_tight = data.rfind(b'{"', 0, start) > data.rfind(b'{ "', 0, start)
    for label, members, doc, settled, elsewhere in shape.whole_items(found[1].child(route[-1])):
        stops = count(1)
        snippet = cursor.write_item(
            {
                key: _snippet(value, kind.syntax, None if key in settled else stops)
                for key, value in members.items()
            }
        )
        assert snippet is not None
        if is_tight:  # Braces are spaced like those of the item before.
            snippet = re.sub(r"\{ (.*) (\\},?)$", r"{\1\2", snippet)
        text = with_defaults(snippet).replace("\n", "\n" + margin)
        note = Note("\n\n".join(filter(None, [doc, code_span(" ".join(text.split()))])))
        also = [
            edit
            for each in elsewhere
            for edit in placed_edits(each, (), kind.syntax.parse(data), kind.syntax)
        ]
        yield Suggestion(
            printable(label), text, "snippet", "a whole item", note, snippet, also=also
        )


def _margin(data: bytes, offset: int) -> str:
    line = data[data.rfind(b"\n", 0, offset) + 1 : offset]
    return line[: len(line) - len(line.lstrip())].decode()


def _snippet(value: Value, syntax: Syntax, stops: Iterator[int] | None) -> str:
    if stops and type(value) is list and value:
        items = ", ".join(_snippet(each, syntax, stops) for each in value)
        return f"[{items}]" if syntax.literal(value).startswith("[") else items
    text = as_snippet(syntax.literal(value))
    if stops is None or type(value) is dict:
        return text
    if isinstance(value, str | list):
        inside = f"${{{next(stops)}:{text[1:-1]}}}" if value else f"${next(stops)}"
        return text[0] + inside + text[-1]
    return f"${{{next(stops)}:{text}}}"
