"""Reads the `// @shader` and `// @uniform` lines, which count anywhere in the file."""

from __future__ import annotations

import re
from typing import NamedTuple

from matls.core.findings import WARNING, Finding, Fix, Related, Rule, TextEdit
from matls.core.text import Span, quoted
from matls.formats.nacatamalon import knobs
from matls.formats.nacatamalon.examples import effect, rule, shader
from matls.formats.nacatamalon.shader import header_faults as faults
from matls.formats.nacatamalon.shader.directives import FAMILIES, Directive, Piece, directives_in
from matls.workspace.file import File

_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*+")
REPEATED_FAMILY = rule(
    "repeated-family",
    WARNING,
    "The file has more than one `// @shader` line. The last one silently wins.",
    bad=shader("// @shader sprite2d", "// @shader post", effect()),
    good=shader("// @shader post", effect()),
)


class Knob(NamedTuple):
    name: Piece
    type: str
    default: str
    line: Span


class Header:
    """`knobs` are in the order of their layout. `declared` also has those that were replaced."""

    def __init__(self, text: bytes, file: File) -> None:
        self._file = file
        self.family = "sprite2d"
        self.family_line: Directive | None = None
        self.family_is_known = True
        self.knobs: dict[str, Knob] = {}
        self.declared: list[Piece] = []
        self.findings: list[Finding] = []
        self.directives = list(directives_in(text))
        for directive in self.directives:
            read = self._read_family if directive.word.text == "@shader" else self._read_knob
            if "\r" in directive.rest.text and b"\n" not in text:
                message = "the lines end in a bare CR, so the engine reads them as one; use LF"
                ends = (TextEdit(Span(*each.span()), "\n") for each in re.finditer(b"\r", text))
                fixes = [] if self.findings else [Fix("End the lines with LF", *ends)]
                self.findings.append(
                    Finding(faults.BAD_FAMILY, directive.word.span, message, fixes=fixes)
                )
                self.family_is_known = False
            elif fault := read(directive):
                self.findings.append(fault)
            elif directive.rest.start == directive.word.span.end:
                self.findings.append(faults.unspaced(directive))

    def _read_family(self, directive: Directive) -> Finding | None:
        value = directive.rest
        if value.text not in FAMILIES:
            self.family_is_known = False
            return faults.bad_family(directive, self._file)
        if earlier := self.family_line:
            message = f"a second @shader line: {quoted(value.text)} wins"
            self.findings.append(_repeat(REPEATED_FAMILY, value, message, earlier.rest, earlier))
        self.family, self.family_line = value.text, directive
        return None

    def _read_knob(self, directive: Directive) -> Finding | None:
        name, *after_name = directive.rest.split(":", 1)
        type, *after_type = after_name[0].split("=", 1) if after_name else [Piece("", 0)]
        if not (_NAME.fullmatch(name.text) and type.text):
            return faults.malformed(directive, name, has_type=bool(type.text))
        if not (after_type and after_type[0].text):
            return faults.no_default(directive, name, type, has_sign=bool(after_type))
        if type.text not in knobs.TYPES:
            return faults.bad_type(type)
        values = after_type[0]
        pieces = list(values.split(","))
        if fault := faults.bad_values(values, pieces, type.text):
            return fault
        self.findings += faults.odd_values(values, pieces)
        self._declare(Knob(name, type.text, values.text, directive.line))
        return None

    def _declare(self, knob: Knob) -> None:
        name = knob.name
        if name.text == "__proto__":
            message = 'the engine loses a knob called "__proto__"; choose another name'
            self.findings.append(Finding(knobs.BAD_KNOB_NAME, name.span, message, severity=WARNING))
            return
        if earlier := self.knobs.get(name.text):
            message = f"the knob {quoted(name.text)} is declared again; this type and value win"
            self.findings.append(_repeat(knobs.REPEATED_KNOB, name, message, earlier.name, earlier))
        self.knobs[name.text] = knob
        self.declared.append(name)


def _repeat(rule: Rule, piece: Piece, message: str, first: Piece, of: Directive | Knob) -> Finding:
    return Finding(
        rule,
        piece.span,
        message,
        fixes=[Fix("Remove the earlier line", TextEdit(of.line, ""))],
        related=[Related("the earlier one", first.span)],
    )
