"""WGSL's built-in functions and types, as far as a fragment or vertex hook can use them."""

from __future__ import annotations

from typing import NamedTuple


class Builtin(NamedTuple):
    """`T` is a number or a vector of numbers, and `V` a vector of `f32`."""

    name: str
    parameters: tuple[str, ...]
    result: str
    doc: str

    @property
    def signature(self) -> str:
        return f"fn {self.name}({', '.join(self.parameters)}) -> {self.result}"


_TEXTURE = "t: texture_2d<f32>, s: sampler, uv: vec2f"
_DEPTH = "t: texture_depth_2d, s: sampler_comparison, uv: vec2f, depth: f32"
_UNIFORM = "Colour stage only, and not in a branch that depends on the pixel."
_PACKED = {
    **dict.fromkeys(("4x8snorm", "4x8unorm"), "vec4f"),
    **dict.fromkeys(("2x16snorm", "2x16unorm", "2x16float"), "vec2f"),
    "4xI8": "vec4i",
    "4xU8": "vec4u",
}
# Names, parameters, result, meaning.
_ROWS = [
    ("abs", "x: T", "T", "`x` without its sign."),
    ("sign", "x: T", "T", "-1, 0 or 1, as `x` is negative, zero or positive."),
    ("floor", "x: T", "T", "The whole number at or below `x`."),
    ("ceil", "x: T", "T", "The whole number at or above `x`."),
    ("round", "x: T", "T", "The nearest whole number; a half goes to the even one."),
    ("trunc", "x: T", "T", "`x` without its fraction."),
    ("fract", "x: T", "T", "`x - floor(x)`."),
    ("min", "a: T, b: T", "T", "The smaller of the two."),
    ("max", "a: T, b: T", "T", "The larger of the two."),
    ("clamp", "x: T, low: T, high: T", "T", "`x`, kept between `low` and `high`."),
    ("saturate", "x: T", "T", "`x`, kept between 0 and 1."),
    ("mix", "a: T, b: T, t: T", "T", "`a` where `t` is 0 and `b` where it is 1. `t` may be `f32`."),
    ("step", "edge: T, x: T", "T", "0 below `edge`, and 1 from there on."),
    ("smoothstep", "edge0: T, edge1: T, x: T", "T", "Eases from 0 at `edge0` to 1 at `edge1`."),
    ("select", "ifFalse: T, ifTrue: T, test: bool", "T", "One of two values; false comes first."),
    ("pow", "base: T, exponent: T", "T", "`base` to the power of `exponent`."),
    ("sqrt", "x: T", "T", "The square root."),
    ("inverseSqrt", "x: T", "T", "`1 / sqrt(x)`."),
    ("exp", "x: T", "T", "e to the power of `x`."),
    ("exp2", "x: T", "T", "2 to the power of `x`."),
    ("log", "x: T", "T", "The natural logarithm."),
    ("log2", "x: T", "T", "The logarithm to base 2."),
    ("fma", "a: T, b: T, c: T", "T", "`a * b + c`."),
    ("ldexp", "x: T, exponent: i32", "T", "`x` times 2 to the power of `exponent`."),
    ("frexp", "x: T", "{fract, exp}", "`x` as a fraction and a power of 2."),
    ("modf", "x: T", "{fract, whole}", "The fraction and the whole part of `x`."),
    ("quantizeToF16", "x: T", "T", "`x` rounded to half precision."),
    ("sin cos tan", "angle: T", "T", "The angle is in radians."),
    ("asin acos atan", "x: T", "T", "The angle, in radians, with this sine, cosine or tangent."),
    ("atan2", "y: T, x: T", "T", "The angle of the point (`x`, `y`), from -π to π."),
    ("sinh cosh tanh", "x: T", "T", "A hyperbolic function."),
    ("asinh acosh atanh", "x: T", "T", "An inverse hyperbolic function."),
    ("radians", "degrees: T", "T", "Degrees as radians."),
    ("degrees", "radians: T", "T", "Radians as degrees."),
    ("length", "v: T", "f32", "The length of a vector."),
    ("distance", "a: T, b: T", "f32", "The distance between two points."),
    ("dot", "a: V, b: V", "f32", "The dot product."),
    ("cross", "a: vec3f, b: vec3f", "vec3f", "The cross product, at right angles to both."),
    ("normalize", "v: V", "V", "The same direction, with length 1."),
    ("reflect", "ray: V, normal: V", "V", "`ray`, bounced off a surface."),
    ("refract", "ray: V, normal: V, ratio: f32", "V", "`ray`, bent by a surface."),
    ("faceForward", "v: V, ray: V, normal: V", "V", "`v` if `ray` faces `normal`, or else `-v`."),
    ("determinant", "m: matNxN", "f32", "The determinant of a square matrix."),
    ("transpose", "m: matCxR", "matRxC", "The matrix with rows and columns swapped."),
    ("all", "tests: vecN<bool>", "bool", "Whether every component is true."),
    ("any", "tests: vecN<bool>", "bool", "Whether some component is true."),
    ("dpdx dpdxCoarse dpdxFine", "x: T", "T", f"The change to the next pixel across. {_UNIFORM}"),
    ("dpdy dpdyCoarse dpdyFine", "x: T", "T", f"The change to the next pixel down. {_UNIFORM}"),
    ("fwidth fwidthCoarse fwidthFine", "x: T", "T", f"`abs(dpdx(x)) + abs(dpdy(x))`. {_UNIFORM}"),
    ("bitcast", "x: S", "T", "The same bits as another type, written `bitcast<T>(x)`."),
    ("countOneBits", "x: T", "T", "How many bits are set."),
    ("countLeadingZeros countTrailingZeros", "x: T", "T", "How many bits at that end are clear."),
    ("firstLeadingBit firstTrailingBit", "x: T", "T", "The place of the first bit from that end."),
    ("reverseBits", "x: T", "T", "The bits in reverse order."),
    ("extractBits", "x: T, offset: u32, count: u32", "T", "A run of bits from `x`."),
    ("insertBits", "x: T, bits: T, offset: u32, count: u32", "T", "`x` with some bits replaced."),
    ("dot4U8Packed", "a: u32, b: u32", "u32", "The dot product of four packed bytes."),
    ("dot4I8Packed", "a: u32, b: u32", "i32", "The dot product of four packed signed bytes."),
    *(
        (f"pack{form}", f"v: {v}", "u32", "Packs a vector in 32 bits.")
        for form, v in _PACKED.items()
    ),
    *((f"unpack{form}", "bits: u32", v, "Unpacks a vector.") for form, v in _PACKED.items()),
    ("textureDimensions", "t: texture_2d<f32>", "vec2u", "A texture's size in texels."),
    ("textureNumLevels", "t: texture_2d<f32>", "u32", "How many mip levels a texture has."),
    ("textureLoad", "t: texture_2d<f32>, texel: vec2i, level: i32", "vec4f", "One exact texel."),
    ("textureSample", _TEXTURE, "vec4f", f"A filtered colour. {_UNIFORM}"),
    ("textureSampleBias", f"{_TEXTURE}, bias: f32", "vec4f", f"Shifts the mip level. {_UNIFORM}"),
    ("textureSampleLevel", f"{_TEXTURE}, level: f32", "vec4f", "A colour from one mip level."),
    ("textureSampleGrad", f"{_TEXTURE}, dx: vec2f, dy: vec2f", "vec4f", "Filters by given slopes."),
    ("textureSampleCompare", _DEPTH, "f32", f"A filtered depth test. {_UNIFORM}"),
    ("textureSampleCompareLevel", _DEPTH, "f32", "A filtered depth test on the first mip level."),
    ("textureGather", f"channel: i32, {_TEXTURE}", "vec4f", "One channel of four nearby texels."),
]
FUNCTIONS = {
    name: Builtin(name, tuple(parameters.split(", ")), result, doc)
    for names, parameters, result, doc in _ROWS
    for name in names.split()
}

_SIZES = (2, 3, 4)
_COMPONENTS = {"f": "f32", "i": "i32", "u": "u32"}
TYPES = {
    "f32": "A number with a fraction.",
    "i32": "A whole number.",
    "u32": "A whole number that is never negative.",
    "bool": "`true` or `false`.",
    **{
        f"vec{size}{letter}": f"{size} numbers; short for `vec{size}<{component}>`."
        for letter, component in _COMPONENTS.items()
        for size in _SIZES
    },
    **{f"vec{size}": f"{size} values of one type, as in `vec{size}<f32>`." for size in _SIZES},
    **{
        f"mat{columns}x{rows}{letter}": f"A matrix of {columns} columns and {rows} rows."
        for letter in ("f", "")
        for columns in _SIZES
        for rows in _SIZES
    },
    "array": "A fixed number of values, as in `array<f32, 4>`.",
}

# What people who come from GLSL or HLSL write, and WGSL's word for it.
FOREIGN = {
    "float": "f32",
    "int": "i32",
    "uint": "u32",
    "lerp": "mix",
    "frac": "fract",
    "dFdx": "dpdx",
    "dFdy": "dpdy",
    "ddx": "dpdx",
    "ddy": "dpdy",
    "inversesqrt": "inverseSqrt",
    "rsqrt": "inverseSqrt",
    **{f"float{size}": f"vec{size}f" for size in _SIZES},
    **{f"ivec{size}": f"vec{size}i" for size in _SIZES},
    **{f"uvec{size}": f"vec{size}u" for size in _SIZES},
    **{f"mat{size}": f"mat{size}x{size}f" for size in _SIZES},
}
