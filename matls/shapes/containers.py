"""The shapes of lists and of maps with free keys."""

from __future__ import annotations

import sys
from collections.abc import Iterable

from matls.core.findings import ERROR, Finding, Place, Step
from matls.shapes import rules
from matls.shapes.base import Check, Shape, Swatch, ValueContext
from matls.shapes.folding import decoding_faults
from matls.shapes.policy import ValuePolicy
from matls.shapes.samples import sample_of
from matls.syntax.values import INVALID, UNKNOWN, Value
from matls.workspace.file import File


class _Misshapen(list[Finding]):
    """Findings on the elements of a list that rules cannot use, because its length is wrong too."""


def absorb(
    found: list[Finding] | None, faults: list[Finding], container: Value, step: Step
) -> list[Finding]:
    """Add a child's findings to its container's, and mask the child if it is itself in error."""
    found = found or []
    if container[step] is UNKNOWN:
        return found  # The syntax has reported it.
    if isinstance(faults, _Misshapen):
        container[step] = UNKNOWN
    for fault in faults:
        if fault.severity == ERROR and isinstance(fault.where, Place) and not fault.where.route:
            container[step] = UNKNOWN if fault.rule is rules.WRONG_TYPE else INVALID
        found.append(fault.below(step))
    return found


class ListOf(Shape):
    """A list of the wrong length gets that one finding, and its elements none."""

    def __init__(
        self,
        item: Shape,
        *,
        exactly: int | None = None,
        at_least: int = 0,
        at_most: int = sys.maxsize,
        length_message: str | None = None,
        swatch: Swatch | None = None,
    ) -> None:
        self.item = item
        self.at_least = at_least if exactly is None else exactly
        self.at_most = at_most if exactly is None else exactly
        self.length_message = length_message
        self.swatch = swatch
        self.blank = []

    def compile(self, policy: ValuePolicy) -> Check:
        check_item, fewest, most = policy.check_of(self.item), self.at_least, self.at_most
        blank = type(self.item.blank) if policy.null_element_is_blank else None

        def check(value: Value, file: File) -> list[Finding] | None:
            if type(value) is not list:
                return [policy.wrong_type(value, self, file)]
            if not fewest <= len(value) <= most:
                mistyped = decoding_faults(policy, self, value, file)
                return _Misshapen(mistyped) if mistyped else [policy.wrong_length(value, self)]
            found = None
            for index, item in enumerate(value):
                if item is None and blank:
                    item = value[index] = blank()
                faults = check_item(item, file)
                if faults:
                    found = absorb(found, faults, value, index)
            return found

        return check

    def describe(self) -> str:
        if self.at_least == self.at_most:
            count = f"{self.at_most} "
        elif self.at_most < sys.maxsize:
            count = (
                f"{self.at_least} to {self.at_most} " if self.at_least else f"up to {self.at_most} "
            )
        else:
            count = f"{self.at_least} or more " if self.at_least else ""
        return f"a list of {count}values, each {self.item.describe()}"

    def sample(self, context: ValueContext | None) -> Value:
        return [sample_of(self.item, context and context.child(n), n) for n in range(self.at_least)]

    def child(self, step: Step) -> Shape | None:
        return self.item if isinstance(step, int) else None


class MapOf(Shape):
    """An object whose keys are the author's own. Rules judge the keys; `keys` serves the editor."""

    def __init__(self, item: Shape, keys: Shape | None = None) -> None:
        self.item = item
        self.key_shape = keys
        self.blank = {}

    def compile(self, policy: ValuePolicy) -> Check:
        check_item = policy.check_of(self.item)

        def check(value: Value, file: File) -> list[Finding] | None:
            if type(value) is not dict:
                return [policy.wrong_type(value, self, file)]
            found = None
            items: Iterable[tuple[str, Value]] = value.items()
            for key, item in items:
                if item or not policy.is_absent(item, self.item):
                    faults = check_item(item, file)
                    if faults:
                        found = absorb(found, faults, value, key)
            return found

        return check

    def describe(self) -> str:
        return "an object of named entries"

    def child(self, step: Step) -> Shape | None:
        return self.item if isinstance(step, str) else None
