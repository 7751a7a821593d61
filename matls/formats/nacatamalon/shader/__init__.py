"""Text shaders: WGSL hooks below a comment header, with an optional GLSL half."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from matls.core.answers import Colour, Completions, Hover, OutlineItem, Signature
from matls.core.findings import Finding
from matls.core.programs import Program
from matls.formats.base import Kind
from matls.formats.nacatamalon.shader.checking import check
from matls.formats.nacatamalon.shader.snippets import STARTERS
from matls.formats.nacatamalon.shader.source import MOST_BYTES, source_of
from matls.syntax.encoding import wrong_encoding
from matls.workspace.disk import TooLarge
from matls.workspace.file import File
from matls.workspace.names import Mention


class ShaderKind(Kind):
    title = "NacatamalOn shader"
    is_heavy = True

    def check(self, file: File) -> Sequence[Finding]:
        if fault := wrong_encoding(file.read(MOST_BYTES)):
            return [fault]
        source = source_of(file)
        if source is None:
            raise TooLarge(MOST_BYTES)
        return check(source)

    def starters(self, file: File) -> Mapping[str, str]:
        return STARTERS

    def complete(self, file: File, offset: int) -> Completions | None:
        from matls.formats.nacatamalon.shader import completing

        source = source_of(file)
        return completing.complete(source, offset) if source else None

    def hover(self, file: File, offset: int) -> Hover | None:
        from matls.formats.nacatamalon.shader import explaining

        source = source_of(file)
        return explaining.hover(source, offset) if source else None

    def signature(self, file: File, offset: int) -> Signature | None:
        from matls.formats.nacatamalon.shader import explaining

        source = source_of(file)
        return explaining.signature(source, offset) if source else None

    def program(self, file: File) -> Program:
        from matls.formats.nacatamalon.shader import previewing

        return previewing.program_of(source_of(file))

    def colours(self, file: File) -> Iterable[Colour]:
        from matls.formats.nacatamalon.shader.swatches import knob_colours

        source = source_of(file)
        return knob_colours(source) if source else ()

    def outline(self, file: File) -> Sequence[OutlineItem]:
        from matls.formats.nacatamalon.shader import explaining

        source = source_of(file)
        return explaining.outline(source) if source else ()

    def mentions(self, file: File) -> Sequence[Mention]:
        return file.derived(_mentions)

    def mentions_near(self, file: File, offset: int) -> Sequence[Mention]:
        from matls.formats.nacatamalon.shader import symbols

        source = source_of(file)
        return symbols.mentions_near(source, offset) if source else ()


def _mentions(file: File) -> Sequence[Mention]:
    from matls.formats.nacatamalon.shader import symbols

    source = source_of(file)
    return symbols.mentions(source) if source else ()


SHADER = ShaderKind()
