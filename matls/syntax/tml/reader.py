"""Reads TML into a tree.

The engine stops at its first fault, and that is the one reported. The reader goes on with the next
line, so that the editor's features work in the rest of a half-typed file.
"""

from __future__ import annotations

import re
from itertools import takewhile

from matls.core.findings import Finding, Fix, Related, TextEdit
from matls.core.text import UTF8_MARK, UTF16_MARKS, Span, quoted
from matls.syntax.encoding import wrong_encoding
from matls.syntax.rules import BYTE_ORDER_MARK, DUPLICATE_KEY
from matls.syntax.tml.document import TmlDocument
from matls.syntax.tml.faults import Fault, change, shown_text, tab
from matls.syntax.tml.values import ValueReader
from matls.syntax.tree import Node
from matls.syntax.values import UNKNOWN

_MOST_OPEN_NODES = 256
_UNITS = (2, 4)
# Every line matches. Tabs are taken wherever spaces are, so that they can be named.
_LINE = re.compile(
    rb"(?P<indent>[ \t]*+)"
    rb"(?:(?P<dash>-[ \t]*+)?(?P<name>[A-Za-z_]\w*+)[ \t]*+:[ \t]*+)?"
    rb"(?P<rest>(?!#)[^\r\n]++)?[^\r\n]*+(?:\r\n?|\n)?"
)
# Strings and comments are matched to pass over them: a string may span lines, and keeps its tabs.
_INDENT = (
    rb'(?s:"(?:[^"\\]++|\\.)*+")|#[^\r\n]*+'
    rb"|(?<![^\r\n])(?P<indent>[ \t]++)(?P<statement>(?=[^#\r\n]))?"
)


def read_tree(data: bytes, nul_ends_text: bool) -> TmlDocument:
    nul = data.find(b"\0")
    is_suspect = data.startswith(UTF16_MARKS) or (nul >= 0 and not nul_ends_text)
    if is_suspect and (encoding := wrong_encoding(data)):
        return _stopped_by(encoding, TmlDocument(data, None, []))
    reader = _Reader(data[:nul] if nul >= 0 and nul_ends_text else data)
    if data.startswith(UTF8_MARK):
        fix = Fix("Remove the byte order mark", TextEdit(Span(0, len(UTF8_MARK)), ""), safe=True)
        message = 'the file starts with a byte order mark; save it as "UTF-8", without BOM'
        reader.fault = Finding(BYTE_ORDER_MARK, Span(0, len(UTF8_MARK)), message, fixes=[fix])
    elif nul >= 0 and not nul_ends_text:
        reader.refuse(Fault(Span(nul, nul + 1), "found a NUL byte, which the engine refuses"))
    document = TmlDocument(data, reader.read(), [])
    if reader.fault:
        return _stopped_by(reader.fault, document)
    return (
        _stopped_by(_duplicate(document, *reader.repeat), document) if reader.repeat else document
    )


def _stopped_by(fault: Finding, document: TmlDocument) -> TmlDocument:
    document.faults.append(fault)
    document.intact, document.trusted_until = False, 0
    return document


def _duplicate(document: TmlDocument, parent: Node, second: Node) -> Finding:
    first = next(each for each in parent.children or () if each.key == second.key)
    assert second.key is not None
    fixes = []
    if second.children is None and (removal := document.removal(parent, second)):
        is_same = type(first.value) is type(second.value) and first.value == second.value
        fixes.append(Fix("Remove the repeat", *removal, safe=is_same))
    return Finding(
        DUPLICATE_KEY,
        second.key_span,
        f"{quoted(second.key)} stands twice in one node; keep one",
        fixes=fixes,
        related=[Related("first given here", first.key_span)],
        path=second.key,
    )


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.fault: Finding | None = None
        # The first child whose name is taken, after its parent.
        self.repeat: tuple[Node, Node] | None = None
        self._data = data
        self._values = ValueReader(data)
        self._root = Node(0, len(data), {}, [])
        # The open nodes with their indents, outermost first.
        self._open: list[tuple[int, Node]] = [(-1, self._root)]
        self._unit = 0
        self._last_end = 0
        self._tab_fault: Finding | None = None
        # While the text is read as its fixes would leave it, one fix can mend all the faults.
        self._is_lost = False
        self._later_fixes: list[Fix] = []

    def refuse(self, fault: Fault, *, keeps_the_tree: bool = False) -> None:
        """With `keeps_the_tree`, even an unsafe fix changes nothing beyond its own line."""
        fixes = fault.finding.fixes
        is_mended = bool(fixes) and (fixes[0].safe or keeps_the_tree) and not fixes[0].on_request
        if self.fault is None:
            self.fault = fault.finding
        elif is_mended and not self._is_lost:
            self._later_fixes.append(fixes[0])
        self._is_lost = self._is_lost or not is_mended

    def _with_later_fixes(self, first: Fix, *others: Fix) -> list[Fix]:
        later = list(takewhile(lambda each: each.safe or not first.safe, self._later_fixes))
        if not later:
            return [first, *others]
        edits = (edit for each in (first, *later) for edit in each.edits)
        whole = Fix(f"{first.title}, and mend the later slips", *edits, safe=first.safe)
        return [whole] if first.safe else [whole, first, *others]

    def read(self) -> Node:
        data = self._data
        position = len(UTF8_MARK) if data.startswith(UTF8_MARK) else 0
        has_tabs = b"\t" in data
        while position < len(data):
            line = _LINE.match(data, position)
            assert line is not None
            position = line.end()
            if has_tabs:
                self._refuse_tabs(line)
            if line["name"]:
                end = self._statement(line)
                if end >= position and (last_line := _LINE.match(data, end)):
                    position = last_line.end()
            elif line["rest"] and not self._is_lost:
                self.refuse(_no_statement(line))
        self._close(0)
        if self.fault and self.fault is self._tab_fault:
            self.fault.fixes = [self._untabbing()]
        elif self.fault and self._later_fixes:
            self.fault.fixes = self._with_later_fixes(*self.fault.fixes)
        return self._root

    def _refuse_tabs(self, line: re.Match[bytes]) -> None:
        if b"\t" in line["indent"]:
            span = Span(*line.span("indent"))
            if not self.fault:
                self.refuse(Fault(span, "this line is indented with a tab; want 2 or 4 spaces"))
                self._tab_fault = self.fault
            self._is_lost = True
        elif line["name"] and not self.fault:
            lead = line[0][: line.start("rest") - line.start()] if line["rest"] else line[0]
            if (offset := lead.partition(b"#")[0].find(b"\t")) >= 0:
                self.refuse(tab(line.start() + offset))

    def _untabbing(self) -> Fix:
        """Where spaces and tabs are mixed, the width of a tab is a guess."""
        indents = [each for each in re.finditer(_INDENT, self._data) if each["indent"]]
        edits = [
            TextEdit(Span(*each.span()), each[0].expandtabs(self._unit or 2).decode())
            for each in indents
            if b"\t" in each[0]
        ]
        is_mixed = any(b" " in each[0] and each["statement"] is not None for each in indents)
        return Fix("Indent with spaces", *edits, safe=not is_mixed)

    def _statement(self, line: re.Match[bytes]) -> int:
        """Add a line's statement to the tree. Returns the end of its text."""
        indent = len(line["indent"].expandtabs(self._unit or 2))
        self._close(indent)
        if not self._is_lost:
            self._judge_place(line, indent)
            self._judge_form(line)
        parent = self._open[-1][1]
        if line["rest"]:
            node = self._entry(line)
        else:
            end = self._data.index(b":", line.end("name")) + 1
            node = Node(end, end, {}, [])
        node.key, node.key_span = line["name"].decode(), Span(*line.span("name"))
        if line["dash"]:
            holder = Node(line.start("dash"), node.end, {}, [])
            self._adopt(parent, holder)
            self._adopt(holder, node)
            self._push(indent, holder, line)
        else:
            self._adopt(parent, node)
            if node.children is not None:
                self._push(indent, node, line)
        self._last_end = node.end
        return node.end

    def _entry(self, line: re.Match[bytes]) -> Node:
        start, line_end = line.span("rest")
        # After a fault a value keeps to its line: a stray quote must not swallow the next ones.
        self._values.limit = line_end if self._is_lost else len(self._data)
        try:
            value, end = self._values.read(start)
        except Fault as fault:
            # Only a string can reach into the next line.
            self.refuse(fault, keeps_the_tree=b'"' not in line["rest"])
            return Node(start, line_end, UNKNOWN)
        return Node(start, end, value)

    def _adopt(self, parent: Node, child: Node) -> None:
        assert isinstance(parent.children, list)
        if child.key in parent.value and not self.repeat:
            self.repeat = parent, child
        parent.value[child.key or len(parent.children)] = child.value
        parent.children.append(child)

    def _push(self, indent: int, node: Node, line: re.Match[bytes]) -> None:
        if len(self._open) <= _MOST_OPEN_NODES:
            self._open.append((indent, node))
        else:
            message = f"nodes are nested more than {_MOST_OPEN_NODES} deep"
            self.refuse(Fault(Span(*line.span("name")), message))

    def _close(self, indent: int) -> None:
        while self._open[-1][0] >= indent:
            self._open.pop()[1].end = self._last_end

    def _judge_place(self, line: re.Match[bytes], indent: int) -> None:
        outer, parent = self._open[-1]
        if not indent:
            if line["rest"] or line["dash"]:
                message = "a value cannot stand at the top level; indent it below a node"
                self.refuse(Fault(Span(line.start(), line.end("name")), message))
            return
        if parent is self._root:
            message = "this line is indented, but no node above holds it"
        elif not self._unit and indent not in _UNITS:
            message = f"this line is indented by {indent}; want 2 or 4 spaces"
        else:
            self._unit = self._unit or indent
            if indent == outer + self._unit:
                return
            message = (
                f"this line is indented by {indent}; want {outer + self._unit} spaces,"
                f" as the file indents by {self._unit} a level"
            )
        span = Span(*line.span("indent"))
        wanted = 0 if parent is self._root else outer + (self._unit or 2)
        fix = Fix(f"Indent by {wanted}", TextEdit(span, " " * wanted))
        fault = Fault(span, message, *([fix] if wanted or not line["rest"] else []))
        self.refuse(fault, keeps_the_tree=bool(self._unit and line["rest"] and not line["dash"]))

    def _judge_form(self, line: re.Match[bytes]) -> None:
        if line["name"] in (b"true", b"false"):
            self.refuse(Fault(Span(*line.span("name")), "true and false cannot be names"))
        elif line["dash"] == b"-":
            span = Span(*line.span("dash"))
            self.refuse(Fault(span, 'want a space after "-"', change(span, "- ", safe=True)))
        elif line["dash"] and not line["rest"]:
            message = 'the name after "-" needs a value on the same line'
            self.refuse(Fault(Span(*line.span("name")), message))


def _no_statement(line: re.Match[bytes]) -> Fault:
    text, start = line["rest"].rstrip(b" \t"), line.start("rest")
    span = Span(start, start + len(text))
    if name := re.match(rb"""(["'])([A-Za-z_]\w*+)\1(?= *:)""", text):
        span = Span(start, start + name.end())
        return Fault(span, "a name takes no quotes", change(span, name[2].decode(), safe=True))
    if text.startswith((b"//", b";")):
        span = Span(start, start + (2 if text.startswith(b"//") else 1))
        return Fault(span, 'a comment starts with "#"', change(span, "#", safe=True))
    if text.startswith(b"-"):
        return Fault(span, 'want a name and a value after "-", as in "- id: 1"')
    if name := re.match(rb"([A-Za-z_]\w*+)( *+=|(?= ++[-+\d\"]|$))", text):
        gap = Span(start + name.start(2), start + name.end(2))
        fix = Fix('Write ":"', TextEdit(gap, ":"))
        return Fault(Span(start, gap.end), f'want ":" after {shown_text(name[1])}', fix)
    return Fault(
        span,
        f'found {shown_text(text)}; want "name:" or "name: value",'
        ' where a name has only the letters A to Z, digits and "_"',
    )
