"""What each family's code can see. The compiler's stubs, completion and hover all read this."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from matls.formats.nacatamalon.knobs import MOST_MAPS
from matls.formats.nacatamalon.shader.declarations import (
    Declaration,
    constant,
    function,
    opaque,
    struct,
    variable,
)


class Hook(NamedTuple):
    """`entry` calls it as the engine does. `identity` is the result that changes nothing."""

    signature: str
    glsl: str
    doc: str
    entry: str
    identity: str


class Variant(NamedTuple):
    """Another preamble that the same file may be compiled behind."""

    where: str
    takes: str
    lacks: str = ""


class Preamble(NamedTuple):
    """`calls` are the built-in functions that the engine's own code uses."""

    hooks: dict[str, Hook]
    declarations: dict[str, Declaration]
    calls: str
    variants: tuple[Variant, ...] = ()


def _table(*declarations: Declaration) -> dict[str, Declaration]:
    mu = variable("mu", "MaterialUniforms", "uniform", "The engine's values, and the file's knobs.")
    return {each.name: each for each in (mu, *declarations)}


def _textures(names: str, samplers: str) -> Iterable[Declaration]:
    yield from (variable(name, "texture_2d<f32>") for name in names.split())
    yield from (variable(name, "sampler") for name in samplers.split())


def _flat_effect(doc: str) -> Hook:
    return Hook(
        "fn effect(color: vec4f, uv: vec2f) -> vec4f",
        "vec4 effect(vec4 color, vec2 uv)",
        doc,
        "@fragment fn fs(@location(0) v: vec4f) -> @location(0) vec4f"
        " { let r: vec4f = effect(v, v.xy); return r; }",
        "color",
    )


_SCALE = (
    "`scale` is how much faster `uv` runs than the model's own, which picks the mip level; 0 reads"
    " the full size. It has no effect on sprites."
)
# On models the samplers read slopes that differ from pixel to pixel.
_SLOPES = "meshUvDx.x"
_MAP_SLOTS = tuple(
    each
    for slot in range(MOST_MAPS)
    for each in _textures(f"mapTexture{slot}", f"mapSampler{slot}")
)


def map_readers(family: str, name: str) -> list[Declaration]:
    doc = f"Reads the material's map `{name}`; white if it has none."
    reads = _SLOPES if family == "mesh3d" else ""
    return [
        function(f"sampleMap_{name}(uv: vec2f) -> vec4f", doc, reads),
        function(
            f"sampleMapScaled_{name}(uv: vec2f, scale: vec2f) -> vec4f", f"{doc} {_SCALE}", reads
        ),
    ]


def _own_texture(what: str, reads: str = "") -> list[Declaration]:
    doc = f"Reads {what}, untinted."
    return [
        function("sampleTexture(uv: vec2f) -> vec4f", doc, reads),
        function("sampleTextureScaled(uv: vec2f, scale: vec2f) -> vec4f", f"{doc} {_SCALE}", reads),
    ]


_SPRITE = Preamble(
    {"effect": _flat_effect("Gives each pixel's colour. `color` is the sprite's tinted texel.")},
    _table(
        *_own_texture("the sprite's sheet"),
        function(
            "localUv() -> vec2f",
            "0 to 1 across this sprite, tile or letter, whatever frame it shows.",
            "spriteAcross.x",
        ),
        function(
            "layerUv() -> vec2f",
            "0 to 1 across a tile map layer. On a sprite it equals `localUv()`.",
            "spriteAcross.x",
        ),
        *_MAP_SLOTS,
        *_textures("spriteTexture", "spriteSampler"),
        variable("u", "Uniforms", "uniform"),
        variable("spriteAcross", "vec2f", "private"),
        constant("MAX_VIEWS", "16u"),
        constant("SEAM", "4e-6"),
        struct("View", "position: vec2f, rotation: f32, zoom: f32"),
        struct("Lamp2d", "place: vec4f, color: vec4f"),
        struct("Lighting2d", "ambient: vec4f, lamps: array<Lamp2d,8>"),
        struct(
            "Uniforms",
            "resolution: vec2f, padding: vec2f, views: array<View,16>,"
            " lighting2d: array<Lighting2d,16>",
        ),
        opaque("Instance"),
        opaque("VertexOut"),
        function("illuminate2d(color: vec4f, pixel: vec2f, view: u32) -> vec4f"),
        function("offTheSeam(read: vec2f, texels: vec2f) -> vec2f"),
        function("insideWindow(uv: vec2f, window: vec4f, repeat: f32) -> vec2f"),
    ),
    "abs any clamp cos floor length max min pow select sin textureDimensions textureSampleLevel",
    (
        Variant(
            "on a tile map layer",
            "Layer layer tilesSampler tilesTexture tileUv tileAcross layerAcross acrossTile",
            "spriteSampler spriteTexture spriteAcross SEAM offTheSeam insideWindow Instance",
        ),
        Variant("on text in a vector font", "DISTANCE_FIELD_RANGE distanceFieldCoverage"),
    ),
)

_POST = Preamble(
    {"effect": _flat_effect("Gives each pixel's colour. `color` is the finished frame there.")},
    _table(
        function("sampleTexture(uv: vec2f) -> vec4f", "Reads the frame."),
        function("sampleTextureSmooth(uv: vec2f) -> vec4f", "Reads the frame, filtered."),
        function(
            "sampleInput(uv: vec2f) -> vec4f",
            "Reads the frame as this effect got it, before any of its passes.",
        ),
        function(
            "sampleHistory(uv: vec2f) -> vec4f",
            "Reads this effect's previous output; white unless the game keeps it.",
        ),
        function("sampleMask(uv: vec2f) -> vec4f", "Reads a transition's mask; white without one."),
        function("paletteSize() -> u32", "How many colours the attached palette has."),
        function("paletteColor(index: u32) -> vec3f", "One colour of the attached palette."),
        function("lutSize() -> u32", "The side of the attached colour table."),
        function("lutColor(rgb: vec3f) -> vec3f", "Grades a colour through the attached table."),
        opaque("VertexOut"),
        function("lutTexel(x: f32, y: f32, slice: f32, size: f32) -> vec3f"),
        *_textures(
            "sceneTexture dataTexture inputTexture historyTexture",
            "sceneSampler dataSampler smoothSampler",
        ),
    ),
    "clamp floor min mix textureDimensions textureLoad textureSampleLevel",
)

_VERTEX_CONTEXT = {
    "normal: vec3f": "The normal, in model space.",
    "uv: vec2f": "The texture coordinate.",
    "color: vec4f": "The vertex colour.",
    "tangent: vec3f": "The tangent, in model space.",
    "bitangent: vec3f": "The bitangent, in model space.",
    "uv2: vec2f": "The second texture coordinate.",
    "instance: vec4f": "Four free numbers for each instance; zero unless drawn instanced.",
    "origin: vec3f": "Where the instance stands; zero unless drawn instanced.",
}
_FRAGMENT_CONTEXT = {
    "uv: vec2f": "The texture coordinate.",
    "normal: vec3f": "The normal, in world space.",
    "worldPos: vec3f": "This point, in world space.",
    "light: vec3f": "The diffuse light here, with shadows.",
    "shine: vec3f": "The specular light here, with shadows.",
    "emissive: vec3f": "The light that the surface gives off.",
    "viewDir: vec3f": "The direction to the camera.",
    "cameraPos: vec3f": "The camera, in world space.",
    "color: vec4f": "The vertex colour.",
    "screen: vec2f": "This pixel, in game pixels from the top left.",
    "tangent: vec3f": "The tangent, in world space.",
    "bitangent: vec3f": "The bitangent, in world space.",
    "uv2: vec2f": "The second texture coordinate.",
    "frontFacing: bool": "Whether this is the front of the triangle.",
    "carry: vec4f": "What `vertex` wrote to `carry`, blended across the triangle.",
    "occlusion: f32": "Ambient occlusion; 1 is fully open.",
}
_LIGHTING = [
    function("viewDirOf(worldPos: vec3f) -> vec3f"),
    function("skyward(normal: vec3f) -> f32"),
    function("ambientAt(sky: f32) -> vec3f"),
    function("ambientFacing(normal: vec3f, ambient: vec4f, ground: vec4f) -> vec3f"),
    function("fogAt(worldPos: vec3f) -> f32"),
    function(
        "sampleLight(index: u32, worldPos: vec3f, normal: vec3f, viewDir: vec3f) -> LightSample"
    ),
    function("meshLight(k: u32) -> u32"),
    function("litBy(worldPos: vec3f, normal: vec3f, viewDir: vec3f) -> LitSurface"),
    function("shadowCoordOf(worldPos: vec3f) -> vec4f"),
    function("shadowFactor(coord: vec4f) -> f32"),
    function("litWithShadow(light: vec3f, casterLight: vec3f, coord: vec4f) -> vec3f"),
]
_MESH_TEXTURES = [
    *_own_texture("the model's texture", _SLOPES),
    *_textures("meshTexture meshEmissive meshOcclusion", "meshSampler occlusionSampler"),
    variable("shadowMap", "texture_depth_2d"),
    variable("shadowSampler", "sampler_comparison"),
    function(
        "occlusionAt(uv: vec2f) -> f32",
        reads="textureSample(meshOcclusion, occlusionSampler, uv).x",
    ),
]
COLOUR_STAGE_ONLY = {"shadowFactor", "litWithShadow", *(each.name for each in _MESH_TEXTURES)}
NORMAL_MAPPING = Variant("with the normal mapping that this file turns on", "bentBy")

_MESH = Preamble(
    {
        "effect": Hook(
            "fn effect(surface: vec4f, ctx: FragContext) -> vec4f",
            "vec4 effect(vec4 surface, FragContext ctx)",
            "Gives each pixel's colour. `surface` is the texture, tinted and unlit.",
            "@fragment fn fs(@location(0) v: vec4f) -> @location(0) vec4f"
            " { var c: FragContext; c.uv = v.xy; let r: vec4f = effect(v, c); return r; }",
            "vec4f(surface.rgb * ctx.light + ctx.shine + ctx.emissive, surface.a)",
        ),
        "vertex": Hook(
            "fn vertex(pos: vec3f, ctx: VertContext) -> vec3f",
            "vec3 vertex(vec3 pos, VertContext ctx)",
            "Moves each vertex. `pos` and the result are in model space.",
            "@vertex fn vs(@location(0) v: vec3f) -> @builtin(position) vec4f"
            " { var c: VertContext; c.uv = v.xy; let r: vec3f = vertex(v, c); return r.xyzz; }",
            "pos",
        ),
    },
    _table(
        *_MESH_TEXTURES,
        struct("VertContext", _VERTEX_CONTEXT, "What the `vertex` hook knows of its vertex."),
        struct("FragContext", _FRAGMENT_CONTEXT, "What the `effect` hook knows of its pixel."),
        variable("carry", "vec4f", "private", "Write it in `vertex`; `effect` reads `ctx.carry`."),
        variable(
            "surfaceNormal", "vec3f", "private", "Write it in `vertex` to set the lit normal."
        ),
        function("envUv(ctx: FragContext) -> vec2f", "Where the reflection is on a sphere map."),
        function(
            "envCubeUv(ctx: FragContext) -> vec2f",
            "Where the reflection is on a sheet of 3 by 2 cube faces.",
        ),
        *_MAP_SLOTS,
        struct(
            "Uniforms",
            "mvp: mat4x4f, model: mat4x4f, normalMatrix: mat4x4f, tint: vec4f, emissive: vec4f,"
            " cameraPosition: vec4f, specular: vec4f",
        ),
        struct("LightItem", "vector: vec4f, color: vec4f, spotDirection: vec4f, spotParams: vec4f"),
        struct(
            "Lights",
            "ambient: vec4f, items: array<LightItem,32>, shadowMatrix: mat4x4f,"
            " shadowParams: vec4f, fog: vec4f, fogRange: vec4f, look: vec4f, ground: vec4f",
        ),
        struct("LightSample", "diffuse: vec3f, specular: vec3f"),
        struct(
            "LitSurface", "diffuse: vec3f, shine: vec3f, casterDiffuse: vec3f, casterShine: vec3f"
        ),
        opaque("VertexOutput"),
        variable("lights", "Lights", "uniform"),
        variable("uniforms", "Uniforms", "uniform"),
        variable("meshUvDx", "vec2f", "private"),
        variable("meshUvDy", "vec2f", "private"),
        *_LIGHTING,
        function("snapToGrid(clip: vec4f, grid: vec2f) -> vec4f"),
        function("snapToPixels(clip: vec4f) -> vec4f"),
        function("affineUvOf(uv: vec2f, clip: vec4f, affine: bool) -> vec3f"),
        function("affineUv(uv: vec2f, clip: vec4f) -> vec3f"),
        function("roundReflectionUv(ray: vec3f, look: vec4f, ground: vec4f) -> vec2f"),
        function("cubeReflectionUv(ray: vec3f) -> vec2f"),
        function("screenOf(clip: vec3f) -> vec2f"),
    ),
    "abs clamp cross dot dpdx dpdy floor length max mix normalize pow reflect select"
    " smoothstep sqrt step textureSample textureSampleGrad textureSampleCompareLevel",
    (
        Variant(
            "on a skinned, instanced or two-sided model",
            "joints facingTurnOf FacedLight facedLight",
        ),
        Variant(
            "when the model casts its shadow",
            "shadow ShadowUniforms CutOutput",
            " ".join(["lights", "uniforms", *(each.name for each in _LIGHTING)]),
        ),
    ),
)

PREAMBLES = {"sprite2d": _SPRITE, "mesh3d": _MESH, "post": _POST}
