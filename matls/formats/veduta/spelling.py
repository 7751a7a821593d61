"""How Veduta wants names, colours and paths written."""

from __future__ import annotations

import re

from matls.core.answers import Rgba, from_hex, to_hex
from matls.core.findings import ERROR, Finding, Rule, change_to, value_at
from matls.core.text import quoted
from matls.formats.veduta.examples import manifest, textured, vmat
from matls.shapes import Swatch, Text
from matls.syntax.values import Value
from matls.workspace.file import File

NAME = r"[a-z0-9][a-z0-9_-]{0,63}"
is_name = re.compile(NAME).fullmatch
_is_colour = re.compile(r"#[0-9a-fA-F]{6}(?:[0-9a-fA-F]{2})?").fullmatch

BAD_NAME = Rule(
    "bad-name",
    ERROR,
    """A name has 1 to 64 characters from `a-z`, `0-9`, `_` and `-`, and starts with a letter or a
    digit. An asset is named without its folder and without its suffix.""",
    bad=vmat('"texture": "Wood.png"'),
    good=textured(),
    format="veduta",
)
BAD_COLOR = Rule(
    "bad-color",
    ERROR,
    "A colour is `#RRGGBB` or `#RRGGBBAA`, in either case. There are no short or named forms.",
    bad=vmat('"albedo": "#fc0"'),
    good=vmat('"albedo": "#ffcc00"'),
    format="veduta",
)
BAD_PATH = Rule(
    "bad-path",
    ERROR,
    """A path is relative, uses `/`, has no empty, `.` or `..` part, and ends in the suffix that its
    field needs.""",
    bad=manifest('"assets": "./art"'),
    good=manifest('"assets": "art"'),
    format="veduta",
)


def byte_length(text: str) -> int:
    return len(text.encode(errors="replace"))


def name_fault(name: str) -> str | None:
    if is_name(name):
        return None
    if not 1 <= byte_length(name) <= 64:
        return f"name {quoted(name)} must be 1-64 characters"
    return f"name {quoted(name)} may only contain a-z, 0-9, '_' and '-' (not first)"


def tidied_name(name: str) -> str | None:
    """The valid name that `textures/Old Wood.png` was probably meant as."""
    stem = re.split(r"[/\\]", name.strip())[-1].partition(".")[0]
    tidy = re.sub(r"\s+", "_", stem.lower())
    return tidy if is_name(tidy) else None


def valid_name(name: str, file: File) -> Finding | None:
    if is_name(name):
        return None
    tidy = tidied_name(name)
    hint = f"; did you mean {quoted(tidy)}?" if tidy else ""
    fixes = [change_to(tidy)] if tidy else []
    return Finding(BAD_NAME, value_at(), f"{name_fault(name)}{hint}", fixes=fixes)


def path_fault(path: str) -> str | None:
    """Why `path` is not what the engine calls clean."""
    if "\\" in path:
        return "must use / and not \\"
    if path.startswith("/") or path.encode(errors="replace")[1:2] == b":":
        return "must be relative"
    if {"", ".", ".."} & set(path.split("/")):
        return 'must have no empty, "." or ".." part'
    return None


def bad_path(path: str, fault: str) -> Finding:
    tidy = "/".join(part for part in re.split(r"[/\\]", path) if part not in ("", "."))
    mends = tidy != path and not path.startswith(("/", "\\")) and not path_fault(tidy)
    fixes = [change_to(tidy)] if mends else []
    return Finding(BAD_PATH, value_at(), f"path {quoted(path)} {fault}", fixes=fixes)


def _bad_colour(text: str, file: File) -> Finding:
    has_form = text.startswith("#") and byte_length(text) in (7, 9)
    message = "invalid hex digits" if has_form else "want #RRGGBB or #RRGGBBAA"
    digits = text.strip().removeprefix("#")
    if len(digits) in (3, 4):
        digits = "".join(digit * 2 for digit in digits)
    fixes = []
    if _is_colour(meant := "#" + digits):
        # Without its mark, "fade" may be a word and not a colour.
        safe = "#" in text or len(text) > 4
        fixes.append(change_to(meant, safe=safe))
    return Finding(BAD_COLOR, value_at(), f"color {quoted(text)}: {message}", fixes=fixes)


def alpha_of(colour: str) -> int:
    """Of a valid colour, from 0 to 255."""
    return int(colour[7:], 16) if len(colour) == 9 else 255


def read_colour(value: Value) -> Rgba | None:
    if not isinstance(value, str) or not _is_colour(value):
        return None
    red, green, blue = from_hex(value[1:7])
    return red, green, blue, alpha_of(value) / 255


def _write_colour(colour: Rgba) -> str:
    digits = to_hex(colour)
    return f'"#{digits[:6] if digits[6:] == "ff" else digits}"'


COLOUR = Text(
    "a colour, #RRGGBB or #RRGGBBAA",
    _bad_colour,
    accepts=_is_colour,
    swatch=Swatch(read_colour, _write_colour),
)
