"""NacatamalOn: `.wgsl` shaders with a comment header, and `.shader` node graphs."""

from __future__ import annotations

import re
from collections.abc import Sequence

from matls.formats.base import Format, Kind, Lookalike
from matls.formats.nacatamalon import lexical
from matls.text import UTF16_MARKS, byte_order_mark
from matls.workspace.disk import MAX_TEXT, TooLarge, Unreadable
from matls.workspace.file import File

_FAMILY_LINE = rb"(?m)^%b*+//%b*+@shader" % (lexical.BLANK, lexical.BLANK)
_KNOWN_FAMILY = rb"%b%b*+(?:sprite2d|mesh3d|post)%b*+$" % (_FAMILY_LINE, *[lexical.BLANK] * 2)
_ENTRY_POINT_OR_PREPROCESSOR = rb"(?m)@\s*+(?:vertex|fragment|compute)\b|^[ \t]*+#"
# Text this short is too little to be anyone's file yet.
_BARELY_BEGUN = 40


class NacatamalOn(Format):
    title = "NacatamalOn"

    def recognise(self, file: File) -> Kind | Lookalike | None:
        is_graph = file.name.endswith(".shader")
        load = _graph if is_graph else _shader
        if file.forced:
            return load()
        if not is_graph and file.name.lower().endswith(".shader"):
            return Lookalike('NacatamalOn takes a file for a graph only if it ends in ".shader"')
        try:
            text = _text(file)
        except Unreadable:
            return load()  # The check will say why.
        return _recognise_graph(text) if is_graph else _recognise_shader(text)

    def kinds(self) -> Sequence[Kind]:
        return [_shader(), _graph()]


def _shader() -> Kind:
    from matls.formats.nacatamalon.shader import SHADER

    return SHADER


def _graph() -> Kind:
    from matls.formats.nacatamalon.graph import GRAPH

    return GRAPH


def _text(file: File) -> bytes:
    """Enough to tell whose file it is, even if it is too large or UTF-16."""
    try:
        data = file.read()
    except TooLarge:
        data = file.workspace.head(file.path, MAX_TEXT >> 4)
    mark = byte_order_mark(data)
    text = data[len(mark) :]
    return text.replace(b"\0", b"") if mark in UTF16_MARKS or b"\0" in text[:2] else text


def _recognise_shader(text: bytes) -> Kind | Lookalike:
    if re.search(_KNOWN_FAMILY, text) or lexical.markers(text):
        return _shader()
    code = lexical.without_comments(text)
    if re.search(_ENTRY_POINT_OR_PREPROCESSOR, code):
        return Lookalike("it has entry points or # lines of its own, and no NacatamalOn header")
    if (
        re.search(_FAMILY_LINE, text)
        or re.search(rb"\bfn\s++effect\s*+\(", code)
        or (re.search(rb"\bfn\s++vertex\s*+\(", code) and re.search(rb"\bVertContext\b", code))
    ):
        return _shader()
    may_become = _shader() if len(code.strip()) < _BARELY_BEGUN else None
    return Lookalike('it has no "// @shader" line and no effect or vertex hook', may_become)


def _recognise_graph(text: bytes) -> Kind | Lookalike:
    text = text.strip()
    if text and not text.startswith(b"{"):
        return Lookalike("it is not JSON; most likely it is Unity's ShaderLab")
    if b'"shadergraph"' in text.lower() or (b'"nodes"' in text and b'"target"' in text):
        return _graph()
    may_become = _graph() if len(text) < _BARELY_BEGUN else None
    return Lookalike('it has no "kind": "shadergraph"', may_become)


FORMAT = NacatamalOn()
