"""Comments, blanks and half markers as the engine's reader sees them, which WGSL does not."""

from __future__ import annotations

import re

# What JavaScript trims, in UTF-8, but for the line feed.
BLANK = (
    rb"(?:[ \t\v\f\r]|\xc2\xa0|\xe1\x9a\x80|\xe2\x80[\x80-\x8a\xa8\xa9\xaf]|\xe2\x81\x9f"
    rb"|\xe3\x80\x80|\xef\xbb\xbf)"
)
SPACE = rb"(?:[ \n]++|%b)" % BLANK
TRIMMED = (
    " \t\n\v\f\r\xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff"
    "\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
)
# Block comments do not nest.
COMMENT = re.compile(rb"/(?:/[^\n]*+|\*(?s:.*?)(?:\*/|\Z))")
_MARKER = rb"(?m)^[ \t]*+(//[ \t]*+@(wgsl|glsl))[ \t]*+\r?$"
_SPACE_BUT_LINE_FEEDS = bytes(10 if byte == 10 else 32 for byte in range(256))


def blanked(text: bytes) -> bytes:
    """Spaces of the same length, so that what stands around keeps its offsets."""
    return text.translate(_SPACE_BUT_LINE_FEEDS)


def without_comments(text: bytes) -> bytes:
    return COMMENT.sub(lambda comment: blanked(comment[0]), text)


def markers(text: bytes) -> list[re.Match[bytes]]:
    """Group 1 is the marker without the blanks around it, and group 2 the language."""
    return list(re.finditer(_MARKER, text)) if b"@wgsl" in text or b"@glsl" in text else []
