"""Rules, the findings that they give, and the fixes that findings carry."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Final, Literal, NamedTuple

from matls.core.text import Span, printable, quoted, shortened

Severity = Literal["error", "warning", "info"]
ERROR: Final = "error"
WARNING: Final = "warning"
INFO: Final = "info"

Step = str | int
Route = tuple[Step, ...]


class Sample:
    """An example file that cannot be shown as text: what it is, and how to make it."""

    def __init__(self, description: str, make: Callable[[], bytes]) -> None:
        self.description = description
        self.make = make


# A tiny project, by relative path. A file whose content is None is a link to nothing.
Example = Mapping[str, str | Sample | None]


class Rule:
    """One kind of finding. The docs and `--explain` show its examples, and a test runs them.

    Engines may declare rules of one code where the meaning is the same. With `hides_others`, it is
    a fault of the text, behind which a file's other faults may be out of sight.
    """

    __slots__ = ("bad", "code", "explanation", "format", "good", "hides_others", "severity")

    def __init__(
        self,
        code: str,
        severity: Severity,
        explanation: str,
        *,
        bad: Example,
        good: Example,
        format: str | None = None,
        hides_others: bool = False,
    ) -> None:
        self.code = code
        self.severity = severity
        self.explanation = explanation
        self.bad = bad
        self.good = good
        self.format = format
        self.hides_others = hides_others


class Place:
    """A value, or its key, by its route from the root. An absent one falls on its parent."""

    __slots__ = ("on_key", "route")

    def __init__(self, route: Route = (), on_key: bool = False) -> None:
        self.route = route
        self.on_key = on_key


def value_at(*route: Step) -> Place:
    return Place(route)


def key_at(*route: Step) -> Place:
    return Place(route, on_key=True)


# None stands for the whole file.
Where = Place | Span | None


def route_text(route: Route) -> str:
    """`layers[0].color`."""
    text = ""
    for index, step in enumerate(route):
        if isinstance(step, int):
            text += f"[{step}]"
        else:
            text += ("." if index else "") + printable(shortened(step))
    return text


class TextEdit(NamedTuple):
    """Replace a span of the file. Every other edit of the file becomes one of these."""

    span: Span
    text: str


class Create:
    """Write a new file."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text


class Move:
    """Give the file, or the file or folder `source`, another path. Its references follow."""

    def __init__(self, path: str, source: str | None = None) -> None:
        self.path = path
        self.source = source


class Append:
    """Add a value to the list at `route`, in the file at `path`."""

    def __init__(self, path: str, route: Route, value: object) -> None:
        self.path = path
        self.route = route
        self.value = value


class Set:
    """Set the value at the finding's place, adding the key if absent; or that of the key `sibling`
    beside it, or the one at `route` from the root, of this file or of that at `path`."""

    def __init__(
        self,
        value: object,
        sibling: str | None = None,
        *,
        route: Route | None = None,
        path: str | None = None,
    ) -> None:
        self.path = path
        self.route = route
        self.value = value
        self.sibling = sibling


class RenameKey:
    """Change the key at the finding's place, or the key `sibling` beside it."""

    def __init__(self, key: str, sibling: str | None = None) -> None:
        self.key = key
        self.sibling = sibling


class Remove:
    """Remove the member or element at the finding's place, or at `route` from the root."""

    def __init__(self, route: Route | None = None) -> None:
        self.route = route


class Insert:
    """Put `value` before a list's element at `route`; or move the one at `source` there."""

    def __init__(self, route: Route, value: object = None, *, source: Route | None = None) -> None:
        self.route = route
        self.value = value
        self.source = source


Edit = TextEdit | Create | Move | Append | Set | RenameKey | Remove | Insert


def reaches_out(edit: Edit) -> bool:
    """Whether it does more than change the text of the finding's own file."""
    return isinstance(edit, Create | Move | Append) or (isinstance(edit, Set) and bool(edit.path))


class Fix:
    """A way out of a finding. It is `safe` only if it cannot change what the author meant.

    One that is `on_request` is too drastic even for `--unsafe-fixes`, and is left to the editor.
    """

    __slots__ = ("edits", "on_request", "safe", "title")

    def __init__(
        self, title: str, *edits: Edit, safe: bool = False, on_request: bool = False
    ) -> None:
        self.title = title
        self.edits = edits
        self.safe = safe
        self.on_request = on_request or any(map(reaches_out, edits))


def change_to(text: str, span: Span | None = None, *, safe: bool = False) -> Fix:
    """Write `text` as the value at the finding's place, or as it is over `span`."""
    return Fix(f"Change to {quoted(text)}", TextEdit(span, text) if span else Set(text), safe=safe)


def change_key_to(key: str, *, safe: bool = False) -> Fix:
    return Fix(f"Change to {quoted(key)}", RenameKey(key), safe=safe)


def remove_named(name: str) -> Fix:
    """Remove the member or element at the finding's place."""
    return Fix(f"Remove {quoted(name)}", Remove())


class Related:
    """The other party to a finding. In another file (`path`), `where` cannot be a Place."""

    __slots__ = ("message", "path", "where")

    def __init__(self, message: str, where: Where = None, path: str | None = None) -> None:
        self.message = message
        self.where = where
        self.path = path


class Unverified(NamedTuple):
    """Why something could not be checked without what the user may not have.

    The summary reads "3 `noun`s not verified: `remedy`."
    """

    noun: str
    remedy: str


class Finding:
    """What a rule says of one place.

    `path` is the route as text; it is filled in from a Place. `offset` is for binary files.
    `hides` drops the findings of the shape at and below those routes, for a fault that the
    engine meets first. The summary counts one that is `unverified`, even where it is not shown.
    """

    __slots__ = (
        "fixes",
        "hides",
        "keys",
        "message",
        "offset",
        "path",
        "related",
        "rule",
        "severity",
        "unverified",
        "where",
    )

    def __init__(
        self,
        rule: Rule,
        where: Where,
        message: str,
        *,
        fixes: Sequence[Fix] = (),
        related: Sequence[Related] = (),
        hides: Sequence[Route] = (),
        severity: Severity | None = None,
        path: str | None = None,
        offset: int | None = None,
        unverified: Unverified | None = None,
    ) -> None:
        self.rule = rule
        self.where = where
        self.message = message
        self.fixes = fixes
        self.related = related
        self.hides = hides
        self.severity: Severity = severity or rule.severity
        self.path = path
        self.offset = offset
        self.unverified = unverified
        # The keys below `path` that it is about, where the engine names only their parent.
        self.keys: Route = ()

    def below(self, *steps: Step) -> Finding:
        """Prefix the route: checks of a value name places relative to it."""
        if isinstance(self.where, Place):
            self.where = Place(steps + self.where.route, self.where.on_key)
        return self


def vmat_example(members: str) -> Example:
    """A Veduta material, which is what illustrates the rules that all engines share."""
    return {"assets/materials/crate.vmat": f'{{"veduta": "material/1", {members}}}\n'}
