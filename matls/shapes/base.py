"""What every shape can do."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from matls.core.answers import Note, Rgba
from matls.core.findings import Finding, Route, Set, Step
from matls.syntax.values import Value
from matls.workspace.file import File
from matls.workspace.names import Namespace

if TYPE_CHECKING:
    from matls.shapes.policy import ValuePolicy
    from matls.shapes.records import Field

# A compiled shape. Its findings' places are relative to the value; None means that it is clean.
# A container's check swaps each faulty child for UNKNOWN or INVALID, so rules can trust the rest.
Check = Callable[[Value, File], list[Finding] | None]


class ValueContext:
    """A value in its file, for the editor's walks. These see values unchecked, of any type."""

    __slots__ = ("file", "parent", "step", "value")

    def __init__(
        self, file: File, value: Value, parent: ValueContext | None = None, step: Step = ""
    ) -> None:
        self.file = file
        self.value = value
        self.parent = parent
        self.step = step

    @property
    def route(self) -> Route:
        return (*self.parent.route, self.step) if self.parent else ()

    def sibling(self, key: str) -> Value:
        container = self.parent.value if self.parent else None
        return container.get(key) if isinstance(container, dict) else None

    def child(self, step: Step) -> ValueContext:
        container: Value = self.value if isinstance(self.value, dict | list) else None
        try:
            value = container[step]
        except (LookupError, TypeError):
            value = None
        return ValueContext(self.file, value, self, step)


class ValueCandidate(NamedTuple):
    """A value worth suggesting. `label` replaces its own text in the list."""

    value: Value
    detail: str = ""
    note: Note | Callable[[], Note | None] | None = None
    label: str | None = None


class WholeItem(NamedTuple):
    """An object with all that it needs. The user is not led through the `settled` members."""

    label: str
    members: Mapping[str, Value]
    doc: str = ""
    settled: Container[str] = ()
    # What must change in the rest of the file, for the item to be valid.
    elsewhere: Iterable[Set] = ()


class Swatch:
    """A colour notation. `read` gives None for what is no colour; `write` gives source text."""

    def __init__(self, read: Callable[[Value], Rgba | None], write: Callable[[Rgba], str]) -> None:
        self.read = read
        self.write = write


class Shape:
    # The empty value of this type: what completion starts with, and what Go makes of `null`.
    blank: Value = None
    swatch: Swatch | None = None
    # Where the value is a name: its namespace, and whether this is the place that defines it.
    namespace: Namespace | None = None
    defines = False
    # Where this is a map: the shape of its keys.
    key_shape: Shape | None = None
    # Raw data, with no name or colour inside: walks over a whole file pass its contents by.
    is_bulk = False
    # Where this is an object: whether it has more keys than are declared.
    partial = False

    def compile(self, policy: ValuePolicy) -> Check:
        return lambda value, file: None

    def describe(self) -> str:
        """The type and range, in an artist's words: `number, 0 to 1`."""
        return "any value"

    def resolve(self, context: ValueContext) -> Shape:
        """The shape that applies to this very value."""
        return self

    @property
    def every_field(self) -> Mapping[str, Field]:
        """Those of all its variants."""
        return {}

    def field(self, key: str) -> Field | None:
        return None

    def fields(self, context: ValueContext) -> Iterable[Field]:
        """The fields to offer here."""
        return ()

    def child(self, step: Step) -> Shape | None:
        field = self.field(step) if isinstance(step, str) else None
        return field.shape if field else None

    def candidates(self, context: ValueContext) -> Iterable[ValueCandidate]:
        """The values to suggest, best first. Names come from `namespace` unless this gives some."""
        return ()

    def sample(self, context: ValueContext | None) -> Value:
        """A value that is likely to be accepted. Call it through `samples.sample_of`."""
        return self.blank

    def whole_items(self, context: ValueContext) -> Iterable[WholeItem]:
        """Where this is an object: the complete ones to suggest."""
        return ()

    def hint(self, context: ValueContext) -> str | None:
        """A word to show after the value, where the value alone says little."""
        return None

    def explain(self, context: ValueContext) -> Note | None:
        """What a hover says of the value."""
        return None


class Anything(Shape):
    """A value that is not checked here."""

    def __init__(self, description: str = "any value", blank: Value = None) -> None:
        self._description = description
        self.blank = blank

    def describe(self) -> str:
        return self._description


class Dynamic(Anything):
    """A shape that depends on the rest of the file. Only the editor resolves it: rules check it.

    `checked_as` is what the value must be in any case.
    """

    def __init__(self, choose: Callable[[ValueContext], Shape], checked_as: Shape) -> None:
        super().__init__(checked_as.describe(), checked_as.blank)
        self._choose = choose
        self.checked_as = checked_as

    def compile(self, policy: ValuePolicy) -> Check:
        return policy.check_of(self.checked_as)

    def resolve(self, context: ValueContext) -> Shape:
        return self._choose(context).resolve(context)

    def whole_items(self, context: ValueContext) -> Iterable[WholeItem]:
        return self._choose(context).whole_items(context)
