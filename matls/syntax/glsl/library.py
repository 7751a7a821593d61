"""The built-in functions of GLSL ES 3.00, with their signatures."""

from __future__ import annotations

from collections.abc import Iterator

# A result and the parameters. In one signature F, I, U and B are floats, signed and unsigned
# integers and booleans of one size; V, J, W and C are the same, but never single; M is a matrix.
_SIGNATURES = {
    "radians degrees sin cos tan asin acos sinh cosh tanh asinh acosh atanh exp log exp2 log2 sqrt"
    " inversesqrt floor trunc round roundEven ceil fract normalize dFdx dFdy fwidth": "F F",
    "atan": "F F, F F F",
    "pow reflect": "F F F",
    "abs sign": "F F, I I",
    "mod": "F F F, V V float",
    "modf": "F F out:F",
    "min max": "F F F, V V float, I I I, J J int, U U U, W W uint",
    "clamp": "F F F F, V V float float, I I I I, J J int int, U U U U, W W uint uint",
    "mix": "F F F F, V V V float, F F F B",
    "step": "F F F, V float V",
    "smoothstep": "F F F F, V float float V",
    "isnan isinf": "B F",
    "floatBitsToInt": "I F",
    "floatBitsToUint": "U F",
    "intBitsToFloat": "F I",
    "uintBitsToFloat": "F U",
    "packSnorm2x16 packUnorm2x16 packHalf2x16": "uint vec2",
    "unpackSnorm2x16 unpackUnorm2x16 unpackHalf2x16": "vec2 uint",
    "length": "float F",
    "distance dot": "float F F",
    "cross": "vec3 vec3 vec3",
    "faceforward": "F F F F",
    "refract": "F F F float",
    "matrixCompMult": "M M M",
    "outerProduct": "M V V",
    "transpose inverse": "M M",
    "determinant": "float M",
    "lessThan lessThanEqual greaterThan greaterThanEqual": "C V V, C J J, C W W",
    "equal notEqual": "C V V, C J J, C W W, C C C",
    "any all": "bool C",
    "not": "C C",
    "texture": "vec4 sampler2D vec2, vec4 sampler2D vec2 float, float highp:sampler2DShadow vec3",
    "textureProj": "vec4 sampler2D vec3, vec4 sampler2D vec4",
    "textureLod": "vec4 sampler2D vec2 float",
    "textureGrad": "vec4 sampler2D vec2 vec2 vec2",
    "textureSize": "ivec2 sampler2D int",
    "texelFetch": "vec4 sampler2D ivec2 int",
}
FUNCTIONS = {name: forms for names, forms in _SIGNATURES.items() for name in names.split()}
FRAGMENT_ONLY = ("dFdx", "dFdy", "fwidth")

_SINGLE = {"F": "float", "I": "int", "U": "uint", "B": "bool"}
_SIZED = dict(zip("FIUBVJWCM", ["vec", "ivec", "uvec", "bvec"] * 2 + ["mat"], strict=True))


def signatures(name: str) -> Iterator[list[str]]:
    """Each as the result's type, and then the parameters'."""
    for form in FUNCTIONS[name].split(", "):
        parts = [part.split(":") for part in form.split()]
        generic = {part[-1] for part in parts} & _SIZED.keys()
        for size in range(1 if generic <= _SINGLE.keys() else 2, 5 if generic else 2):
            types = _SINGLE if size == 1 else {key: f"{each}{size}" for key, each in _SIZED.items()}
            yield [" ".join(types.get(word, word) for word in part) for part in parts]
