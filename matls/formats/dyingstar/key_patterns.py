"""Respells the keys of `patternProperties`, which the library matches itself.

Its `\\w` and `\\d` take ASCII alone, and Python's take any script.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from urllib.parse import quote, unquote

from matls.schema.document import inner_schemas
from matls.syntax.values import Value

# As they are written between brackets, where the library takes no further brackets.
_INSIDE = {
    r"\w": r"\p{L}\p{N}_",
    r"\W": r"\p{M}\p{S}\p{Z}\p{C}\p{Pd}\p{Ps}\p{Pe}\p{Pi}\p{Pf}\p{Po}‿⁀⁔︳︴﹍﹎﹏＿",
    r"\d": r"\p{Nd}",
    r"\D": r"\P{Nd}",
}
_ALONE = {short: f"(?:[{long}])" for short, long in _INSIDE.items()}


def respell(schema: Value) -> None:
    if type(schema) is not dict:
        return
    if type(keys := schema.get("patternProperties")) is dict:
        schema["patternProperties"] = {_spelt_out(key): inner for key, inner in keys.items()}
    if type(address := schema.get("$ref")) is str:
        schema["$ref"] = _with_keys(address, _spelt_out)
    for _, inner in inner_schemas(schema):
        respell(inner)


def original_address(address: str) -> str:
    """Of a place in a schema that was respelt."""
    return _with_keys(address, _as_written)


def _spelt_out(pattern: str) -> str:
    def piece(found: re.Match[str]) -> str:
        inside = re.sub(r"\\.", lambda escape: _INSIDE.get(escape[0], escape[0]), found[0])
        return _ALONE.get(found[0], inside)

    return re.sub(r"\\.|\[(?:\\.|[^]\\])*+\]", piece, pattern)


def _as_written(pattern: str) -> str:
    for short, long in [*_ALONE.items(), *_INSIDE.items()]:
        pattern = pattern.replace(long, short)
    return pattern


def _with_keys(address: str, change: Callable[[str], str]) -> str:
    key = r"(?<=/patternProperties/)[^/]+"
    return re.sub(key, lambda found: quote(change(unquote(found[0]))), address)
