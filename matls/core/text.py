"""Byte spans, the one line index, and how users' text is shown in messages."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import Literal, NamedTuple

Unit = Literal["utf-8", "utf-16", "utf-32"]

UTF8_MARK = b"\xef\xbb\xbf"
UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")
_LONGEST_QUOTE = 200
_ESCAPES = {"\a": "a", "\b": "b", "\f": "f", "\n": "n", "\r": "r", "\t": "t", "\v": "v"}


class Span(NamedTuple):
    """Byte offsets into a file; `end` is exclusive."""

    start: int
    end: int

    def touches(self, offset: int) -> bool:
        return self.start <= offset <= self.end


def byte_order_mark(data: bytes) -> bytes:
    """The mark that `data` opens with, or nothing."""
    if data.startswith(UTF8_MARK):
        return UTF8_MARK
    return data[:2] if data.startswith(UTF16_MARKS) else b""


def line_end_of(data: bytes) -> str:
    """The one that the text uses."""
    if b"\r" not in data:
        return "\n"
    return "\r\n" if b"\r\n" in data else "\n" if b"\n" in data else "\r"


def width(text: str, unit: Unit) -> int:
    if unit == "utf-32" or text.isascii():
        return len(text)
    return len(text.encode()) if unit == "utf-8" else len(text.encode("utf-16-le")) // 2


class LineIndex:
    """Converts between byte offsets and lines and columns, both counted from 0.

    A byte order mark takes no column, because editors hide it, unless `shows_mark`.
    """

    def __init__(
        self, data: bytes, *, lone_cr_ends_line: bool = True, shows_mark: bool = False
    ) -> None:
        self.data = data
        line_end = rb"\r\n?|\n" if lone_cr_ends_line and b"\r" in data else rb"\n"
        self._starts = [0 if shows_mark else len(byte_order_mark(data))]
        self._starts += [match.end() for match in re.finditer(line_end, data)]
        self._ascii = data.isascii()
        self._last: tuple[int, int, Unit] = -1, 0, "utf-32"

    def line_span(self, line: int) -> Span:
        """The line's text, without its line end."""
        start = self._starts[line]
        end = self._starts[line + 1] if line + 1 < len(self._starts) else len(self.data)
        while end > start and self.data[end - 1] in b"\r\n":
            end -= 1
        return Span(start, end)

    def position(self, offset: int, unit: Unit = "utf-32") -> tuple[int, int]:
        line = max(bisect_right(self._starts, offset) - 1, 0)
        start = self._starts[line]
        if self._ascii:
            return line, offset - start
        # Counting on from the last answer keeps many positions on one long line linear.
        base, column, last_unit = self._last
        if not (start <= base <= offset and unit == last_unit):
            base, column = start, 0
        column += width(self.data[base:offset].decode(errors="replace"), unit)
        if self.data[offset - 1 : offset].isascii():
            self._last = offset, column, unit
        return line, column

    def offset(self, line: int, column: int, unit: Unit) -> int:
        """The inverse of `position`. A place past the end of a line or of the file is its end."""
        if line >= len(self._starts):
            return len(self.data)
        start, end = self.line_span(line)
        if self._ascii:
            return min(start + column, end)
        text = self.data[start:end].decode(errors="replace")
        codec, size = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2)}.get(
            unit, ("utf-32-le", 4)
        )
        before = text.encode(codec)[: column * size].decode(codec, errors="ignore")
        return min(start + len(before.encode()), end)


def printable(text: str) -> str:
    """`text` with control and invisible characters spelt out, so that it cannot act as markup."""
    if "##" in text:  # CI services take `##[error]` for a command, anywhere in a line of a log.
        text = re.sub(r"##(?=(?:vso)?\[)", r"#\\x23", text)
    return text if text.isprintable() else "".join(map(_spelt_out, text))


def _spelt_out(character: str) -> str:
    if character.isprintable():
        return character
    if character in _ESCAPES:
        return "\\" + _ESCAPES[character]
    code = ord(character)
    if code < 0x80:
        return f"\\x{code:02x}"
    return f"\\u{code:04x}" if code < 0x10000 else f"\\U{code:08x}"


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def quoted(text: str) -> str:
    """`text` in double quotes, escaped as Go's `%q` does, which Veduta's wording needs."""
    return '"' + printable(shortened(text).replace("\\", "\\\\").replace('"', '\\"')) + '"'


def code_span(text: str) -> str:
    """`text` as Markdown code, whatever it holds."""
    text = printable(text)
    if "`" not in text:
        return f"`{text}`" if text else "` `"
    fence = "`" * (max(map(len, re.findall("`+", text))) + 1)
    return f"{fence} {text} {fence}"


def with_article(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(words: Iterable[str], last: str = "or") -> str:
    """`a, b or c`."""
    *others, final = words
    return f"{', '.join(others)} {last} {final}" if others else final


def markdown_text(text: str) -> str:
    """`text` as Markdown prose that shows just what it says."""
    return re.sub(r"[\\`*\[\]<>|~&]|(?<!\w)_|_(?!\w)|^[#+-]", r"\\\g<0>", printable(text))
