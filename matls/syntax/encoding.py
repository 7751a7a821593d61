"""Names the cause when a file is not UTF-8 text at all."""

from __future__ import annotations

from matls.findings import Finding
from matls.syntax.rules import WRONG_ENCODING
from matls.text import UTF16_MARKS

_SAMPLE = 512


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
