"""`uniforms` and `maps`, whose keys are the knobs and maps of whatever draws the material."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

from matls.core.findings import Finding, Route
from matls.core.text import Span, code_span
from matls.formats.nacatamalon import knob_names, knobs
from matls.formats.nacatamalon.game.model import Entry, Material, document_of, knob_type
from matls.formats.nacatamalon.scene.code import span_within
from matls.formats.nacatamalon.scene.interfaces import Knob, Places, places_of
from matls.formats.nacatamalon.scene.policy import Particular
from matls.formats.nacatamalon.scene.programs import program_of
from matls.formats.nacatamalon.scene.shapes import ColourList, Offering, list_swatch
from matls.formats.nacatamalon.shader import inline
from matls.shapes import (
    Anything,
    Check,
    Dynamic,
    Field,
    MapOf,
    Ref,
    Shape,
    ValueCandidate,
    ValueContext,
    ValuePolicy,
)
from matls.syntax.values import Value
from matls.workspace.file import File
from matls.workspace.names import Mention, Namespace, Target


class _Knobs(Namespace):
    """The knobs as one material or entry sees them. A file's own namespace speaks for its knobs."""

    noun = "knob"
    icon = "field"

    def __init__(self, file: File, user: Material | Entry) -> None:
        self._file = file
        self.user = user
        self.program = program_of(file, user)
        self.interface = self.program.interface

    @cached_property
    def places(self) -> Places | None:
        path = self.program.path
        return self._file.workspace.memo(places_of, path) if path else None

    @cached_property
    def known(self) -> dict[str, Knob]:
        """Those that the code reads without declaring have no type until a value gives one."""
        if self.interface is None:
            return {}
        read = self.interface.reads - knobs.ENGINE_MEMBERS[self.user.family].keys()
        added = sorted(read - self.interface.knobs.keys())
        doc = "The code reads it without declaring it, so the value here adds it."
        return {
            **self.interface.knobs,
            **{name: Knob(self.user.knobs.get(name, ""), "", doc) for name in added},
        }

    def names(self, file: File) -> Collection[str]:
        return self.known

    def find(self, file: File, name: str) -> Target | None:
        if self.places:
            return self.places.knobs.find(file, name)
        is_own = name in self.known and name in self.user.knobs
        return (
            Target(file.path, (*self.user.route, "uniforms", name), on_key=True) if is_own else None
        )

    def users(self, file: File, name: str) -> Sequence[str] | None:
        return self.places.knobs.users(file, name) if self.places else [file.path]

    def why_not_renamable(self, file: File, name: str) -> str | None:
        if self.places:
            return self.places.knobs.why_not_renamable(file, name)
        return "the engine names it" if self.interface and name in self.interface.knobs else None

    def refusal(self, file: File, name: str, new_name: str) -> str | None:
        if self.places:
            return self.places.knobs.refusal(file, name, new_name)
        is_taken = new_name in self.known or new_name in self.user.knobs
        return (
            "the material has that knob already"
            if is_taken
            else knobs.new_name_fault(self.user.family, new_name)
        )

    def rename_caveat(self, file: File, name: str) -> str | None:
        return knob_names.CAVEAT

    def doc(self, name: str) -> str:
        knob = self.known[name]
        owner = (
            code_span(self.program.title.strip('"'))
            if self.program.title[:1] == '"'
            else self.program.title
        )
        return f"A knob of {owner}{f', as `{knob.type}`' if knob.type else ''}. {knob.doc}".strip()


class _Maps(Namespace):
    noun = "map"

    def __init__(self, places: Places | None) -> None:
        self._targets = places.maps if places else {}

    def names(self, file: File) -> Collection[str]:
        return self._targets

    def find(self, file: File, name: str) -> Target | None:
        return self._targets.get(name)

    def why_not_renamable(self, file: File, name: str) -> str:
        return "a map is named by the shader's calls to its reader, which must be changed by hand"


def _users_by_route(file: File) -> dict[Route, Material | Entry | _Knobs]:
    """The values beside a material are for the same knobs as its own."""
    document = document_of(file)
    users: list[Material | Entry] = [*document.materials, *document.entries]
    return {
        **{each.route[:-1]: each for each in document.materials},
        **{each.route: each for each in users},
    }


def _knobs_at(file: File, route: Route) -> _Knobs | None:
    """For the object at `route`, which has the `uniforms` or `maps`."""
    users = file.derived(_users_by_route)
    user = users.get(route)
    if isinstance(user, Material | Entry):
        user = users[route] = _Knobs(file, user)
    return user


class _KnobValue(Anything, Particular):
    def __init__(self, type: str = "") -> None:
        size = knobs.TYPES.get(type)
        words = "a number" if size == 1 else f"a list of {size} numbers"
        super().__init__(
            words if size else "a number, or a list of 2 to 4 numbers",
            [] if size and size > 1 else 0,
        )

    def compile(self, policy: ValuePolicy) -> Check:
        def check(value: Value, file: File) -> list[Finding] | None:
            return None if knob_type(value) else [policy.wrong_type(value, self, file)]

        return check

    def meant(self, value: Value) -> Value:
        if isinstance(value, bool):
            return int(value)
        is_boxed = type(value) is list and len(value) == 1 and knob_type(value[0]) == "f32"
        return value[0] if is_boxed else ColourList().meant(value)


def _value_shape(name: str, knob: Knob, value: Value) -> Shape:
    shape = _KnobValue(knob.type)
    if type(value) is list and len(value) in (3, 4) and knobs.may_be_colour(name):
        shape.swatch = list_swatch(len(value))
    return Offering(shape, lambda context: _default_of(knob))


def _default_of(knob: Knob) -> Iterator[ValueCandidate]:
    try:
        value = json.loads(f"[{knob.default}]" if "," in knob.default else knob.default)
    except ValueError:
        return  # A header may spell numbers in ways that JSON does not have.
    if knob_type(value):
        yield ValueCandidate(value, "the default", label=json.dumps(value))


class _Named(MapOf):
    """What the editor sees of `uniforms` or `maps`: a field for each name that is known."""

    def __init__(self, item: Shape, names: Namespace, fields: Iterable[Field]) -> None:
        super().__init__(item, Ref(names))
        self._fields = {each.name: each for each in fields}

    def field(self, key: str) -> Field | None:
        return self._fields.get(key)

    def fields(self, context: ValueContext) -> Iterable[Field]:
        return self._fields.values()

    def child(self, step: str | int) -> Shape | None:
        return self._fields[step].shape if step in self._fields else super().child(step)


_ANY_KNOB = _KnobValue()
_ANY_KNOBS = MapOf(_ANY_KNOB)


def _uniforms(context: ValueContext) -> Shape:
    seen = _knobs_at(context.file, context.route[:-1])
    if seen is None:
        return _ANY_KNOBS
    values = context.value if isinstance(context.value, dict) else {}
    fields = (
        Field(
            name,
            _value_shape(name, knob, values.get(name)),
            seen.doc(name),
            default=knob.default or None,
        )
        for name, knob in seen.known.items()
    )
    return _Named(_ANY_KNOB, seen, fields)


UNIFORMS = Dynamic(_uniforms, _ANY_KNOBS)


def maps_of(item: Shape) -> Shape:
    def choose(context: ValueContext) -> Shape:
        seen = _knobs_at(context.file, context.route[:-1])
        names = seen.interface.maps if seen and seen.interface else ()
        fields = (
            Field(name, item, f"The picture that `sampleMap_{name}` reads.") for name in names
        )
        return _Named(item, _Maps(seen.places if seen else None), fields)

    return Dynamic(choose, MapOf(item))


def code_mentions(file: File) -> Iterator[Mention]:
    """Each `mu.NAME` in the strings of code. The file must have been parsed."""
    for material in document_of(file).materials:
        seen = None if material.effect else _knobs_at(file, material.route)
        if seen is None or not seen.program.texts or file.document is None:
            continue
        source = inline.InlineSource(file.workspace, material.family, seen.program.texts)
        for read in (read for half in source.halves for read in half.knob_reads()):
            key = source.key_at(read.start())
            inside = Span(*(offset - source.spans[key].start for offset in read.span(1)))
            if string := file.document.find((*material.route, key)):
                span = span_within(file.read(), string.span, inside)
                yield Mention(span, seen, read[1].decode(errors="replace"))
