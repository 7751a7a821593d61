"""Builds the module that the compiler sees: stubs of the engine's code, then the user's."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from matls.core.text import Span
from matls.formats.nacatamalon.shader import preambles
from matls.formats.nacatamalon.shader.declarations import Declaration, struct
from matls.formats.nacatamalon.shader.preambles import PREAMBLES
from matls.formats.nacatamalon.shader.source import Source, only
from matls.syntax.wgsl.words import words_in


class Module(NamedTuple):
    """The user's file starts at `offset`. `entries` says where each hook is called."""

    code: bytes
    offset: int
    entries: dict[str, Span]


def declarations_for(source: Source) -> dict[str, Declaration]:
    """All that the engine declares for this very file."""
    members = ", ".join(f"{name}: {type}" for name, type in source.members.items())
    own = [struct("MaterialUniforms", members)]
    own += (each for name in source.maps for each in preambles.map_readers(source.family, name))
    return PREAMBLES[source.family].declarations | {each.name: each for each in own}


def module_for(source: Source) -> Module:
    """Only the stubs that the file names go in: they would take longer to compile than it does."""
    hooks, declarations = PREAMBLES[source.family].hooks, declarations_for(source)
    code, entries = b"", {}
    for name in source.wgsl.hooks:
        start, code = len(code), code + hooks[name].entry.encode() + b"\n"
        entries[name] = Span(start, len(code))
    needed = sorted(declarations.keys() & (source.wgsl.words | words_in(code)))
    for binding, name in enumerate(needed):
        declaration = declarations[name]
        stub = declaration.stub().encode()
        needed += sorted((_words(stub) & declarations.keys()).difference(needed))
        code += b"@group(0) @binding(%d) " % binding * declaration.is_bound + stub + b"\n"
    return Module(code + kept_text(source), len(code), entries)


_words = lru_cache(maxsize=256)(words_in)


def kept_text(source: Source) -> bytes:
    """The functions at their own offsets. Each byte that is not UTF-8 becomes a `?`."""
    text = source.wgsl.text
    if not source.is_inline:
        text = only(text, (each.span for each in source.wgsl.kept))
    return (
        text if text.isascii() else text.decode(errors="surrogateescape").encode(errors="replace")
    )
