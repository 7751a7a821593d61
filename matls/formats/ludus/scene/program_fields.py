"""The fields of a material's program: its parameters and its lobes."""

from __future__ import annotations

from typing import cast

from matls.core.findings import Finding
from matls.formats.ludus.scene.names import Parameters
from matls.formats.ludus.scene.values import (
    NAME,
    OPTICAL_CONSTANTS,
    Tagged,
    Vec3,
    fits,
    version_field,
)
from matls.shapes import (
    Check,
    Dynamic,
    Field,
    ListOf,
    Name,
    Number,
    OneOf,
    Record,
    Ref,
    Shape,
    Text,
    ValueContext,
    ValuePolicy,
    rules,
)
from matls.syntax.values import UNKNOWN, Value, is_number
from matls.workspace.file import File

_SCALAR = Number(at_least=-10000, at_most=10000)
_VECTOR = Vec3(_SCALAR)
_WORD = Text(test=fits)


def _scope(context: ValueContext) -> Parameters:
    """The parameters as seen from a place inside a program."""
    _, material, _, part, index, *_ = cast("tuple[Value, ...]", context.route)
    return Parameters(material, index if part == "parameters" else None)


class _Operand(Shape):
    """A number or three; with `takes_names`, also the name of a parameter."""

    def sample(self, context: ValueContext | None) -> Value:
        return 0.5

    def __init__(self, *, takes_names: bool) -> None:
        self._takes_names = takes_names

    def compile(self, policy: ValuePolicy) -> Check:
        scalar, vector, word = map(policy.check_of, (_SCALAR, _VECTOR, _WORD))

        def check(value: Value, file: File) -> list[Finding] | None:
            if is_number(value):
                return scalar(value, file)
            if type(value) is list:
                return vector(value, file)
            if type(value) is str and self._takes_names:
                return word(value, file)
            return [policy.wrong_type(value, self, file)]

        return check

    def describe(self) -> str:
        constant = f"a number or a list of 3, {_SCALAR.bounds()}"
        return f"{constant}, or an earlier parameter's name" if self._takes_names else constant

    def resolve(self, context: ValueContext) -> Shape:
        if type(context.value) is list:
            return _VECTOR
        return Ref(_scope(context)) if self._takes_names else _SCALAR


_OPERAND = _Operand(takes_names=True)
_INPUT = OneOf(
    {
        "base_color": "The material's `base_color`.",
        "roughness": "The material's `roughness`.",
        "metallic": "The material's `metallic`.",
    },
    synonyms={"albedo": "base_color", "color": "base_color", "metalness": "metallic"},
)
_SOURCES: dict[str, tuple[Shape, str]] = {
    "constant": (_Operand(takes_names=False), "A fixed value. One number stands for all three."),
    "input": (_INPUT, "One of the material's own values."),
    "add": (ListOf(_OPERAND, exactly=2), "The sum of two operands."),
    "multiply": (ListOf(_OPERAND, exactly=2), "The product of two operands."),
    "lerp": (ListOf(_OPERAND, exactly=3), "A blend: `[from, to, amount]`."),
    "one_minus": (_OPERAND, "1 minus the operand. A list here is one operand of three channels."),
    "clamp": (_OPERAND, "The operand, clamped. A list here is one operand of three channels."),
}
SOURCE_KEYS = tuple(_SOURCES)


class _Parameter(Record):
    """A key that is not known stands in for the source, which is then not also called missing."""

    def compile(self, policy: ValuePolicy) -> Check:
        check_fields = super().compile(policy)

        def check(value: Value, file: File) -> list[Finding] | None:
            found = check_fields(value, file)
            has_stranger = any(each.rule is rules.UNKNOWN_FIELD for each in found or ())
            if has_stranger and value.keys().isdisjoint(_SOURCES):
                value["constant"] = UNKNOWN
            return found

        return check


_PARAMETER = _Parameter(
    Field(
        "name",
        Dynamic(lambda context: Name(_scope(context)), NAME),
        "What later parameters and the lobes call this value. Unique in its program.",
        required=True,
    ),
    *(
        Field(key, shape, doc, offered=lambda present: present.keys().isdisjoint(_SOURCES))
        for key, (shape, doc) in _SOURCES.items()
    ),
)


def _roughness(doc: str) -> Field:
    return Field("roughness", _OPERAND, doc, required=True)


_OPERATION = OneOf(
    {
        "diffuse": "Matte: light leaves evenly in every direction.",
        "conductor": "A metal's reflection, from its `eta` and `k`.",
        "cosine_power": "A highlight, shaped by its `power`.",
        "oren_nayar": "Rough matte, like clay or plaster.",
    },
    synonyms={"lambert": "diffuse", "metal": "conductor", "phong": "cosine_power"},
)
_LOBE = Tagged(
    Field("operation", _OPERATION, "How this lobe scatters light.", required=True),
    [Field("weight", _OPERAND, "How much of each channel the lobe reflects.", required=True)],
    {
        "diffuse": [],
        "conductor": [_roughness("How blurred the reflection is."), *OPTICAL_CONSTANTS],
        "cosine_power": [
            _roughness("How wide the highlight is."),
            Field("power", Number(at_least=0, at_most=32), "The cosine's exponent.", required=True),
        ],
        "oren_nayar": [_roughness("Sigma: the spread of the facets' slopes, in radians.")],
    },
)

PROGRAM = Record(
    version_field("program"),
    Field(
        "parameters",
        ListOf(_PARAMETER),
        "Named values. Each has exactly one source, and may read those before it. A program holds"
        " 32 values, counting the constants written in place, and 8 different constants.",
    ),
    Field(
        "lobes",
        ListOf(_LOBE, at_least=1, at_most=8),
        "The reflections that add up to the surface.",
        required=True,
    ),
)
