"""Splits a text shader as the engine does: into halves, and each half into functions."""

from __future__ import annotations

import copy
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Set
from functools import cached_property
from typing import NamedTuple

from matls.core.findings import Finding
from matls.core.text import UTF8_MARK, Span
from matls.formats.nacatamalon import knobs, lexical
from matls.formats.nacatamalon.lexical import SPACE
from matls.formats.nacatamalon.shader.header import Header
from matls.syntax.wgsl.scopes import Scopes, Use
from matls.syntax.wgsl.words import LETTER, NAME, words_in
from matls.workspace.file import File

HOOKS = ("effect", "vertex")
MOST_BYTES = 256 << 10

# Each starts with its letters and only then looks behind, which makes a search many times faster.
_FN = re.compile(rb"fn(?<!\wfn)%b++[A-Za-z_]" % SPACE)
_WGSL_START = re.compile(rb"(fn)(?<!\wfn)%b++([A-Za-z_]\w*+)%b*+\(" % (SPACE, SPACE))
MAP_READER = re.compile(
    rb"(sampleMap(?<!\wsampleMap)(?:Scaled)?_(%b))\s*+\(" % knobs.MAP_NAME.encode()
)
_KNOB_READ = re.compile(rb"mu(?<!%bmu)(?<!\.mu)\s*+\.\s*+(%b)" % (LETTER, NAME))
_WHOLE_MU = re.compile(rb"mu(?<!%bmu)(?<!\.mu)\s*+[;,)]" % LETTER)
_ANY_MEMBER = re.compile(rb"\.\s*+(%b)" % NAME)
_GLSL_START = rb"(?m)^[ \t]*+([A-Za-z_]\w*+)%b++([A-Za-z_]\w*+)%b*+\(" % (SPACE, SPACE)
_BRACE = re.compile(rb"[{}]")


class Function(NamedTuple):
    """`body` is the offset of the opening brace."""

    name: str
    name_span: Span
    span: Span
    body: int


class Half:
    """One language's part. `text` is as long as the file, with all other parts blanked out.

    `code` is `text` without comments. `kept` leaves out the hooks that are declared again.
    """

    def __init__(self, text: bytes, marker: Span | None = None) -> None:
        self.text = text
        self.marker = marker
        self.code = lexical.without_comments(text)
        self.first_fn = _FN.search(self.code)
        self.functions = list(_functions(self.code, is_wgsl=bool(self.first_fn)))
        self.by_name = {each.name: each for each in reversed(self.functions)}
        self.hooks = {name: self.by_name[name] for name in HOOKS if name in self.by_name}
        self.kept = [each for each in self.functions if self.hooks.get(each.name, each) is each]
        self.helpers = [each for each in self.functions if each.name not in HOOKS]
        self._scopes: dict[Function, Scopes] = {}

    @cached_property
    def is_blank(self) -> bool:
        return not (self.functions or self.text.decode(errors="replace").strip(lexical.TRIMMED))

    @cached_property
    def words(self) -> set[str]:
        return words_in(self.code)

    def function_at(self, offset: int) -> Function | None:
        index = bisect_right(self.functions, offset, key=lambda each: each.span.start) - 1
        return (
            self.functions[index]
            if index >= 0 and offset <= self.functions[index].span.end
            else None
        )

    def heading(self, function: Function) -> str:
        """Its signature, on one line."""
        written = self.code[function.span.start : function.body].decode(errors="replace")
        return " ".join(written.split())

    def scopes(self, function: Function) -> Scopes:
        if function not in self._scopes:
            self._scopes[function] = Scopes(self.code, function.span)
        return self._scopes[function]

    def outer_uses(self, function: Function, names: Set[str]) -> list[Use]:
        """Where the function refers to one of `names`, and not to a local of the same name."""
        wanted = words_in(self.code[slice(*function.span)]) & names
        return [
            use
            for use in (self.scopes(function).uses() if wanted else ())
            if use.name in wanted and not use.local and use.span != function.name_span
        ]

    def knob_reads(self) -> Iterator[re.Match[bytes]]:
        """Each `mu.NAME`, whose group 1 is the name."""
        return _KNOB_READ.finditer(self.code)

    @cached_property
    def knobs_read(self) -> frozenset[str]:
        """Where `mu` is copied or passed on whole, any member that is read may be one."""
        pattern = _ANY_MEMBER if _WHOLE_MU.search(self.code) else _KNOB_READ
        return frozenset(name.decode(errors="replace") for name in pattern.findall(self.code))

    def map_readers(self) -> Iterator[re.Match[bytes]]:
        """Group 1 is the reader's name and group 2 the map's. Comments in functions count."""
        for function in self.kept if b"sampleMap" in self.text else ():
            yield from MAP_READER.finditer(self.text, *function.span)


def _functions(code: bytes, *, is_wgsl: bool) -> Iterator[Function]:
    start_pattern, position = _WGSL_START if is_wgsl else re.compile(_GLSL_START), 0
    while start := start_pattern.search(code, position):
        body = code.find(b"{", start.end())
        if body < 0:
            return
        depth, position = 0, len(code)
        for brace in _BRACE.finditer(code, body):
            depth += 1 if brace[0] == b"{" else -1
            if not depth:
                position = brace.end()
                break
        yield Function(
            start[2].decode(), Span(*start.span(2)), Span(start.start(1), position), body
        )


def only(text: bytes, spans: Iterable[Span]) -> bytes:
    """`text` with everything but `spans` blanked out."""
    kept = bytearray(lexical.blanked(text))
    for start, end in spans:
        kept[start:end] = text[start:end]
    return bytes(kept)


class Source:
    """`text` is the file with its byte order mark blanked out. `glsl` is None if it is blank."""

    is_inline = False
    # The knobs that the game adds for this build, with their types, and a file that does so.
    added: Mapping[str, str] = {}
    added_by: str | None = None

    def __init__(self, file: File) -> None:
        data = file.read()
        self.file = file
        self.text = text = b"   " + data[3:] if data.startswith(UTF8_MARK) else data
        self.header = Header(text, file)
        self.family = self.header.family
        self.markers = lexical.markers(text)
        self.wgsl = self._half(b"wgsl") if self.markers else Half(text)
        glsl = self._half(b"glsl") if self.markers else None
        self.glsl = None if glsl is None or glsl.is_blank else glsl
        self.halves = [self.wgsl, self.glsl] if self.glsl else [self.wgsl]

    def _half(self, language: bytes) -> Half:
        ends = [*(marker.start() for marker in self.markers[1:]), len(self.text)]
        own = [pair for pair in zip(self.markers, ends, strict=True) if pair[0][2] == language]
        text = only(self.text, (Span(marker.end(), end) for marker, end in own))
        return Half(text, Span(*own[0][0].span(1)) if own else None)

    def built_as(self, family: str, added: Mapping[str, str], by: str | None = None) -> Source:
        build = copy.copy(self)
        build.family, build.added, build.added_by = family, added, by
        vars(build).pop("members", None)
        return build

    def parts_of(self, half: Half, hook: str) -> list[Span]:
        """What the engine pastes for one hook, in order."""
        return [each.span for each in (*half.helpers, half.hooks[hook])]

    @cached_property
    def knobs_read(self) -> frozenset[str]:
        return frozenset().union(*(half.knobs_read for half in self.halves))

    @cached_property
    def maps(self) -> dict[str, Span]:
        """Each map, and where it is first named."""
        found: dict[str, Span] = {}
        for half in self.halves if self.family != "post" else ():
            for reader in half.map_readers():
                found.setdefault(reader[2].decode(), Span(*reader.span(1)))
        return found

    @cached_property
    def members(self) -> dict[str, str]:
        """The type of each member of `mu`."""
        own = {name: each.type for name, each in knobs.ENGINE_MEMBERS[self.family].items()}
        return {
            **own,
            **{name: each.type for name, each in self.header.knobs.items()},
            **self.added,
        }

    @cached_property
    def comments(self) -> list[re.Match[bytes]]:
        return list(lexical.COMMENT.finditer(self.text))

    @cached_property
    def header_end(self) -> int:
        """Where a new directive goes: after the last one that is above the code."""
        code = self.wgsl.functions[0].span.start if self.wgsl.functions else 0
        ends = [each.line.end for each in self.header.directives if each.line.end <= code]
        return ends[-1] if ends else self.start

    @property
    def start(self) -> int:
        """The first offset after any byte order mark."""
        return len(UTF8_MARK) if self.file.read().startswith(UTF8_MARK) else 0

    def shown(self, span: Span) -> str:
        return self.text[span.start : span.end].decode(errors="replace")

    def limit_faults(self) -> Iterator[Finding]:
        placed = {name: (each.type, each.name.span) for name, each in self.header.knobs.items()}
        return knobs.limit_faults(self.family, placed, list(self.maps.items()))


def source_of(file: File) -> Source | None:
    """None for a file that is too large to look into."""
    return file.derived(Source) if len(file.read()) <= MOST_BYTES else None
