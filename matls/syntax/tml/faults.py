"""The rule for text that is not TML, and how a reader reports it."""

from __future__ import annotations

from collections.abc import Sequence

from matls.core.findings import ERROR, Finding, Fix, Related, Rule, TextEdit
from matls.core.text import Span, quoted
from matls.syntax.tml.scalars import decoded

INVALID_TML = Rule(
    "invalid-tml",
    ERROR,
    """The text is not TML, LDK's notation. Each line is `name:` or `name: value`, indented by 2 or
    4 spaces a level and never by tabs. Text takes double quotes, and a number needs a digit before
    its point. The engine stops at the first fault, so only that one is reported.""",
    bad={"glow.material": "material:\n  material_type: 4\n  material_emission: .5\n"},
    good={"glow.material": "material:\n  material_type: 4\n  material_emission: 0.5\n"},
    format="ldk",
    hides_others=True,
)


class Fault(Exception):
    def __init__(
        self, span: Span, message: str, *fixes: Fix, related: Sequence[Related] = ()
    ) -> None:
        self.finding = Finding(INVALID_TML, span, message, fixes=fixes, related=related)


def shown_text(text: bytes) -> str:
    return quoted(decoded(text))


def change(span: Span, text: str, *, safe: bool = False) -> Fix:
    return Fix(f"Change to {text}", TextEdit(span, text), safe=safe)


def tab(offset: int) -> Fault:
    span = Span(offset, offset + 1)
    fix = Fix("Change the tab to a space", TextEdit(span, " "), safe=True)
    return Fault(span, "found a tab; TML takes only spaces outside strings and comments", fix)
