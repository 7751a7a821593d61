"""Turns what the reader stumbled on into one finding for each mistake."""

from __future__ import annotations

from matls.core.findings import ERROR, Finding, Fix, Related, Rule, TextEdit
from matls.core.text import Span
from matls.syntax.rules import INVALID_JSON, MISSING_COMMA
from matls.syntax.tree import Document

UNCLOSED_STRING = "a string on this line has no closing quote"
_MOST_RELATED = 20


def start_of(finding: Finding) -> int:
    return finding.where.start if isinstance(finding.where, Span) else 0


class Faults:
    """Collects faults of three sorts.

    A *slip* leaves the structure certain. A *habit* is a slip that people repeat all through a
    file, like single quotes, and gets one finding. A *derailment* makes the structure a guess, so
    only the first is reported, and nothing after it.
    """

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._slips: list[Finding] = []
        self._habits: dict[str, list[Finding]] = {}
        self._derailments: list[Finding] = []
        # Findings that do not make the file any less JSON, like a repeated key.
        self.remarks: list[Finding] = []

    def __bool__(self) -> bool:
        return bool(self._slips or self._habits or self._derailments)

    def missing_comma(self, gap: int, next_token: Span, fix: Fix) -> None:
        """Reported at the next token, as parsers do, though the comma belongs at `gap`."""
        related = [Related("the comma goes after this", Span(gap - 1, gap))]
        message = "invalid JSON: a comma is missing before this"
        self._slips.append(
            Finding(MISSING_COMMA, next_token, message, fixes=[fix], related=related)
        )

    def slip(self, span: Span, what: str, *fixes: Fix, rule: Rule = INVALID_JSON) -> None:
        self._slips.append(Finding(rule, span, f"invalid JSON: {what}", fixes=fixes))

    def habit(self, span: Span, what: str, fix: Fix, rule: Rule = INVALID_JSON) -> None:
        finding = Finding(rule, span, f"invalid JSON: {what}", fixes=[fix])
        self._habits.setdefault(what, []).append(finding)

    def derail(self, span: Span, what: str, *fixes: Fix) -> None:
        self.stop(Finding(INVALID_JSON, span, f"invalid JSON: {what}", fixes=fixes))

    def stop(self, finding: Finding) -> None:
        self._derailments.append(finding)

    def report_to(self, document: Document, first_only: bool) -> None:
        slips = self._slips + [_merged(each) for each in self._habits.values()]
        remarks = self.remarks
        if self._derailments:
            cause, line = self._first_derailment()
            others = [
                each
                for each in slips + self._derailments
                if each is not cause and start_of(each) >= line and not self._follows(each, cause)
            ]
            document.intact = False
            if others:
                document.trusted_until = line
            slips = [each for each in slips if start_of(each) < line] + [cause]
            remarks = [each for each in remarks if start_of(each) < document.trusted_until]
        document.faults = sorted(slips + remarks, key=start_of)
        errors = [each for each in document.faults if each.severity == ERROR]
        if first_only and errors:
            document.faults = errors[:1]
            document.intact = False
            document.trusted_until = 0

    def _first_derailment(self) -> tuple[Finding, int]:
        """The cause, and the offset from which other faults may be its echoes."""
        cause = min(self._derailments, key=start_of)
        line = self._data.rfind(b"\n", 0, start_of(cause)) + 1
        # A forgotten quote shifts all the quotes of its line, and shows only at the last.
        for each in sorted(self._derailments, key=start_of):
            if self._data.find(b"\n", line, start_of(each)) >= 0:
                break
            if each.message.endswith(UNCLOSED_STRING):
                return each, line
        return cause, start_of(cause)

    @staticmethod
    def _follows(finding: Finding, cause: Finding) -> bool:
        """An unclosed string swallows the comma at the end of its line."""
        gap = finding.related[0].where if finding.rule is MISSING_COMMA else None
        return isinstance(gap, Span) and gap.end <= _end_of(cause)


def _end_of(finding: Finding) -> int:
    return finding.where.end if isinstance(finding.where, Span) else 0


def _merged(repeats: list[Finding]) -> Finding:
    first, *others = sorted(repeats, key=start_of)
    if others:
        edits = [edit for each in repeats for edit in each.fixes[0].edits]
        safe = all(each.fixes[0].safe for each in repeats)
        first.fixes = [Fix(first.fixes[0].title, *edits, safe=safe)]
        first.message += f" (and {len(others)} more like it)"
        first.related = [Related("also here", each.where) for each in others[:_MOST_RELATED]]
    return first


def replace(title: str, span: Span, text: str, *, safe: bool = True) -> Fix:
    return Fix(title, TextEdit(span, text), safe=safe)
