"""NacatamalOn: `.wgsl` shaders with a comment header, `.shader` node graphs, and scenes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from matls.core.findings import Route, Rule
from matls.formats.base import Format, Kind, Lookalike
from matls.formats.nacatamalon import lexical
from matls.formats.nacatamalon.game import documents, folders
from matls.syntax.conflicts import without_markers
from matls.syntax.encoding import legible
from matls.syntax.json import is_barely_begun, opens_an_object
from matls.workspace.disk import MAX_TEXT, TooLarge, Unreadable
from matls.workspace.file import File
from matls.workspace.names import Namespace

if TYPE_CHECKING:
    from matls.core.looks import Asset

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


_UNSIGNED = 'it has no "format" of NacatamalOn\'s'


class NacatamalOn(Format):
    title = "NacatamalOn"

    def recognise(self, file: File) -> Kind | Lookalike | None:
        name = file.name.lower()
        if documents.may_be_document(name) or (file.forced and name.endswith(".json")):
            return _recognise_document(file)
        load = _graph if file.name.endswith(".shader") else _shader
        if file.forced:
            return load()
        if not name.endswith(documents.SHADER_ENDINGS):
            return None
        try:
            text = _text(file)
        except Unreadable:
            return load()  # The check will say why.
        if load is _graph:
            answer = _recognise_graph(text)
        elif name.endswith(".shader"):
            answer = Lookalike('NacatamalOn takes a file for a graph only if it ends in ".shader"')
        else:
            answer = _recognise_shader(text)
        return load() if isinstance(answer, Lookalike) and _is_named_as_shader(file) else answer

    def affected_by(self, file: File) -> Iterable[str]:
        """A scene can break the shaders that it names, by the knobs that it adds or does not."""
        if not documents.may_be_document(file.name):
            return (
                self.users_of(file) if file.name.lower().endswith(documents.IMAGE_ENDINGS) else ()
            )
        from matls.formats.nacatamalon.game import index

        return index.shaders_named_in(file.workspace, file.path)

    def assets(self, file: File, kind: Kind, alone: Route | None = None) -> Sequence[Asset]:
        from matls.formats.nacatamalon.assets import assets_in

        return assets_in(file, kind)

    def governs(self, file: File) -> bool:
        """The keys that a document declares, or no longer does, are the whole game's."""
        if not documents.may_be_document(file.name):
            return False
        return not (file.workspace.is_file(file.path) and _recognise_document(file) is None)

    def names_of(self, file: File) -> Iterable[tuple[Namespace, str]]:
        name = file.name.lower()
        if not name.endswith((*documents.SHADER_ENDINGS, *documents.IMAGE_ENDINGS)):
            return []
        from matls.formats.nacatamalon.scene.namespaces import FILES

        return [
            (each, each.name_of(file)) for each in FILES.values() if name.endswith(each.endings)
        ]

    def rules(self) -> Sequence[Rule]:
        from matls.formats.nacatamalon.rule_list import RULES

        return RULES

    def kinds(self) -> Sequence[Kind]:
        return [_shader(), _graph(), _document(is_project=False), _document(is_project=True)]


def _shader() -> Kind:
    from matls.formats.nacatamalon.shader import SHADER

    return SHADER


def _graph() -> Kind:
    from matls.formats.nacatamalon.graph import GRAPH

    return GRAPH


def _document(*, is_project: bool) -> Kind:
    from matls.formats.nacatamalon.scene import PROJECT, SCENE

    return PROJECT if is_project else SCENE


def _recognise_document(file: File) -> Kind | Lookalike | None:
    """Says nothing of what is not JSON, since LDK has `.scene` files too."""
    is_project = documents.is_project(file)
    try:
        text = documents.opening(file)
    except Unreadable:
        text = None
    if file.forced or (text and documents.is_signed(file, text)):
        return _document(is_project=is_project)
    if text is None or (file.named and is_barely_begun(text)):
        if not file.workspace.memo(folders.has_known_page, file.folder):
            return None
        kind = _document(is_project=is_project)
        return kind if text is None else Lookalike(_UNSIGNED, kind)
    # Too many tools have a project.json for each to be counted as skipped.
    return (
        Lookalike(_UNSIGNED) if text.startswith(b"{") and (file.named or not is_project) else None
    )


def _is_named_as_shader(file: File) -> bool:
    game = folders.project_of(file)
    from matls.formats.nacatamalon.game import index

    return bool(index.documents_with(file.workspace, game, (index.SHADER, file.path)))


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
