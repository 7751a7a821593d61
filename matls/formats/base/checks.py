"""The rules that look across the fields of a keyed file, as its kind lists them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from matls.core.findings import ERROR, Finding, Rule
from matls.core.settings import Settings
from matls.syntax.values import Value
from matls.workspace.file import File

# Takes the root object, in which what the shape refused is UNKNOWN or INVALID.
RuleFunction = Callable[[Value, File], Iterable[Finding]]


class RuleCheck(NamedTuple):
    """It runs only for the kinds that list it."""

    run: RuleFunction
    rules: Sequence[Rule]
    when: str | None
    needs_sound: bool

    def is_wanted(self, settings: Settings) -> bool:
        # Errors are always looked for, since later rules rely on them.
        return not self.rules or any(
            rule.severity == ERROR or settings.wants(rule) for rule in self.rules
        )


def checks(
    *rules: Rule, when: str | None = None, needs_sound: bool = False
) -> Callable[[RuleFunction], RuleCheck]:
    """Marks a function that gives findings of `rules`. It is skipped if all of them are off.

    It is also skipped if the root lacks the key `when` or, with `needs_sound`, after any error.
    """
    return lambda function: RuleCheck(function, rules, when, needs_sound)
