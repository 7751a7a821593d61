"""One record as it was read, and the findings on its fields."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping

from matls.core.findings import ERROR, Finding, Rule
from matls.core.text import listed, quoted
from matls.formats.ludus.bundle import rules
from matls.formats.ludus.bundle.fields import NONE, Condition, Field, Layout, Test, shown
from matls.syntax.values import Value


class Record:
    """`sound` holds the `values` that have no error yet, so that each field gets at most one."""

    def __init__(
        self, path: str, offset: int, layout: Layout, data: bytes, findings: list[Finding]
    ) -> None:
        self.path = path
        self.offset = offset
        self.layout = layout
        self.values = layout.unpack(data)
        self.sound = dict(self.values)
        self._findings = findings

    @property
    def name(self) -> str:
        """Empty but for a material that has one."""
        name: bytes = self.values.get("Name", b"")[: self.values.get("NameBytes")]
        return name.rstrip(b"\0").decode(errors="replace")

    def report(self, rule: Rule, field: str, why: str) -> None:
        if rule.severity == ERROR:
            del self.sound[field]
        message = f"found {shown(self.values[field])}; {why}"
        self.report_at(rule, field, self.offset + self.layout.offsets[field], message)

    def report_at(self, rule: Rule, field: str, offset: int, message: str) -> None:
        if self.name and field != "Name":
            message = f"in {quoted(self.name)}, {message}"
        path = f"{self.path}.{field}"
        self._findings.append(Finding(rule, None, message, path=path, offset=offset))

    def check_fields(self, header: Record) -> None:
        for field in self.layout.fields:
            self.check_field(field, header)

    def check_field(self, field: Field, header: Record) -> None:
        value = self.values[field.name]
        if field.is_float and not math.isfinite(sum(value) if field.channels > 1 else value):
            self.report(rules.NOT_FINITE, field.name, "want finite numbers")
        elif field.test and not field.test.holds(value):
            self.report(field.test.rule, field.name, f"want {field.test.want}")
        elif field.index_below:
            count = header.values[field.index_below]
            if value >= count and not value == field.usual == NONE:
                choices = [f"0 to {count - 1}" if count > 1 else "0"] if count else []
                choices += ["none (0xFFFFFFFF)"] if field.usual == NONE else []
                why = f"want {listed(choices)}, as {field.index_below} is {count}"
                self.report(rules.BAD_INDEX, field.name, why)

    def check_tests(self, tests: Mapping[str, Test], model: str) -> None:
        for field, test in tests.items():
            if field in self.sound and not test.holds(self.sound[field]):
                self.report(test.rule, field, f"want {test.want} for the {model} model")

    def check_conditions(self, conditions: Iterable[Condition]) -> None:
        for condition in conditions:
            values: list[Value] = [self.sound.get(field) for field in condition.fields]
            if None not in values and condition.is_broken(*values):
                words = dict(zip(condition.fields, map(shown, values), strict=True))
                self.report(condition.rule, condition.fields[0], condition.why.format_map(words))
