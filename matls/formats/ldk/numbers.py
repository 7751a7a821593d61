"""The shapes of a material's numbers: reals, the colour and the mask of slots."""

from __future__ import annotations

import re

from matls.core.answers import Note, Rgba
from matls.core.findings import WARNING, Finding, Fix, Rule, Set, value_at
from matls.core.text import code_span, listed
from matls.formats.ldk.examples import material
from matls.formats.ldk.policy import change_to
from matls.shapes import Check, Number, Swatch, ValueContext, ValuePolicy
from matls.syntax.tml.scalars import Hex, is_integer
from matls.syntax.values import Value
from matls.workspace.file import File

U32_MAX = 0xFFFFFFFF
SLOTS = range(8)
_FITS_FLOAT32 = 3e38

COLOR_WITHOUT_ALPHA = Rule(
    "color-without-alpha",
    WARNING,
    """A colour has six hex digits, so it is probably `0xRRGGBB`. The engine reads `0xRRGGBBAA`:
    red becomes 0, and the other channels shift. One that ends in `ff` passes, because LDK's editor
    drops leading zeros and so writes opaque green as `0xff00ff`.""",
    bad=material(4, "material_color: 0xc08040"),
    good=material(4, "material_color: 0xc08040ff"),
    format="ldk",
)


class Real(Number):
    """An integer or a float, which the engine rounds to 32 bits."""

    def compile(self, policy: ValuePolicy) -> Check:
        check_rounded = super().compile(policy)
        low, high = max(self.low, -_FITS_FLOAT32), min(self.high, _FITS_FLOAT32)

        # The bounds are exact in 32 bits, so rounding cannot take a number across them.
        def check(value: Value, file: File) -> list[Finding] | None:
            if (type(value) is int or type(value) is float) and low <= value <= high:
                return None
            return check_rounded(value, file)

        return check


def colour_from(text: str) -> Hex | None:
    """What `#rrggbb`, `0xrrggbbaa` and the like mean as the engine's colour."""
    digits = re.fullmatch(r"(?:#|0[xX])((?:[0-9a-fA-F]{2}){3,4})", text)
    return Hex("0x" + digits[1].ljust(8, "f")) if digits else None


def _channels(value: Value) -> bytes | None:
    return value.to_bytes(4) if is_integer(value) and 0 <= value <= U32_MAX else None


def read_colour(value: Value) -> Rgba | None:
    channels = _channels(value)
    if channels is None:
        return None
    red, green, blue, alpha = (each / 255 for each in channels)
    return red, green, blue, alpha


def _write_colour(rgba: Rgba) -> str:
    return "0x" + bytes(round(min(max(each, 0), 1) * 255) for each in rgba).hex()


class Colour(Number):
    swatch = Swatch(read_colour, _write_colour)

    def __init__(self) -> None:
        super().__init__(integer=True, at_least=0, at_most=U32_MAX)

    def compile(self, policy: ValuePolicy) -> Check:
        check_number = super().compile(policy)

        def check(value: Value, file: File) -> list[Finding] | None:
            if type(value) is Hex and 0 <= value <= U32_MAX:
                is_short = len(value.text.lstrip("+-")) == len("0xRRGGBB") and value & 255 != 255
                return [_without_alpha(value)] if is_short else None
            found = check_number(value, file)
            if found and isinstance(value, str) and (meant := colour_from(value)) is not None:
                found[0].fixes = [change_to(meant)]
            return found

        return check

    def bounds(self) -> str:
        return "0x00000000 to 0xffffffff"

    def describe(self) -> str:
        return "a colour as the number 0xRRGGBBAA, without quotes"

    def explain(self, context: ValueContext) -> Note | None:
        channels = _channels(context.value)
        if channels is None:
            return None
        text = "red {}, green {}, blue {}, alpha {}".format(*channels)
        return Note(f"{code_span('0x' + channels.hex())}: {text}")


def _without_alpha(colour: Hex) -> Finding:
    digits = colour.text[-6:]
    opaque = Hex(f"0x{digits}{'FF' if digits.isupper() else 'ff'}")
    message = (
        f"the engine reads 0xRRGGBBAA, so this is 0x00{digits}, with no red;"
        f" did you mean {opaque.text}?"
    )
    keep = Fix(f"Keep the colour, written as 0x00{digits}", Set(Hex(f"0x00{digits}")))
    return Finding(COLOR_WITHOUT_ALPHA, value_at(), message, fixes=[change_to(opaque), keep])


class SlotMask(Number):
    def __init__(self) -> None:
        super().__init__(integer=True, at_least=0, at_most=2 ** len(SLOTS) - 1)

    def explain(self, context: ValueContext) -> Note | None:
        if not is_integer(context.value) or not self.holds(context.value):
            return None
        slots = [str(slot) for slot in SLOTS if context.value >> slot & 1]
        if not slots:
            return Note("No slot is marked as added.")
        return Note(f"Marks slot{'s' if len(slots) > 1 else ''} {listed(slots, 'and')} as added.")
