"""How the engine reads a material's values: it refuses none, and falls back without a word."""

from __future__ import annotations

from collections.abc import Collection

from matls.core.findings import (
    WARNING,
    Finding,
    Fix,
    Remove,
    Route,
    Set,
    change_key_to,
    key_at,
    value_at,
)
from matls.core.text import quoted
from matls.formats.nacatamalon.scene.rules import IGNORED_KEY, OLD_NAME
from matls.shapes import Field, ListOf, OneOf, Shape, ValuePolicy
from matls.shapes.policy import shown
from matls.syntax.json import literal
from matls.syntax.values import Value
from matls.workspace.file import File

IGNORED = "the engine ignores it"


class Particular:
    """For a shape that knows what people write in its place."""

    # Whether `null` stands for the field left out, as it nearly always does.
    may_be_null = True

    def meant(self, value: Value) -> Value:
        """The same thing in the engine's own spelling, or None."""
        return None


def tolerated(finding: Finding, outcome: str = IGNORED) -> Finding:
    """No fix is then safe: it would put to use a value that the game has done without."""
    finding.severity = WARNING
    finding.message = finding.message.replace("; ", f", so {outcome}; ", 1)
    for fix in finding.fixes:
        fix.safe = False
    return finding


def ignored(route: Route, why: str) -> Finding:
    fix = Fix(
        f"Remove {quoted(route[-1])}" if isinstance(route[-1], str) else "Remove it", Remove()
    )
    return Finding(IGNORED_KEY, key_at(*route), f"the engine ignores this: {why}", fixes=[fix])


def old_key(route: Route, new: str, siblings: Collection[str], caveat: str = "") -> Finding:
    """With a `caveat`, more than the name has changed."""
    fixes = [] if caveat or new in siblings else [change_key_to(new, safe=True)]
    return Finding(
        OLD_NAME, key_at(*route), f"this is now called {quoted(new)}{caveat}", fixes=fixes
    )


class _Policy(ValuePolicy):
    def path_text(self, route: Route) -> str:
        """From the component on: the boxes above it would fill the line."""
        start = route.index("components") + 2 if "components" in route[:-2] else 0
        return super().path_text(route[start:])

    def is_absent(self, value: Value, shape: Shape) -> bool:
        return value is None and (not isinstance(shape, Particular) or shape.may_be_null)

    def wrong_type(self, value: Value, shape: Shape, file: File) -> Finding:
        finding = super().wrong_type(value, shape, file)
        if isinstance(shape, Particular) and (meant := shape.meant(value)) is not None:
            finding.fixes = [Fix(f"Change to {literal(meant)}", Set(meant))]
        return tolerated(finding)

    def unknown_value(self, value: Value, shape: OneOf, file: File) -> Finding:
        return tolerated(super().unknown_value(value, shape, file))

    def wrong_length(self, value: list[Value], shape: ListOf) -> Finding:
        return tolerated(super().wrong_length(value, shape))

    def missing_field(self, field: Field) -> Finding:
        finding = super().missing_field(field)
        finding.where, finding.severity = value_at(field.name), WARNING
        finding.message = (
            f"without this the engine drops the whole object; want {field.shape.describe()}"
        )
        return finding

    def unknown_field(self, key: str, guess: str | None, known: Collection[str]) -> Finding | None:
        finding = super().unknown_field(key, guess, known)
        return finding and tolerated(finding)

    def foreign_field(self, key: str, tag: str, variant: Value) -> Finding | None:
        return ignored((key,), f"the {tag} {shown(variant)} has no such field")


POLICY = _Policy()
