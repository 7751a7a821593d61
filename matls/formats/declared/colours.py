"""Colours as hex strings or as lists. The picker writes each in the notation that it had."""

from __future__ import annotations

import re
from functools import partial

from matls.core.answers import Rgba, from_hex, to_hex
from matls.shapes import Swatch
from matls.syntax.values import Value, is_number

_HEX = r"(#?)((?:[0-9a-fA-F]{2}){3,4}|(?<=#)[0-9a-fA-F]{3,4})"


def swatch_for(value: Value) -> Swatch | None:
    """None for what is no colour."""
    if type(value) is str and (match := re.fullmatch(_HEX, value)):
        mark, digits = match.groups()
        channels = from_hex(digits)
        write = partial(_as_hex, mark, digits.isupper(), len(channels))
    elif type(value) is list and len(value) in (3, 4) and all(map(_is_channel, value)):
        channels, write = value, partial(_as_list, len(value))
    else:
        return None
    red, green, blue, alpha = [*channels, 1][:4]
    return Swatch(lambda value: (red, green, blue, alpha), write)


def _is_channel(value: Value) -> bool:
    return is_number(value) and 0 <= value <= 1


def _as_hex(mark: str, is_upper: bool, count: int, colour: Rgba) -> str:
    digits = to_hex(colour[:count])
    return f'"{mark}{digits.upper() if is_upper else digits}"'


def _as_list(count: int, colour: Rgba) -> str:
    return f"[{', '.join(f'{round(each, 4):g}' for each in colour[:count])}]"
