"""The shapes that the engine's lenient reading needs, beyond the shared ones."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from matls.core.answers import Note, Rgba, from_hex
from matls.core.findings import Finding
from matls.formats.nacatamalon.game.model import knob_type
from matls.formats.nacatamalon.scene.policy import Particular, tolerated
from matls.shapes import (
    Anything,
    Check,
    Dynamic,
    Field,
    ListOf,
    Number,
    OneOf,
    Record,
    Shape,
    Swatch,
    ValueCandidate,
    ValueContext,
    ValuePolicy,
    Variants,
    rules,
)
from matls.shapes.containers import absorb
from matls.syntax.values import Value, is_number, member
from matls.workspace.file import File

CLAMPED = "the engine uses the nearest number in range"


class Amount(Number):
    """A number that the engine takes in silence even out of range, with that `outcome`."""

    def __init__(self, outcome: str = CLAMPED, **bounds: float) -> None:
        super().__init__(**bounds)  # type: ignore[arg-type]
        self._outcome = outcome

    def compile(self, policy: ValuePolicy) -> Check:
        check_number = super().compile(policy)

        def check(value: Value, file: File) -> list[Finding] | None:
            found = check_number(value, file)
            if found and found[0].rule is rules.OUT_OF_RANGE:
                tolerated(found[0], self._outcome)
            return found

        return check


class Either(Dynamic):
    """`plain`, or `other` for a value of that one's type."""

    def __init__(self, plain: Shape, other: Shape, description: str) -> None:
        super().__init__(lambda context: self._shape_for(context.value) or plain, other)
        self._plain = plain
        self._description = description
        self.blank = plain.blank

    def _shape_for(self, value: Value) -> Shape | None:
        for shape in (self._plain, self.checked_as):
            if type(value) is type(shape.blank) or (is_number(value) and is_number(shape.blank)):
                return shape
        return None

    def compile(self, policy: ValuePolicy) -> Check:
        def check(value: Value, file: File) -> list[Finding] | None:
            shape = self._shape_for(value)
            return (
                policy.check_of(shape)(value, file)
                if shape
                else [policy.wrong_type(value, self, file)]
            )

        return check


class Surroundings(Record):
    """An object that is not ours to judge, but for the fields that are `judged`."""

    def __init__(self, *judged: Field, shown: Sequence[Field] = ()) -> None:
        super().__init__(*shown, *judged, partial=True)
        self._judged = judged

    def compile(self, policy: ValuePolicy) -> Check:
        checks = [(each.name, policy.check_of(each.shape)) for each in self._judged]

        def check(value: Value, file: File) -> list[Finding] | None:
            found = None
            for key, check_item in checks if type(value) is dict else ():
                if (item := value.get(key)) is not None and (faults := check_item(item, file)):
                    found = absorb(found, faults, value, key)
            return found

        return check


class Several(ListOf):
    """A list that is not ours to judge. Its `item` may be set late, and so may hold it."""

    def compile(self, policy: ValuePolicy) -> Check:
        def check(value: Value, file: File) -> list[Finding] | None:
            found = None
            if value and type(value) is list:
                check_item = policy.check_of(self.item)
                for index, item in enumerate(value):
                    if faults := check_item(item, file):
                        found = absorb(found, faults, value, index)
            return found

        return check


class ByType(Variants):
    """An object with a `type`. Only some types are ours, and the rest are `other`."""

    def __init__(
        self, doc: str, types: Mapping[str, tuple[str, Surroundings]], other: Sequence[Field] = ()
    ) -> None:
        tag = Field("type", OneOf({name: each[0] for name, each in types.items()}), doc)
        super().__init__(tag, (), {})
        self.untagged = Surroundings(shown=[tag, *other])
        self.records = {name: each[1] for name, each in types.items()}
        for record in self.records.values():
            record.declared = {"type": tag, **record.declared}

    def compile(self, policy: ValuePolicy) -> Check:
        checks = {name: policy.check_of(record) for name, record in self.records.items()}

        def check(value: Value, file: File) -> list[Finding] | None:
            tag = member(value, "type")
            return checks[tag](value, file) if type(tag) is str and tag in checks else None

        return check

    def resolve(self, context: ValueContext) -> Shape:
        return self._record_for(context.value, folds_keys=False)


class Offering(Anything):
    """Another shape that also suggests values, or explains them, in its own way."""

    def __init__(
        self,
        shape: Shape,
        candidates: Callable[[ValueContext], Iterable[ValueCandidate]],
        explain: Callable[[ValueContext], Note | None] = lambda context: None,
    ) -> None:
        super().__init__(shape.describe(), shape.blank)
        self._shape = shape
        self.namespace, self.swatch = shape.namespace, shape.swatch
        self._candidates = candidates
        self._explain = explain

    def compile(self, policy: ValuePolicy) -> Check:
        return policy.check_of(self._shape)

    def candidates(self, context: ValueContext) -> Iterable[ValueCandidate]:
        return self._candidates(context)

    def explain(self, context: ValueContext) -> Note | None:
        return self._explain(context)


def _channels(value: Value) -> list[float] | None:
    """A colour in any tool's spelling."""
    if isinstance(value, str) and re.fullmatch(
        r"#(?:[0-9a-fA-F]{3}|(?:[0-9a-fA-F]{2}){3,4})", value
    ):
        return [round(each, 3) for each in from_hex(value[1:])]
    if type(value) is dict:
        value = [value.get(key) for key in "rgba" if key != "a" or key in value]
    is_colour = knob_type(value) in ("vec3<f32>", "vec4<f32>")
    return value if is_colour and all(0 <= each <= 1 for each in value) else None


def _written(channel: float) -> str:
    return f"{round(channel, 3):g}"


def _read_list(size: int, value: Value) -> Rgba | None:
    channels = _channels(value) if type(value) is list and len(value) == size else None
    red, green, blue, alpha, *_ = [*(channels or [0] * 3), 1]
    return (red, green, blue, alpha) if channels else None


def list_swatch(size: int) -> Swatch:
    """For numbers from 0 to 1 alone: the picker could not write a brighter colour back."""
    return Swatch(
        partial(_read_list, size), lambda rgba: f"[{', '.join(map(_written, rgba[:size]))}]"
    )


class Colour(Record, Particular):
    """`{r, g, b, a}`. A channel that is left out is `grey`, or for the alpha 1."""

    def __init__(self, grey: int) -> None:
        channel, names = Amount(at_least=0, at_most=1), ("Red.", "Green.", "Blue.", "Alpha.")
        self._defaults = dict(zip("rgba", (grey, grey, grey, 1), strict=True))
        super().__init__(
            *(
                Field(key, channel, name, default=str(default))
                for (key, default), name in zip(self._defaults.items(), names, strict=True)
            )
        )
        self.swatch = Swatch(self._read, self._write)

    def describe(self) -> str:
        return 'a colour as {"r", "g", "b", "a"}, each 0 to 1'

    def meant(self, value: Value) -> Value:
        channels = _channels(value)
        return channels and dict(zip("rgba", [*channels, 1], strict=False))

    def _read(self, value: Value) -> Rgba | None:
        red, green, blue, alpha = (
            min(max(each, 0), 1) if is_number(each := member(value, key)) else default
            for key, default in self._defaults.items()
        )
        return (red, green, blue, alpha) if type(value) is dict else None

    def _write(self, rgba: Rgba) -> str:
        pairs = zip("rgba", map(_written, rgba), strict=True)
        return "{" + ", ".join(f'"{key}": {channel}' for key, channel in pairs) + "}"


class ColourList(ListOf, Particular):
    """`[r, g, b]`."""

    def __init__(self) -> None:
        super().__init__(Number(), exactly=3, swatch=list_swatch(3))

    def describe(self) -> str:
        return "a colour as a list of three numbers"

    def meant(self, value: Value) -> Value:
        channels = _channels(value)
        return channels and channels[:3]
