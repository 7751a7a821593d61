"""Names the cause when a file is not UTF-8 text at all."""

from __future__ import annotations

from matls.core.findings import Finding
from matls.core.text import UTF16_MARKS, byte_order_mark
from matls.syntax.rules import WRONG_ENCODING

_SAMPLE = 512


def is_utf8(data: bytes) -> bool:
    return b"\0" not in data and data.decode(errors="ignore").encode() == data


def legible(data: bytes) -> bytes:
    """The ASCII of a text in any encoding, for telling whose file it is. Offsets are not kept."""
    return data[len(byte_order_mark(data)) :].replace(b"\0", b"")


def quoted_words(data: bytes) -> list[str]:
    """All that stands between two quotes: any of it may be a name in a file that is broken."""
    pieces = legible(data).decode(errors="replace").split('"')[1:-1]
    return [each for each in pieces if each and "\n" not in each]


def wrong_encoding(data: bytes) -> Finding | None:
    """The one finding for a UTF-16 or binary file. A stray NUL in text is left to the parser."""
    head = data[:_SAMPLE]
    half = len(head) // 2
    if head.startswith(UTF16_MARKS) or (
        half and max(head[0::2].count(0), head[1::2].count(0)) > 0.9 * half and any(head)
    ):
        name = "UTF-32" if b"\0\0\0" in head[:12] else "UTF-16"
        return Finding(WRONG_ENCODING, None, f"the file is saved as {name}; save it as UTF-8")
    controls = len(head) - len(head.translate(None, bytes([*range(9), *range(14, 32)])))
    if controls > max(len(head) // 16, 1):
        return Finding(WRONG_ENCODING, None, "the file holds binary data, not text")
    return None
