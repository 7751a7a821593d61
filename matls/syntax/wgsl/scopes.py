"""A function's parameters and locals, and which of them each name in it stands for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from matls.core.text import Span
from matls.syntax.wgsl.words import LETTER, NAME

if TYPE_CHECKING:
    from tree_sitter import Node

# Members, attributes and numbers are matched only so that their letters are passed over.
_TOKEN = re.compile(rb"[.@]\s*+%b++|\d%b*+|(%b)" % (LETTER, LETTER, NAME))
_SCOPES = {"block", "for_statement", "function_declaration"}
_HOLDERS = _SCOPES | {
    *("source_file", "ERROR", "parameters", "if_statement", "switch_statement", "case_clause"),
    *("while_statement", "loop_statement", "continuing_statement"),
}


class Local(NamedTuple):
    """`keyword` is `let`, `var` or `const`, or empty for a parameter. `type` is as written."""

    name: str
    span: Span
    keyword: str
    type: str
    value: Span | None
    visible: Span


class Use(NamedTuple):
    """A name that is not a member. `local` is None for one from outside the function."""

    name: str
    span: Span
    local: Local | None


class Scopes:
    """One function, which stands at `span` in `code`. Comments must have been blanked out."""

    def __init__(self, code: bytes, span: Span) -> None:
        self._code = code
        self._span = span
        self.locals = sorted(self._declarations(), key=lambda local: local.visible.start)

    def _declarations(self) -> Iterator[Local]:
        from matls.syntax.parsers import parse

        start, end = self._span
        pending = [(parse("wgsl", self._code[start:end]).root_node, end)]
        while pending:
            holder, scope_end = pending.pop()
            if holder.type in _SCOPES and self._code[start + holder.end_byte - 1] == ord("}"):
                scope_end = start + holder.end_byte - 1
            for node in holder.named_children:
                sort = node.type
                if sort in _HOLDERS:
                    pending.append((node, scope_end))
                elif sort in ("variable_declaration", "parameter") and (
                    local := self._local(node, holder, scope_end)
                ):
                    yield local

    def _local(self, node: Node, holder: Node, scope_end: int) -> Local | None:
        name, written_type, value = map(node.child_by_field_name, ("name", "type", "value"))
        if name is None:
            return None
        is_parameter = node.type == "parameter"
        # A name is not visible in its own value, nor a parameter in the list of parameters.
        first = self._span.start + (holder if is_parameter else node).end_byte + 1
        return Local(
            self._text(name),
            self._span_of(name),
            "" if is_parameter else self._text(node.children[0]),
            self._text(written_type) if written_type else "",
            value and self._span_of(value),
            Span(first, scope_end),
        )

    def _span_of(self, node: Node) -> Span:
        return Span(self._span.start + node.start_byte, self._span.start + node.end_byte)

    def _text(self, node: Node) -> str:
        return self._code[slice(*self._span_of(node))].decode(errors="replace")

    def visible_at(self, offset: int) -> dict[str, Local]:
        """Where two have one name, the inner one."""
        return {each.name: each for each in self.locals if each.visible.touches(offset)}

    def local_at(self, name: str, offset: int) -> Local | None:
        """What the name that starts at `offset` declares or refers to."""
        declared = next((each for each in self.locals if each.span.start == offset), None)
        return declared or self.visible_at(offset).get(name)

    def uses(self) -> Iterator[Use]:
        """Every name in order, declarations and keywords included."""
        declared = {each.span.start: each for each in self.locals}
        waiting = self.locals[::-1]
        stacks: dict[str, list[Local]] = {}
        for match in _TOKEN.finditer(self._code, *self._span):
            if not match[1]:
                continue
            name, start = match[1].decode(errors="replace"), match.start()
            while waiting and waiting[-1].visible.start <= start:
                stacks.setdefault(waiting[-1].name, []).append(waiting.pop())
            stack = stacks.get(name)
            while stack and stack[-1].visible.end < start:
                stack.pop()
            local = declared.get(start) or (stack[-1] if stack else None)
            yield Use(name, Span(start, match.end()), local)
