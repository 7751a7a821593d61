"""Builds the tree of values from the tolerant grammar's nodes, and judges their order."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import accumulate, islice

from tree_sitter import Node as Token

from matls.core.findings import Finding, Fix, Related, Route, TextEdit, route_text
from matls.core.text import UTF8_MARK, Span, quoted
from matls.syntax import parsers, rules
from matls.syntax.encoding import wrong_encoding
from matls.syntax.json import Dialect
from matls.syntax.json.document import JsonDocument
from matls.syntax.json.faults import Faults, replace
from matls.syntax.json.lazy import Elements
from matls.syntax.json.scalars import Scalars
from matls.syntax.json.skimming import LONG_TEXT, Run, sound_runs
from matls.syntax.tree import Node
from matls.syntax.values import MAX_DEPTH, UNKNOWN, Value

_CLOSERS = {"object": "}", "array": "]"}
_PUNCTUATION = (",", ":", "}", "]", "ERROR")
_AFTER_ROOT = "unexpected data after the JSON value"
_BLANKS = re.compile(rb"\s*")
_SEPARATORS = re.compile(rb"[ \t\r\n,:]*")


class _TooDeep(Exception):
    pass


def read_tree(
    data: bytes, dialect: Dialect, read_quickly: Callable[[bytes], Value]
) -> JsonDocument:
    refusal = wrong_encoding(data)
    if refusal is None:
        try:
            runs = sound_runs(data, read_quickly) if len(data) > LONG_TEXT else {}
            document = _Reader(data, dialect, runs).read()
            # In broken text the grammar may find no list where the search did. That matters only
            # for as far as the tree is believed.
            is_astray = any(start < document.trusted_until for start in runs)
            return _Reader(data, dialect, {}).read() if is_astray else document
        except _TooDeep:
            message = f"not checked: values are nested more than {MAX_DEPTH} levels deep"
            refusal = Finding(rules.NOT_CHECKED, None, message)
    return JsonDocument(data, None, [refusal])


def _refuse_deep_brackets(data: bytes) -> None:
    """Spares the parser a file of brackets, whose tree would take gigabytes."""
    if data.count(b"[") + data.count(b"{") > MAX_DEPTH:
        bare = re.sub(rb'"(?:[^"\\\n]++|\\.)*+"?', b"", data)
        others = bytes(byte for byte in range(256) if byte not in b"[]{}")
        steps = bare.translate(bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff"), others)
        if MAX_DEPTH + 1 in accumulate(memoryview(steps).cast("b")):
            raise _TooDeep


def _end_of_match(pattern: re.Pattern[bytes], data: bytes, offset: int) -> int:
    match = pattern.match(data, offset)
    return match.end() if match else offset


def _span(token: Token) -> Span:
    return Span(token.start_byte, token.end_byte)


class _Reader:
    def __init__(self, data: bytes, dialect: Dialect, runs: dict[int, Run]) -> None:
        """It takes each of the `runs` out as it meets it."""
        self._runs = runs
        self._data = data
        self._dialect = dialect
        self._faults = Faults(data)
        self._scalars = Scalars(data, dialect, self._faults)
        self._document = JsonDocument(data, None, [])
        self._repeats: list[tuple[Route, Node, Node, Node]] = []
        self._last_token_end = len(data.rstrip())

    def read(self) -> JsonDocument:
        document, faults = self._document, self._faults
        if not self._data.removeprefix(UTF8_MARK).strip(b" \t\r\n"):
            faults.stop(Finding(rules.INVALID_JSON, None, self._dialect.empty_file))
        elif self._data.startswith(UTF8_MARK) and self._dialect.byte_order_mark:
            faults.remarks.append(self._byte_order_mark())
        for token in self._tokens(self._parse()):
            if document.root is None and token.type == "bare_word" and token.next_sibling:
                what = self._data[token.start_byte : token.end_byte].decode(errors="replace")
                faults.derail(_span(token), f"unexpected {quoted(what)} before the JSON value")
                break
            if document.root is None and token.type not in _PUNCTUATION:
                document.root = self._value(token, ())
            elif document.root is None or token.type in ("}", "]"):
                self._unexpected(token)
            else:
                self._after_root(_span(token))
                break
        if (document.root is None or document.root.value is UNKNOWN) and not faults:
            self._cut_short()
        for repeat in self._repeats:
            faults.remarks.append(self._duplicate(*repeat))
        faults.report_to(document, self._dialect.first_fault_only)
        return document

    def _parse(self) -> Token:
        """Each run stands as one number."""
        text = bytearray(self._data) if self._runs else self._data
        for start, end, _ in self._runs.values():
            assert isinstance(text, bytearray)
            text[start:end] = b"0".ljust(end - start)
        _refuse_deep_brackets(bytes(text))
        skipped = [(start + 2, end) for start, end, _ in self._runs.values()]
        return parsers.parse("json", bytes(text), skipped).root_node

    def _tokens(self, parent: Token) -> Iterator[Token]:
        """The children that matter; comments and odd spaces are reported on the way.

        `parent.children` would keep every token of the file alive, which doubles the memory.
        """
        cursor = parent.walk()
        has_more = cursor.goto_first_child()
        while has_more and (token := cursor.node):
            if not token.is_extra or token.is_error:
                yield token
            elif token.type == "comment" and self._dialect.takes_comments:
                self._require_closed(_span(token))
            elif self._document.root is not None:
                self._trailing(token)
            elif token.type == "comment":
                self._comment(_span(token))
            else:
                fix = replace("Use a plain space", _span(token), " ")
                what = "an invisible character or a special space; use a plain space"
                self._faults.habit(_span(token), what, fix)
            has_more = cursor.goto_next_sibling()

    def _value(self, token: Token, route: Route) -> Node:
        kind, start, end = token.type, token.start_byte, token.end_byte
        if kind not in _CLOSERS:
            if route and end == len(self._data) and kind != "string":
                return Node(start, end, UNKNOWN)  # The file was cut short, perhaps inside this.
            return Node(start, end, self._scalars.value(kind, start, end))
        if len(route) >= MAX_DEPTH:
            raise _TooDeep
        node = Node(start, end, {} if kind == "object" else [])
        comma, closed = self._fill(node, islice(self._tokens(token), 1, None), route)
        if not closed:
            self._unclosed(node, _CLOSERS[kind])
        elif comma and not self._dialect.takes_comments:
            what = f"no comma is allowed before {_CLOSERS[kind]}"
            fix = replace("Remove the comma", comma, "")
            self._faults.slip(comma, what, fix, rule=rules.TRAILING_COMMA)
        return node

    def _fill(self, node: Node, tokens: Iterator[Token], route: Route) -> tuple[Span | None, bool]:
        """Read a container's children. Returns any last comma, and whether it is closed."""
        values = node.value
        children: list[Node] | Elements
        children = node.children = (
            Elements(self._data) if self._runs and type(values) is list else []
        )
        members: dict[str | None, Node] = {}
        comma: Token | None = None
        previous_end, is_doubled = 0, False
        for token in tokens:
            kind = token.type
            if kind == "," and previous_end and comma is None:
                comma = token
                continue
            if kind == ",":
                fix = replace("Remove the comma", _span(token), "", safe=type(values) is dict)
                self._faults.habit(_span(token), "a comma too many", fix, rules.TRAILING_COMMA)
                is_doubled = True
                continue
            if kind == ("]" if type(values) is list else "}"):
                return _span(comma) if comma and not is_doubled else None, True
            if kind in _PUNCTUATION:
                self._unexpected(token)
                continue
            if previous_end and comma is None:
                self._missing_comma(previous_end, token, type(values) is dict)
            if isinstance(children, Elements) and (run := self._runs.pop(token.start_byte, None)):
                children.append(run)
                values += run.values
                comma, previous_end, is_doubled = None, run.end, False
                continue
            if type(values) is list:
                children.append(self._value(token, (*route, len(children))))
                values.append(children[-1].value)
            elif comma and token.start_byte == previous_end + 1 and self._is_fraction(token, node):
                what = "a decimal comma; write a point"
                self._faults.habit(_span(comma), what, replace("Write a point", _span(comma), "."))
                children[-1].value = values[children[-1].key] = UNKNOWN
            else:
                for member in self._members(token, route):
                    earlier = members.get(member.key)
                    if earlier and self._dialect.duplicate_keys:
                        self._repeats.append((route, node, earlier, member))
                    members[member.key] = member
                    children.append(member)
                    values[member.key] = member.value
            comma, previous_end, is_doubled = None, token.end_byte, False
        return None, False

    def _is_fraction(self, token: Token, record: Node) -> bool:
        """The `5` of `"cutoff": 0,5`."""
        is_digits = token.type != "pair" and self._data[token.start_byte : token.end_byte].isdigit()
        return is_digits and bool(record.children and type(record.children[-1].value) is int)

    def _members(self, token: Token | None, route: Route) -> Iterator[Node]:
        while token is not None:
            if token.type in _CLOSERS:
                self._faults.derail(Span(token.start_byte, token.start_byte + 1), "expected a key")
                return
            name, *rest = self._tokens(token) if token.type == "pair" else [token]
            if name.end_byte == len(self._data):
                return
            key = self._scalars.key(name.type, name.start_byte, name.end_byte)
            token = rest[-1] if len(rest) > 1 else None
            for stray in rest[:-1]:
                if stray.type == "ERROR":
                    self._unexpected(stray)
            if token is None or token.type in ("pair", *_PUNCTUATION):
                end = rest[0].end_byte if rest else name.end_byte
                member = Node(end, end, UNKNOWN)
                if key is not UNKNOWN and end < self._last_token_end:
                    what = "this key has no value" if rest else "this key has no colon and value"
                    self._faults.derail(_span(name), what)
                token = token if token is not None and token.type == "pair" else None
            else:
                member, token = self._value(token, (*route, str(key))), None
            if key is not UNKNOWN:
                member.key, member.key_span = key, _span(name)
                yield member

    def _duplicate(self, route: Route, node: Node, earlier: Node, later: Node) -> Finding:
        key = later.key or ""
        same = self._data[earlier.start : earlier.end] == self._data[later.start : later.end]
        # Removing the earlier member keeps the value that lenient parsers use.
        between = self._data[earlier.key_span.end : earlier.start] if earlier.key_span else b""
        safe = same and between.strip() == b":"
        fixes = [Fix("Remove the earlier one", *self._document.removal(node, earlier), safe=safe)]
        if not same:
            fixes.append(Fix("Remove this one", *self._document.removal(node, later)))
        return Finding(
            rules.DUPLICATE_KEY,
            later.key_span,
            f"duplicate key {quoted(key)}",
            severity=self._dialect.duplicate_keys,
            path=route_text((*route, key)),
            related=[Related("also given here", earlier.key_span)],
            fixes=fixes,
        )

    def _missing_comma(self, previous_end: int, token: Token, in_object: bool) -> None:
        if in_object and token.type != "pair":
            return  # Not a member either, which is reported instead.
        fix = Fix("Add the comma", TextEdit(Span(previous_end, previous_end), ","), safe=in_object)
        first = (token.child_count and token.child(0)) or token
        self._faults.missing_comma(previous_end, _span(first), fix)

    def _unclosed(self, node: Node, closer: str) -> None:
        at = _end_of_match(_BLANKS, self._data, node.end)
        if at == len(self._data) or self._data.startswith((b"//", b"/*"), at):
            self._cut_short(Related("this is never closed", self._document.opening(node)))
        else:
            self._faults.derail(Span(at, at + 1), f"expected {closer} first")

    def _cut_short(self, *related: Related) -> None:
        end = Span(len(self._data), len(self._data))
        message = "unexpected end of JSON input"
        self._faults.stop(Finding(rules.INVALID_JSON, end, message, related=related))

    def _after_root(self, span: Span) -> None:
        start = _end_of_match(_SEPARATORS, self._data, span.start)
        if start == len(self._data):
            fixes = [replace("Remove it", Span(span.start, self._last_token_end), "")]
            where = span
        else:
            fixes, where = [], Span(start, start + 1)
        self._faults.stop(Finding(rules.INVALID_JSON, where, _AFTER_ROOT, fixes=fixes))

    def _trailing(self, extra: Token) -> None:
        """A comment or an odd space after the root, which parsers take for a second value."""
        is_comment = extra.type == "comment"
        fix = replace("Remove it", _span(extra), "", safe=not is_comment)
        what = "comments are not allowed" if is_comment else "it is an invisible character"
        rule = rules.JSON_COMMENT if is_comment else rules.INVALID_JSON
        self._faults.stop(Finding(rule, _span(extra), f"{_AFTER_ROOT}: {what}", fixes=[fix]))

    def _unexpected(self, token: Token) -> None:
        character = self._data[token.start_byte : token.start_byte + 4].decode(errors="replace")[:1]
        span = Span(token.start_byte, token.start_byte + 1)
        self._faults.derail(span, f"unexpected {quoted(character)}")

    def _require_closed(self, comment: Span) -> None:
        text = self._data[comment.start : comment.end]
        if text.startswith(b"/*") and not text[2:].endswith(b"*/"):
            self._faults.derail(Span(comment.start, comment.start + 2), "this comment never ends")

    def _comment(self, span: Span) -> None:
        start = span.start
        while start and self._data[start - 1] in b" \t":
            start -= 1
        # What the comment says is lost, so this is never done unasked.
        fix = replace("Remove the comment", Span(start, span.end), "", safe=False)
        self._faults.habit(span, "comments are not allowed", fix, rules.JSON_COMMENT)

    def _byte_order_mark(self) -> Finding:
        span = Span(0, len(UTF8_MARK))
        return Finding(
            rules.BYTE_ORDER_MARK,
            span,
            'the file starts with a byte order mark; save it as "UTF-8", not "UTF-8 with BOM"',
            severity=self._dialect.byte_order_mark,
            fixes=[replace("Remove the byte order mark", span, "")],
        )
