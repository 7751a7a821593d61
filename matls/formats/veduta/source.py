"""What all Veduta sources share: strict JSON, and a header."""

from __future__ import annotations

from collections.abc import Sequence

from matls.core.findings import Finding, value_at
from matls.formats.base.checks import RuleCheck
from matls.formats.base.keyed import KeyedKind
from matls.formats.veduta.policy import BAD_HEADER, JSON, NOT_AN_OBJECT, GoPolicy, header_field
from matls.shapes import Field, Record, rules
from matls.syntax.values import INVALID, Value


class SourceKind(KeyedKind):
    """With `partial`, only the declared fields are known to us."""

    def __init__(
        self,
        noun: str,
        *fields: Field,
        partial: bool = False,
        starter: str | None = None,
        checks: Sequence[RuleCheck] = (),
    ) -> None:
        rest = f",\n{starter}" if starter else "$0"
        super().__init__(
            f"Veduta {noun}",
            JSON,
            Record(header_field(noun), *fields, partial=partial),
            GoPolicy(noun, zero_is_absent=noun == "project"),
            {f"Veduta {noun}": f'{{\n  "veduta": "{noun}/1"{rest}\n}}\n'},
            checks=checks,
        )
        self.defines_names = noun == "texture"

    def without_echoes(self, found: list[Finding], value: Value) -> list[Finding]:
        if type(value) is not dict:
            return [Finding(rules.WRONG_TYPE, value_at(), NOT_AN_OBJECT)]
        headers = [each for each in found if each.rule is BAD_HEADER]
        if not headers:
            return found
        # Under a wrong header the file may be of another type, to which none of our rules apply.
        is_wrong = value.get("veduta") is INVALID
        return (
            headers
            if is_wrong
            else [each for each in found if each.rule is not rules.MISSING_FIELD]
        )
