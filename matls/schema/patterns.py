"""Puts a JSON Schema `pattern` into words, where it is simple enough."""

from __future__ import annotations

import re

from matls.core.text import listed, printable, quoted

_LITERAL = r"(?:[\w /:@#%,=-]|\\[^\w\s])"
_CLASS = r"\[(?!\^)(?:[^]\\]|\\[^\w\s]|\\d)++\]|\\d"
_PIECE = (
    rf"(?P<text>(?:{_LITERAL}(?![*+?{{]))++)"
    rf"|\((?:\?:)?(?P<choices>{_LITERAL}++(?:\|{_LITERAL}++)*+)\)(?![*+?{{])"
    rf"|(?P<word>{_CLASS})\+\((?:\?:)?(?P<joint>[_-])(?P=word)\+\)\*"
    rf"|(?P<set>{_CLASS})(?:(?P<many>[*+])|\{{(?P<count>\d+(?:,\d+)?)\}})?"
)
_RANGES = {"a-z": "lower-case letters", "A-Z": "capital letters", "0-9": "digits", r"\d": "digits"}
_LONGEST = 200


def pattern_in_words(pattern: str) -> str | None:
    """`^tex_[a-z]+$` is `"tex_", then lower-case letters`."""
    body = pattern.removeprefix("^")
    is_closed = body.endswith("$") and not body.endswith("\\$")
    body = body[:-1] if is_closed else body
    pieces, position = [], 0
    while position < len(body) <= _LONGEST and (piece := re.compile(_PIECE).match(body, position)):
        pieces.append(_piece_in_words(piece))
        position = piece.end()
    if not pieces or position < len(body):
        return None
    words = ", then ".join(pieces)
    if pattern.startswith("^"):
        return words if is_closed else f"text that starts with {words}"
    return f"text that {'ends with' if is_closed else 'holds'} {words}"


def _piece_in_words(piece: re.Match[str]) -> str:
    if piece["text"] or piece["choices"]:
        texts = (piece["text"] or piece["choices"]).split("|")
        return listed(quoted(re.sub(r"\\(.)", r"\1", each)) for each in texts)
    members = re.findall(r"\\d|\w-\w|\\?.", (piece["word"] or piece["set"]).strip("[]"))
    characters = listed(map(_member_in_words, members or "[]"))
    if piece["word"]:
        return f"words of {characters}, joined by single {quoted(piece['joint'])}"
    count = (piece["count"] or "one").replace(",", " to ")
    return characters if piece["many"] else f"{count} of the {characters}"


def _member_in_words(member: str) -> str:
    if member in _RANGES:
        return _RANGES[member]
    return printable(member.replace("-", " to ")) if len(member) == 3 else quoted(member[-1])
