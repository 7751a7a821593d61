"""NacatamalOn: `.wgsl` shaders with a comment header, and `.shader` node graphs."""

from __future__ import annotations

import re
from collections.abc import Sequence

from matls.core.findings import Rule
from matls.formats.base import Format, Kind, Lookalike
from matls.formats.nacatamalon import lexical
from matls.syntax.conflicts import without_markers
from matls.syntax.encoding import legible
from matls.syntax.json import is_barely_begun, opens_an_object
from matls.workspace.disk import MAX_TEXT, TooLarge, Unreadable
from matls.workspace.file import File

_FAMILY_LINE = rb"(?m)^%b*+//%b*+@shader" % (lexical.BLANK, lexical.BLANK)
_KNOWN_FAMILY = rb"%b%b*+(?:sprite2d|mesh3d|post)%b*+$" % (_FAMILY_LINE, *[lexical.BLANK] * 2)
_ENTRY_POINT_OR_PREPROCESSOR = rb"(?m)@\s*+(?:vertex|fragment|compute)\b|^[ \t]*+#"
_VECTOR = rb"vec%d(?:f|\s*+<\s*+f32\s*+>)"
_HOOK = rb"\bfn\s++%b\s*+\(\s*+\w++\s*+:\s*+%b\s*+,\s*+\w++\s*+:\s*+(?:%b)\s*+(?:,\s*+)?\)"
# Other tools have an `fn effect` too, so only the engine's own parameter types count.
_HOOKS = b"|".join(
    [
        _HOOK % (b"effect", _VECTOR % 4, _VECTOR % 2 + b"|FragContext"),
        _HOOK % (b"vertex", _VECTOR % 3, b"VertContext"),
    ]
)
# Too little to be anyone's file yet: the start of a comment or of a first function.
_BARELY_BEGUN = rb"\s*+(?:/|@?\w*+|fn\s++\w*+)\s*+"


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

    def rules(self) -> Sequence[Rule]:
        from matls.formats.nacatamalon.rule_list import RULES

        return RULES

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
    return without_markers(legible(data))


def _recognise_shader(text: bytes) -> Kind | Lookalike:
    if re.search(_KNOWN_FAMILY, text) or lexical.markers(text):
        return _shader()
    code = lexical.without_comments(text)
    if re.search(_ENTRY_POINT_OR_PREPROCESSOR, code):
        return Lookalike("it has entry points or # lines of its own, and no NacatamalOn header")
    if re.search(_FAMILY_LINE, text) or re.search(_HOOKS, code):
        return _shader()
    may_become = _shader() if re.fullmatch(_BARELY_BEGUN, code) else None
    return Lookalike('it has no "// @shader" line and none of the engine\'s hooks', may_become)


def _recognise_graph(text: bytes) -> Kind | Lookalike:
    if text.strip() and not opens_an_object(text):
        return Lookalike("it is not JSON; most likely it is Unity's ShaderLab")
    if b'"shadergraph"' in text.lower() or (b'"nodes"' in text and b'"target"' in text):
        return _graph()
    return Lookalike('it has no "kind": "shadergraph"', _graph() if is_barely_begun(text) else None)


FORMAT = NacatamalOn()
