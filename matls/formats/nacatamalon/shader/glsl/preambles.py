"""What each stage's GLSL can see. Where it is as in WGSL, it is made from that declaration."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from functools import cache

from matls.formats.nacatamalon.knobs import MOST_MAPS
from matls.formats.nacatamalon.shader.declarations import Declaration
from matls.formats.nacatamalon.shader.preambles import PREAMBLES, map_readers
from matls.syntax.glsl.webgl import stub

_TYPES = {"f32": "float", "u32": "int", "mat4x4f": "mat4", "texture_2d<f32>": "sampler2D"}
# These structs are uniform blocks, by the name of their variable.
_BLOCKS = ("Uniforms", "Lights")
_ONLY_WGSL = r"mu|.*Sampler\d?|mapTexture\d|MAX_VIEWS|spriteAcross|Instance|VertexOut"
_BOTH_STAGES = "uniforms LightItem lights viewDirOf skyward ambientAt shadowCoordOf meshLight"
_MODEL_STAGES = {
    "vertex": "VertContext carry surfaceNormal snapToGrid snapToPixels affineUvOf affineUv fogAt",
    "effect": "FragContext sampleTexture sampleTextureScaled envUv envCubeUv meshTexture"
    " meshEmissive meshOcclusion meshUvDx meshUvDy occlusionAt shadowFactor litWithShadow"
    " ambientFacing roundReflectionUv cubeReflectionUv",
}
_VARYINGS = {
    "vec3": "vUv vLight vShine vWorldPos vViewDir vCasterLight vCasterShine",
    "vec4": "vNormal vColor vScreen vTangent vCarry",
    "float": "vFog",
}
_OUTPUT = "out vec4 fragColor;"


def _typed(type: str, name: str) -> str:
    if array := re.fullmatch(r"array<(\w+),(\d+)>", type):
        return f"{array[1]} {name}[{array[2]}]"
    return f"{_type(type)} {name}"


def _type(wgsl: str) -> str:
    return wgsl[:4] if wgsl.startswith("vec") else _TYPES.get(wgsl, wgsl)


def _members(parts: Mapping[str, str]) -> str:
    return "{ " + "".join(f"{_typed(type, name)}; " for name, type in parts.items()) + "}"


def _block(type: str, parts: Mapping[str, str], name: str) -> str:
    return f"layout(std140) uniform {type} {_members(parts)} {name};"


def _translated(each: Declaration, table: Mapping[str, Declaration]) -> str:
    if each.sort == "fn":
        return stub(_type(each.type), each.name, list(map(_type, each.parts.values())))
    if each.sort == "struct":
        return f"struct {each.name} {_members(each.parts)};"
    if each.sort == "const":
        return each.signature.replace("const", "const float") + ";"
    if each.type in _BLOCKS:
        return _block(each.type, table[each.type].parts, each.name)
    return "uniform " * each.is_bound + _typed(each.type, each.name) + ";"


def _variables(qualifier: str, by_type: Mapping[str, str]) -> dict[str, str]:
    return {
        name: f"{qualifier} {type} {name};"
        for type, names in by_type.items()
        for name in names.split()
    }


def _own(family: str, hook: str) -> dict[str, str]:
    """What GLSL has instead of WGSL's, or beyond it."""
    if family == "post":
        inputs = _variables("in", {"vec2": "vUv"})
        return {**inputs, **_variables("uniform", {"sampler2D": "smoothTexture"})}
    if family == "sprite2d":
        inputs = {"vec4": "vTint vWindow", "vec2": "vUv vAcross vWorldPixel", "float": "vRepeat"}
        return {
            **_variables("in", inputs),
            **_variables("flat in", {"int": "vLightView"}),
            "insideWindow": stub("vec2", "insideWindow", ["vec2", "vec4"]),
        }
    both = {"sampleLight": stub("void", "sampleLight", ["int", *["vec3"] * 3, *["out vec3"] * 2])}
    if hook == "vertex":
        inputs = {"vec3": "aPosition aNormal", "vec2": "aUv aUv2", "vec4": "aColor aTangent"}
        return {**both, **_variables("out", _VARYINGS), **_variables("in", inputs)}
    return {
        **both,
        **_variables("in", _VARYINGS),
        **_variables("uniform", {"highp sampler2DShadow": "shadowMap"}),
        "litBy": stub("void", "litBy", [*["vec3"] * 3, *["out vec3"] * 4]),
    }


@cache
def fixed_names(family: str, hook: str) -> dict[str, str]:
    """The GLSL for each name that every shader of the family has in the stage of that hook."""
    table = PREAMBLES[family].declarations
    if family == "mesh3d":
        names = f"{_BOTH_STAGES} {_MODEL_STAGES[hook]}".split()
    else:
        names = [each for each in table if not (re.fullmatch(_ONLY_WGSL, each) or each in _BLOCKS)]
    names.sort(key=lambda name: table[name].sort != "struct")
    output = {} if family == "mesh3d" else {"fragColor": _OUTPUT}
    return {name: _translated(table[name], table) for name in names} | _own(family, hook) | output


def before(family: str, hook: str, members: Mapping[str, str], maps: Collection[str]) -> str:
    """All that stands above the user's code, but for the version line."""
    lines = ["precision highp float;", "precision highp int;" * (family == "post")]
    lines += [*fixed_names(family, hook).values(), _block("MaterialUniforms", members, "mu")]
    if family == "sprite2d":
        lines += (f"uniform sampler2D flatMap{slot};" for slot in range(len(maps)))
    elif family == "mesh3d" and (maps or hook == "effect"):
        lines += (f"uniform sampler2D meshMap{slot};" for slot in range(MOST_MAPS))
    lines += (_translated(each, {}) for name in maps for each in map_readers(family, name))
    return "\n".join(lines)


def after(family: str, hook: str) -> str:
    """All that stands below it, which calls the hook as the engine does."""
    if hook == "vertex":
        return "void main() { VertContext c; vec3 r = vertex(aPosition, c); }"
    if family != "mesh3d":
        return "void main() { fragColor = effect(vec4(0), vUv); }"
    main = "void main() { FragContext c; fragColor = effect(vColor, c); }"
    return f"{_OUTPUT} {stub('vec2', 'screenOf', ['vec3'])} {main}"
