"""Finds every fault in the text of a `matlint.toml`, and gives each fault its span."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterable, Iterator
from typing import Any

from matls.config.places import Places, Statement
from matls.config.values import Invalid
from matls.core.findings import Fix, Route, TextEdit
from matls.core.settings import ConfigFault
from matls.core.text import Span, byte_order_mark, printable, quoted

# Each costs one more reading of the whole text.
_MOST_CLASHES = 20
_POSITION = r" \(at (?:line (\d+), column (\d+)|end of document)\)"


def placed(path: str, data: bytes, found: Iterable[tuple[Route, Invalid]]) -> Iterator[ConfigFault]:
    places = Places(data)
    for route, error in found:
        span, fixes = places.span_of(route, on_key=error.on_key), []
        if error.guess:
            text = error.guess if error.on_key else quoted(error.guess)
            fixes.append(Fix(f"Change to {quoted(error.guess)}", TextEdit(span, text)))
        yield ConfigFault(path, data, span, str(error), fixes)


def sound_part(path: str, data: bytes) -> tuple[dict[str, Any], bytes, list[ConfigFault]]:
    """The table without the statements that are not TOML, its text, and a fault for each."""
    statements, rest, faults = Places(data).statements, bytearray(data), []
    mark = len(byte_order_mark(data))
    rest[:mark] = b" " * mark

    def refuse(index: int, message: str, offset: int) -> None:
        start, end = statements[index].span
        faults.append(ConfigFault(path, data, Span(min(offset, end), end), message))
        if statements[index].is_header:
            # Its keys would pass for those of the table above.
            headers = (each for each in statements[index + 1 :] if each.is_header)
            end = next((each.span.start for each in headers), len(data))
        rest[start:end] = b" " * (end - start)

    # On its own, so that a bracket left open is not blamed on the next line.
    for index, ((start, end), _) in enumerate(statements):
        if isinstance(outcome := _parsed(data[start:end]), tuple):
            refuse(index, outcome[0], start + outcome[1])
    # What is left is a key that is given twice, or a stray character between statements.
    for _ in range(_MOST_CLASHES):
        if not isinstance(outcome := _parsed(bytes(rest)), tuple):
            return outcome, bytes(rest), faults
        message, offset = outcome
        if (clashing := _holding(statements, offset)) is None:
            faults.append(ConfigFault(path, data, Span(offset, offset), message))
            break
        refuse(clashing, message, statements[clashing].span.start)
    return {}, b"", faults


def _holding(statements: list[Statement], offset: int) -> int | None:
    return next((n for n, each in enumerate(statements) if each.span.touches(offset)), None)


def _parsed(data: bytes) -> dict[str, Any] | tuple[str, int]:
    """The table, or a message and its offset."""
    try:
        return tomllib.loads(data.decode())
    except RecursionError:
        return "is not valid TOML: it is nested too deeply", 0
    except ValueError as error:
        at, offset = re.search(_POSITION, str(error)), len(data)
        if at and at[1]:
            *above, line = data.split(b"\n")[: int(at[1])]
            offset = sum(len(each) + 1 for each in above)
            offset += len(line.decode()[: int(at[2]) - 1].encode())
        return f"is not valid TOML: {printable(re.sub(_POSITION, '', str(error)))}", offset
