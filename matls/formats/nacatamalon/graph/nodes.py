"""The table of node types. Checks, completion, hover and the reference page all read it."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from matls.formats.nacatamalon.graph import arithmetic, sizes
from matls.formats.nacatamalon.graph.arithmetic import Fold, Numbers, componentwise
from matls.formats.nacatamalon.graph.params import Param
from matls.formats.nacatamalon.graph.sizes import TypeRule, fixed, join, late, like, vectors

STAGES = {"S": "a sprite's colour", "F": "a model's colour", "V": "a model's vertices"}
# In the order of the engine's walk.
OUTPUTS = ("output.color", "output.position", "output.carry", "output.normal")


class Signal(NamedTuple):
    """What flows along an edge: its size, and its numbers if they are constant."""

    size: int
    constant: Numbers | None = None


class NodeType(NamedTuple):
    """An input's default is None if it must be wired. With no `rule`, the params give the type."""

    doc: str
    inputs: Mapping[str, Signal | None]
    rule: TypeRule | None
    fold: Fold | None = None
    params: Mapping[str, Param] = MappingProxyType({})
    stages: str = "SFV"
    outputs: tuple[str, ...] = ("value",)


def _inputs(text: str) -> dict[str, Signal | None]:
    """`name` or `name=default`, where `uv` stands for that node's value."""
    inputs: dict[str, Signal | None] = {}
    for port in text.split():
        name, _, default = port.partition("=")
        if default in ("", "uv"):
            inputs[name] = Signal(2) if default else None
        else:
            numbers = tuple(map(float, default.split(",")))
            inputs[name] = Signal(len(numbers), numbers)
    return inputs


def _node(
    doc: str, inputs: str, rule: TypeRule | None, fold: Fold | None = None, **params: Param
) -> NodeType:
    return NodeType(doc, _inputs(inputs), rule, fold, params)


def _pair(doc: str, inputs: str, operation: Callable[..., float]) -> NodeType:
    return _node(doc, inputs, join, componentwise(operation))


def _each(doc: str, operation: Callable[[float], float], default: float = 0) -> NodeType:
    return _node(doc, f"a={default}", like("a"), componentwise(operation))


def _given(stages: str, size: int, doc: str) -> NodeType:
    return NodeType(doc, {}, fixed(size), stages=stages)


def _vector(*default: float) -> NodeType:
    value = Param("vector", list(default), "The numbers. A single one fills the vector.")
    return _node(f"A constant of {len(default)} numbers.", "", None, value=value)


def _output(doc: str, port: str, *wanted: int) -> NodeType:
    return _node(doc, port, fixed(max(wanted), *wanted))._replace(outputs=())


_SCALE = Param("number", 1, "How much faster `uv` runs than the model's own, for the mip level.")
_FROM_VECTOR = late(vectors())
_NOISE = fixed(1, 2, 3)

NODES = {
    "output.color": _output("The pixel's colour; a vec3 gets alpha 1.", "color", 3, 4),
    "output.position": _output("Where a model's vertex goes, in model space.", "position", 3),
    "output.normal": _output("The normal that a model's vertex is lit with.", "normal", 3),
    "output.carry": _output(
        "A value that a vertex hands to the `carry` node.", "carry", 1, 2, 3, 4
    ),
    "uv": _given("SFV", 2, "The texture coordinate."),
    "time": _given("SFV", 1, "Seconds since the game began."),
    "resolution": _given("SFV", 2, "The game's size in pixels."),
    "surface": _given("SF", 4, "The tinted texture colour, unlit."),
    "localUv": _given("S", 2, "0 to 1 across this sprite, tile or letter."),
    "layerUv": _given("S", 2, "0 to 1 across a tile map layer."),
    "vertexColor": _given("FV", 4, "The vertex colour."),
    "uv2": _given("FV", 2, "The second texture coordinate."),
    "worldNormal": _given("F", 3, "The normal, in world space."),
    "worldPos": _given("F", 3, "This point, in world space."),
    "worldTangent": _given("F", 3, "The tangent, in world space."),
    "worldBitangent": _given("F", 3, "The bitangent, in world space."),
    "viewDir": _given("F", 3, "The direction to the camera."),
    "cameraPos": _given("F", 3, "The camera, in world space."),
    "light": _given("F", 3, "The diffuse light here, with shadows."),
    "shine": _given("F", 3, "The specular light here, with shadows."),
    "emissive": _given("F", 3, "The light that the surface gives off."),
    "envUv": _given("F", 2, "Where the reflection is on a sphere map."),
    "cubeUv": _given("F", 2, "Where the reflection is on a sheet of cube faces."),
    "screenPos": _given("F", 2, "This pixel's place on the screen."),
    "carry": _given("F", 4, "What `output.carry` was given, padded with zeros."),
    "occlusion": _given("F", 1, "Ambient occlusion; 1 is fully open."),
    "frontFacing": _given("F", 1, "Whether this is the front of the triangle, as a number."),
    "vertexPosition": _given("V", 3, "The vertex, in model space."),
    "vertexNormal": _given("V", 3, "The normal, in model space."),
    "vertexTangent": _given("V", 3, "The tangent, in model space."),
    "vertexBitangent": _given("V", 3, "The bitangent, in model space."),
    "instanceOrigin": _given("V", 3, "Where the instance stands; zero unless drawn instanced."),
    "instanceData": _given("V", 4, "The instance's four free numbers."),
    "uniform": _node(
        "A knob, which scenes and game code can set.",
        "",
        None,
        name=Param("text", "param", "The knob's name. Nodes with one name are one knob."),
        type=Param("knob type", "f32", "The knob's type."),
        value=Param("knob value", 1, "The knob's default. A single number fills a vector."),
    ),
    "const.float": _node("A constant number.", "", None, value=Param("number", 1, "The number.")),
    "const.vec2": _vector(0, 0),
    "const.vec3": _vector(0, 0, 0),
    "const.vec4": _vector(0, 0, 0, 1),
    "const.color": _node(
        "A constant colour.",
        "",
        None,
        value=Param("colour", [1, 1, 1, 1], "Red, green, blue and alpha, from 0 to 1."),
    ),
    "textureSample": _node(
        "Reads the sprite's sheet or the model's texture.", "uv=uv", late(fixed(4, 2)), scale=_SCALE
    )._replace(stages="SF"),
    "mapSample": _node(
        "Reads one of the material's maps.",
        "uv=uv",
        late(fixed(4, 2)),
        name=Param("text", "noise", "The map's name: a small letter, then letters and digits."),
        scale=_SCALE,
    ),
    "add": _pair("`a + b`.", "a=0 b=0", operator.add),
    "sub": _pair("`a - b`.", "a=0 b=0", operator.sub),
    "mul": _pair("`a * b`.", "a=1 b=1", operator.mul),
    "div": _pair("`a / b`.", "a=1 b=1", operator.truediv),
    "min": _pair("The smaller of the two.", "a=0 b=1", min),
    "max": _pair("The larger of the two.", "a=0 b=1", max),
    "mod": _pair("The remainder of `x / y`, with the sign of `y`.", "x=0 y=1", operator.mod),
    "atan2": _pair("The angle of the point (`x`, `y`).", "y=0 x=1", math.atan2),
    "mix": _pair("`a` where `t` is 0, and `b` where it is 1.", "a=0 b=1 t=0.5", arithmetic.mix),
    "pow": _node("`base` to a power.", "base=1 exp=2", like("base"), componentwise(math.pow)),
    "abs": _each("`a` without its sign.", abs),
    "floor": _each("The whole number at or below `a`.", math.floor),
    "fract": _each("`a - floor(a)`.", lambda a: a % 1),
    "sin": _each("The sine of an angle in radians.", math.sin),
    "cos": _each("The cosine of an angle in radians.", math.cos),
    "sign": _each("-1, 0 or 1, as `a` is negative, zero or positive.", lambda a: (a > 0) - (a < 0)),
    "oneMinus": _each("`1 - a`.", lambda a: 1 - a),
    "saturate": _each("`a`, kept between 0 and 1.", arithmetic.clamp),
    "sqrt": _each("The square root.", math.sqrt, default=1),
    "clamp": _node(
        "`value`, kept between `lo` and `hi`.",
        "value lo=0 hi=1",
        like("value"),
        componentwise(arithmetic.clamp),
    ),
    "step": _node(
        "0 below `edge`, and 1 from there on.",
        "edge=0.5 value",
        like("value"),
        componentwise(operator.le),
    ),
    "smoothstep": _node(
        "Eases from 0 at `edge0` to 1 at `edge1`.",
        "edge0=0 edge1=1 value",
        like("value"),
        componentwise(arithmetic.smoothstep),
    ),
    "normalize": _node("The same direction, with length 1.", "a", vectors(), arithmetic.normalize),
    "length": _node("The length of a vector.", "a", vectors(1), lambda a: (math.hypot(*a),)),
    "distance": _node("How far apart two points are.", "a b", vectors(1), arithmetic.distance),
    "dot": _node("The dot product.", "a b", vectors(1), arithmetic.dot),
    "cross": _node("The cross product.", "a b", fixed(3, 3), arithmetic.cross),
    "reflect": _node(
        "The ray `i`, bounced off the normal `n`.", "i n", vectors(), arithmetic.reflect
    ),
    "vec2": _node("Two numbers as a vector.", "x=0 y=0", fixed(2, 1), arithmetic.joined),
    "vec3": _node("Three numbers as a vector.", "x=0 y=0 z=0", fixed(3, 1), arithmetic.joined),
    "vec4": _node("Four numbers as a vector.", "x=0 y=0 z=0 w=1", fixed(4, 1), arithmetic.joined),
    "combine.rgba": _node(
        "A colour and an alpha.", "rgb a=1", sizes.four_together, arithmetic.joined
    ),
    "swizzle": _node(
        "Picks components of a vector, in any order.",
        "value",
        _FROM_VECTOR,
        arithmetic.joined,
        mask=Param("text", "xy", "1 to 4 letters, all from `xyzw` or all from `rgba`."),
    ),
    "split": _node(
        "Each component of a vector.", "value", _FROM_VECTOR, arithmetic.joined
    )._replace(outputs=("x", "y", "z", "w")),
    "polar": _node(
        "The distance and the turn around `center`.", "uv=uv center=0.5,0.5", sizes.polar
    ),
    "simplexNoise": _node("Smooth noise at a vec2 or vec3.", "pos", _NOISE),
    "cellularNoise": _node("Cell-like noise at a vec2 or vec3.", "pos", _NOISE),
    "fbm": _node(
        "Layers of noise at a vec2 or vec3.",
        "pos",
        _NOISE,
        octaves=Param("number", 4, "How many layers: a whole number from 1 to 8."),
    ),
    "fresnel": _node("Grows towards a model's outline.", "power=3", fixed(1, 1))._replace(
        stages="F"
    ),
    "celShade": _node("Cuts `value` into flat bands.", "value steps=3", join),
}
