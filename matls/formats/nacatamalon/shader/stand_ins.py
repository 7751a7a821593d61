"""Working WGSL in place of the engine's own, for a preview.

A shader may redefine any built-in function that its family's preamble does not call, so this code
calls no others.
"""

from typing import Literal, NamedTuple

from matls.core.programs import MOST_TURNS, Resource


class StandIn(NamedTuple):
    """`entries` declares `vs` and `matls_shade`. `bodies` are those of the engine's functions.

    `map_body` reads the map in slot `#`. A function with no body here gives zero.
    """

    stage: Literal["sprite", "frame", "ball"]
    entries: str
    bodies: dict[str, str]
    map_body: str = ""


# The checks have judged uniformity already, and on the engine's own declarations.
SHARED = f"""diagnostic(off, derivative_uniformity);
var<private> matls_turns: u32;
fn matls_is_spent() -> bool {{ matls_turns++; return matls_turns > {MOST_TURNS}u; }}
fn matls_report() {{ if matls_turns > {MOST_TURNS}u {{ matls_overrun = 1u; }} }}
@fragment fn fs(in: matls_Pixel, @builtin(front_facing) isFront: bool) -> @location(0) vec4f {{
    // Once one pixel has run out, the others need not.
    if matls_overrun != 0u {{ return vec4f(); }}
    let color = matls_shade(in, isFront);
    matls_report();
    return color;
}}
"""
# By name, where the type does not decide. Any other texture is white, and sampler repeats.
RESOURCES: dict[str, Resource] = {
    **dict.fromkeys(["spriteTexture", "meshTexture", "sceneTexture", "inputTexture"], "picture"),
    **dict.fromkeys(["spriteSampler", "sceneSampler", "smoothSampler", "dataSampler"], "clamping"),
    "dataTexture": "map",
    "shadowMap": "depth",
    "shadowSampler": "comparing",
}

_SQUARE = """
struct matls_Pixel { @builtin(position) place: vec4f, @location(0) uv: vec2f }
@vertex fn vs(@location(0) position: vec3f, @location(1) uv: vec2f) -> matls_Pixel {
    return matls_Pixel(vec4f(position, 1), uv);
}
"""
_SPRITE = """
fn matls_shade(in: matls_Pixel, isFront: bool) -> vec4f {
    spriteAcross = in.uv;
    u.resolution = mu.resolution;
    return effect(sampleTexture(in.uv), in.uv);
}
"""
_POST = """
fn matls_shade(in: matls_Pixel, isFront: bool) -> vec4f {
    return vec4f(effect(sampleTexture(in.uv), in.uv).rgb, 1);
}
"""
_BALL = f"""
const matls_EYE = vec3f(0, 0, 4);
const matls_SUN = vec3f(-0.48, 0.6, 0.64);
const matls_AMBIENT = vec3f(0.22);
struct matls_Pixel {{
    @builtin(position) place: vec4f,
    @location(0) uv: vec2f,
    @location(1) worldPos: vec3f,
    @location(2) normal: vec3f,
    @location(3) tangent: vec3f,
    @location(4) carry: vec4f,
    @location(5) @interpolate(flat) turns: u32,
}}
fn matls_set_uniforms() {{
    let same = mat4x4f(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
    let mvp = mat4x4f(3, 0, 0, 0, 0, 3, 0, 0, 0, 0, -1, -1, 0, 0, matls_EYE.z - 0.1, matls_EYE.z);
    uniforms = Uniforms(mvp, same, same, vec4f(1), vec4f(), vec4f(matls_EYE, 1), vec4f(0.3));
}}
@vertex fn vs(@location(0) position: vec3f, @location(1) uv: vec2f) -> matls_Pixel {{
    matls_set_uniforms();
    let tangent = normalize(vec3f(position.z, 0, -position.x));
    let bitangent = cross(position, tangent);
    let ctx = VertContext(position, uv, vec4f(1), tangent, bitangent, uv, vec4f(), vec3f());
    let moved = vertex(position, ctx);
    let carried = carry;
    var normal = surfaceNormal;
    if dot(normal, normal) == 0 {{
        let along = vertex(position + tangent * 0.01, ctx) - moved;
        let measured = cross(along, vertex(position + bitangent * 0.01, ctx) - moved);
        normal = select(position, measured, dot(measured, measured) > 0);
    }}
    // A vertex that ran out stays in view, so that a pixel reports it.
    let isSpent = matls_turns > {MOST_TURNS}u;
    let place = uniforms.mvp * vec4f(select(moved, position, isSpent), 1);
    let turns = select(0u, matls_turns, isSpent);
    return matls_Pixel(place, uv, moved, normalize(normal), tangent, carried, turns);
}}
fn matls_shade(in: matls_Pixel, isFront: bool) -> vec4f {{
    matls_set_uniforms();
    matls_turns = in.turns;
    let normal = normalize(in.normal);
    let tangent = normalize(in.tangent);
    let viewDir = viewDirOf(in.worldPos);
    let light = max(vec3f(dot(normal, matls_SUN)), matls_AMBIENT);
    let halfway = normalize(matls_SUN + viewDir);
    let shine = uniforms.specular.rgb * pow(max(dot(normal, halfway), 0), 32);
    return effect(sampleTexture(in.uv), FragContext(
        in.uv, normal, in.worldPos, light, shine, vec3f(), viewDir, matls_EYE, vec4f(1),
        in.place.xy, tangent, cross(normal, tangent), in.uv, isFront, in.carry, 1,
    ));
}}
"""


def _level(texture: str, sampler: str) -> str:
    return f"return textureSampleLevel({texture}, {sampler}, uv, 0);"


def _grad(texture: str, sampler: str) -> str:
    return f"return textureSampleGrad({texture}, {sampler}, uv, vec2f(), vec2f());"


STAND_INS = {
    "sprite2d": StandIn(
        "sprite",
        _SQUARE + _SPRITE,
        {
            "sampleTexture": _level("spriteTexture", "spriteSampler"),
            "sampleTextureScaled": "return sampleTexture(uv);",
            "localUv": "return spriteAcross;",
            "layerUv": "return spriteAcross;",
            "illuminate2d": "return color;",
            "offTheSeam": "return read;",
            "insideWindow": "return uv;",
        },
        _level("mapTexture#", "mapSampler#"),
    ),
    "post": StandIn(
        "frame",
        _SQUARE + _POST,
        {
            "sampleTexture": _level("sceneTexture", "sceneSampler"),
            "sampleTextureSmooth": _level("sceneTexture", "smoothSampler"),
            "sampleInput": _level("inputTexture", "sceneSampler"),
            "sampleHistory": _level("historyTexture", "sceneSampler"),
            "sampleMask": _level("dataTexture", "smoothSampler"),
            "paletteSize": "return 4u;",
            "paletteColor": "return vec3f(f32(min(index, 3u)) / 3);",
            "lutSize": "return 16u;",
            "lutColor": "return rgb;",
            "lutTexel": "return vec3f(x, y, slice) / (size - 1);",
        },
    ),
    "mesh3d": StandIn(
        "ball",
        _BALL,
        {
            "sampleTexture": _grad("meshTexture", "meshSampler"),
            "sampleTextureScaled": "return sampleTexture(uv);",
            "envUv": "let ray = reflect(-ctx.viewDir, ctx.normal);"
            " return vec2f(ray.x, -ray.y) / (2 * length(ray + vec3f(0, 0, 1))) + 0.5;",
            "envCubeUv": "return cubeReflectionUv(reflect(-ctx.viewDir, ctx.normal));",
            "cubeReflectionUv": """
                let size = abs(ray);
                let axis = select(select(2, 1, size.y >= size.z), 0, size.x >= max(size.y, size.z));
                let across = array(ray.zy, ray.xz, ray.xy)[axis] * vec2f(0.5, -0.5) / size[axis];
                return (across + 0.5 + vec2f(f32(axis), step(ray[axis], 0))) / vec2f(3, 2);""",
            "viewDirOf": "return normalize(matls_EYE - worldPos);",
            "skyward": "return normal.y * 0.5 + 0.5;",
            "ambientAt": "return matls_AMBIENT;",
            "occlusionAt": "return 1;",
            "shadowFactor": "return 1;",
            "litWithShadow": "return light;",
            "snapToGrid": "return clip;",
            "snapToPixels": "return clip;",
        },
        _grad("mapTexture#", "mapSampler#"),
    ),
}
