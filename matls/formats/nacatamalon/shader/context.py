"""What a place in the WGSL can see, and the type of the expression that ends there."""

from __future__ import annotations

import re
from functools import cached_property

from matls.core.text import Span
from matls.formats.nacatamalon.shader.declarations import Declaration
from matls.formats.nacatamalon.shader.module import declarations_for
from matls.formats.nacatamalon.shader.source import Source
from matls.syntax.wgsl import library
from matls.syntax.wgsl.scopes import Local
from matls.syntax.wgsl.words import LETTER

# Bounds on how far back an expression is followed, in bytes and in steps.
_REACH = 2000
_MOST_STEPS = 40
_LETTERS = re.compile(LETTER + b"*+")
_OPENERS, _CLOSERS = b"([", b")]"


def word_at(text: bytes, offset: int) -> Span:
    """The word that touches `offset`; empty if there is none."""
    before = _LETTERS.match(text[max(offset - _REACH, 0) : offset][::-1])
    after = _LETTERS.match(text, offset)
    assert before
    assert after
    return Span(offset - before.end(), after.end())


def skip_back(code: bytes, offset: int) -> int:
    """The end of what stands before `offset` and any blanks."""
    start = max(offset - _REACH, 0)
    return start + len(code[start:offset].rstrip())


def open_bracket(code: bytes, offset: int) -> tuple[int, int] | None:
    """The innermost bracket that is open at `offset`, and how many commas it has so far."""
    depth = commas = 0
    for index in range(offset - 1, max(offset - _REACH, 0) - 1, -1):
        byte = code[index]
        if byte in b";{}":
            break
        depth += (byte in _CLOSERS) - (byte in _OPENERS)
        if depth < 0:
            return index, commas
        commas += not depth and byte == ord(",")
    return None


def vector_size(type: str) -> int:
    return int(type[3]) if re.match(r"vec[234]", type) else 0


class Context:
    """Types are followed through names, members, calls and indexes. "" is a type not known."""

    def __init__(self, source: Source, offset: int) -> None:
        self.source = source
        self.offset = offset
        self.code = source.wgsl.code
        self.function = source.wgsl.function_at(offset)
        self.declarations = declarations_for(source)
        self._steps = 0

    @cached_property
    def locals(self) -> dict[str, Local]:
        half, function = self.source.wgsl, self.function
        return half.scopes(function).visible_at(self.offset) if function else {}

    def local_at(self, word: Span) -> Local | None:
        if self.function is None:
            return None
        return self.source.wgsl.scopes(self.function).local_at(self.source.shown(word), word.start)

    def dot_before(self, offset: int) -> int | None:
        end = skip_back(self.code, offset)
        return end - 1 if self.code[end - 1 : end] == b"." else None

    def type_of_owner(self, member_start: int) -> str:
        dot, self._steps = self.dot_before(member_start), 0
        return "" if dot is None else self._chain(dot)[0]

    def owner_of_member(self, member_start: int) -> Declaration | None:
        return self.declarations.get(self.type_of_owner(member_start))

    def type_of_local(self, local: Local) -> str:
        self._steps = 0
        return self._local_type(local)

    def _local_type(self, local: Local) -> str:
        if local.type or local.value is None:
            return local.type
        type, start = self._chain(local.value.end)
        return type if start == local.value.start else ""

    def _chain(self, end: int) -> tuple[str, int]:
        """The type and the start of the postfix expression that ends at `end`."""
        self._steps += 1
        end = skip_back(self.code, end)
        if self._steps > _MOST_STEPS or not end:
            return "", end
        if self.code[end - 1] in _CLOSERS:
            return self._bracketed(end)
        word = Span(word_at(self.code, end).start, end)
        name = self.source.shown(word)
        if (dot := self.dot_before(word.start)) is not None:
            owner, start = self._chain(dot)
            return self._member_type(owner, name), start
        if local := self.local_at(word):
            return self._local_type(local), word.start
        declaration = self.declarations.get(name)
        return declaration.type if declaration and declaration.sort == "var" else "", word.start

    def _bracketed(self, end: int) -> tuple[str, int]:
        opener, _ = open_bracket(self.code, end - 1) or (0, 0)
        if self.code[opener] == ord("["):
            whole, start = self._chain(opener)
            element = re.fullmatch(r"array<(.*),[^,]*>", whole)
            return element[1].strip() if element else "", start
        callee = re.search(rb"\b\w++(?:<\w+>)?\Z", self.code[max(opener - 80, 0) : opener])
        if callee is None:
            return "", opener
        return self._result_of(callee[0].decode()), opener - len(callee[0])

    def _result_of(self, name: str) -> str:
        half = self.source.wgsl
        if name in half.by_name:
            return half.heading(half.by_name[name]).partition("->")[2].strip()
        if name in self.declarations:
            return self.declarations[name].type
        result = library.FUNCTIONS[name].result if name in library.FUNCTIONS else name
        return result if result.partition("<")[0] in library.TYPES else ""

    def _member_type(self, owner: str, name: str) -> str:
        if owner in self.declarations:
            return self.declarations[owner].parts.get(name, "")
        if re.fullmatch(r"vec[234](?:f|<f32>)", owner) and re.fullmatch("[xyzwrgba]{1,4}", name):
            return "f32" if len(name) == 1 else f"vec{len(name)}f"
        return ""
