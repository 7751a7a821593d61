"""The shapes of single values."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from matls.core.answers import Note
from matls.core.findings import Finding, Fix, Rule, Set, value_at
from matls.core.text import code_span, listed, with_article
from matls.shapes import rules
from matls.shapes.base import (
    Check,
    Shape,
    Swatch,
    ValueCandidate,
    ValueContext,
)
from matls.shapes.policy import ValuePolicy, shown
from matls.syntax.values import Real, Value, is_number
from matls.workspace.file import File
from matls.workspace.names import Namespace, missing_name

# Gives the finding for a string that is not acceptable, placed at `value_at()`.
TextTest = Callable[[str, File], Finding | None]

# Every engine's float type holds numbers of this size, give or take rounding.
_ORDINARY = 1e30


def _plain(number: float) -> float:
    return int(number) if float(number).is_integer() else number


class Bool(Shape):
    blank = False

    def compile(self, policy: ValuePolicy) -> Check:
        def check(value: Value, file: File) -> list[Finding] | None:
            return None if type(value) is bool else [policy.wrong_type(value, self, file)]

        return check

    def describe(self) -> str:
        return "true or false"

    def candidates(self, context: ValueContext) -> Iterable[ValueCandidate]:
        return ValueCandidate(True), ValueCandidate(False)


class Number(Shape):
    def __init__(
        self,
        *,
        at_least: float | None = None,
        above: float | None = None,
        at_most: float | None = None,
        below: float | None = None,
        integer: bool = False,
    ) -> None:
        self.low = next((each for each in (at_least, above) if each is not None), -math.inf)
        self.high = next((each for each in (at_most, below) if each is not None), math.inf)
        self.low_is_open = above is not None
        self.high_is_open = below is not None
        self.integer = integer
        self.blank = 0

    def holds(self, number: float) -> bool:
        return (self.low < number if self.low_is_open else self.low <= number) and (
            number < self.high if self.high_is_open else number <= self.high
        )

    def compile(self, policy: ValuePolicy) -> Check:
        # Well inside the range, no rounding can change the verdict.
        if self.integer:
            low = max(self.low + self.low_is_open, policy.integers.start)
            high = min(self.high - self.high_is_open, policy.integers.stop - 1)
            types: tuple[type, ...] = (int,)
        else:
            low, high = max(self.low, -_ORDINARY), min(self.high, _ORDINARY)
            low, high = low + max(abs(low), 1e-24) * 1e-6, high - max(abs(high), 1e-24) * 1e-6
            types = (int, float, Real)

        def check(value: Value, file: File) -> list[Finding] | None:
            if type(value) in types and low <= value <= high:
                return None
            number = policy.number(value, self) if is_number(value) else None
            if number is None:
                return [policy.wrong_type(value, self, file)]
            if self.holds(number):
                return None
            message = policy.out_of_range_message(number, self)
            return [Finding(rules.OUT_OF_RANGE, value_at(), message, fixes=self._nearest(number))]

        return check

    def sample(self, context: ValueContext | None) -> Value:
        guesses = (
            1,
            0,
            self.low,
            self.high,
            (self.low + self.high) / 2,
            self.low + 1,
            self.high - 1,
        )
        return _plain(next((each for each in guesses if self.holds(each)), 0))

    def _nearest(self, number: float) -> list[Fix]:
        bound = _plain(self.low if number <= self.low else self.high)
        fix = Fix(f"Change to {shown(bound)}", Set(bound), on_request=True)
        return [fix] if self.holds(bound) else []

    def bounds(self) -> str:
        low, high = (f"{each:.10g}" for each in (self.low, self.high))
        parts = []
        if self.low > -math.inf:
            parts.append(f"above {low}" if self.low_is_open else f"at least {low}")
        if self.high < math.inf:
            parts.append(f"below {high}" if self.high_is_open else f"at most {high}")
        closed = len(parts) == 2 and not (self.low_is_open or self.high_is_open)
        return f"{low} to {high}" if closed else " and ".join(parts)

    def describe(self) -> str:
        noun = "a whole number" if self.integer else "a number"
        return f"{noun}, {self.bounds()}" if self.bounds() else noun


class Text(Shape):
    """A string that `accepts` takes is spared `test`. It is a pattern's, and never takes ""."""

    blank = ""

    def __init__(
        self,
        description: str = "a string",
        test: TextTest | None = None,
        *,
        accepts: Callable[[str], object] | None = None,
        swatch: Swatch | None = None,
    ) -> None:
        self._description = description
        self._test = test
        self._accepts = accepts
        self.swatch = swatch

    def compile(self, policy: ValuePolicy) -> Check:
        test, accepts = self._test, self._accepts

        def check(value: Value, file: File) -> list[Finding] | None:
            if type(value) is not str:
                return [policy.wrong_type(value, self, file)]
            if test is None or (accepts and accepts(value)):
                return None
            finding = test(value, file)
            return None if finding is None else [finding]

        return check

    def describe(self) -> str:
        return self._description


class Name(Text):
    """A string that defines a name."""

    defines = True

    def __init__(self, namespace: Namespace, test: TextTest | None = None) -> None:
        super().__init__("a name", test)
        self.namespace = namespace


class Ref(Text):
    """A string that refers to a name. `missing` is the rule for one that is not defined.

    `test` judges the name's spelling first.
    """

    def __init__(
        self,
        namespace: Namespace,
        missing: Rule | None = None,
        test: TextTest | None = None,
        accepts: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(f"the name of {with_article(namespace.noun)}", test, accepts=accepts)
        self.namespace: Namespace = namespace
        self._missing = missing

    def compile(self, policy: ValuePolicy) -> Check:
        check_text, accepts = super().compile(policy), self._accepts
        missing, namespace = self._missing, self.namespace
        if missing is None:
            return check_text

        def check(value: Value, file: File) -> list[Finding] | None:
            is_accepted = accepts and type(value) is str and accepts(value)
            if not is_accepted and (faults := check_text(value, file)):
                return faults
            if namespace.lacks(file, value):
                return [missing_name(missing, value_at(), namespace, file, value)]
            return None

        return check


class OneOf(Shape):
    """One of a few strings or whole numbers, each with its meaning.

    `labels` names the numbers. `synonyms` maps words that people try to the right value.
    """

    def __init__(
        self,
        choices: Mapping[str, str] | Mapping[int, str],
        *,
        labels: Mapping[int, str] | None = None,
        synonyms: Mapping[str, Value] | None = None,
    ) -> None:
        self.choices: Mapping[Value, str] = choices
        self.labels: Mapping[Value, str] = labels or {}
        self._synonyms = synonyms or {}
        self.blank = type(next(iter(choices)))()

    def has(self, value: Value) -> bool:
        return self._is_typed(value) and value in self.choices

    def _is_typed(self, value: Value) -> bool:
        return isinstance(value, type(self.blank)) and not isinstance(value, bool)

    def compile(self, policy: ValuePolicy) -> Check:
        choices, sort = self.choices, type(self.blank)

        def check(value: Value, file: File) -> list[Finding] | None:
            if (type(value) is sort and value in choices) or self.has(value):
                return None
            if not self._is_typed(value):
                return [policy.wrong_type(value, self, file)]
            return [policy.unknown_value(value, self, file)]

        return check

    def guess(self, value: Value, file: File) -> Value:
        if not isinstance(value, str):
            return None
        word = value.strip().lower()
        if word in self.choices:
            return word
        if guess := self._synonyms.get(word) or file.nearest(value, self.choices):
            return guess
        first = bisect_left(self._sorted, word, key=str.lower)
        begun = [each for each in self._sorted[first : first + 2] if each.lower().startswith(word)]
        return begun[0] if word and len(begun) == 1 else None

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self.choices, key=str.lower)

    def sample(self, context: ValueContext | None) -> Value:
        return next(iter(self.choices))

    def hint(self, context: ValueContext) -> str | None:
        return self.labels.get(context.value, "").lower() if self.has(context.value) else None

    def _label(self, value: Value) -> str:
        return f"{value} ({self.labels[value]})" if value in self.labels else shown(value)

    def describe(self) -> str:
        return listed(map(self._label, self.choices))

    def candidates(self, context: ValueContext) -> Iterable[ValueCandidate]:
        for value, meaning in self.choices.items():
            label = self._label(value) if value in self.labels else None
            yield ValueCandidate(value, note=Note(meaning) if meaning else None, label=label)

    def explain(self, context: ValueContext) -> Note | None:
        if not self.has(context.value):
            return None
        meaning = self.choices[context.value]
        return Note(code_span(self._label(context.value)) + (f": {meaning}" if meaning else ""))
