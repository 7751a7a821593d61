"""`.vmat`: a material's fields, and the rules across them."""

from __future__ import annotations

from collections.abc import Iterator

from matls.core.findings import (
    ERROR,
    INFO,
    WARNING,
    Finding,
    Fix,
    Remove,
    Rule,
    Set,
    value_at,
)
from matls.formats.base.checks import checks
from matls.formats.base.unused import UNUSED_MATERIAL, unused_material
from matls.formats.veduta import assets, project
from matls.formats.veduta.examples import textured, vmat
from matls.formats.veduta.namespaces import MATERIALS, TEXTURES, is_pair
from matls.formats.veduta.project import known_project
from matls.formats.veduta.source import SourceKind
from matls.formats.veduta.spelling import COLOUR, alpha_of, is_name, valid_name
from matls.shapes import Bool, Field, ListOf, Number, OneOf, Ref
from matls.syntax.values import UNKNOWN, Faulty, Value, float32
from matls.workspace.file import File

MISSING_TEXTURE = Rule(
    "missing-texture",
    WARNING,
    """No `.vtex` of that name is under the textures folder. The engine builds, and lists it
    as not found. A `.png` alone is not a texture: it needs a `.vtex` with an image layer.""",
    bad=vmat('"texture": "wood"'),
    good=textured(),
    format="veduta",
)

GRID = ListOf(
    Number(integer=True, at_least=1, at_most=256),
    exactly=2,
    length_message="must be [columns, rows]",
)
_ALPHA = OneOf(
    {
        "opaque": "Alpha is not used: the surface is solid.",
        "blend": "Mixed with what is behind it, without writing depth. For glass and smoke.",
        "cutout": "Pixels with less alpha than `cutoff` are dropped. For leaves and fences.",
    },
    synonyms={"transparent": "blend", "mask": "cutout", "scissor": "cutout", "clip": "cutout"},
)
_CULL = OneOf(
    {"back": "Only front faces are drawn.", "none": "Both sides are drawn."},
    synonyms={"off": "none", "disabled": "none"},
)
_FILTER = OneOf(
    {"bilinear": "Smooth: neighbouring texels are mixed.", "nearest": "Blocky, for pixel art."},
    synonyms={"point": "nearest", "smooth": "bilinear"},
)


_FIELDS = (
    Field(
        "albedo",
        COLOUR,
        "The base colour. It multiplies the texture.",
        default="#ffffff",
        mistaken_for=("color", "colour", "base_color", "diffuse", "tint"),
    ),
    Field(
        "texture",
        Ref(TEXTURES, MISSING_TEXTURE, valid_name, is_name),
        "The `.vtex` to wear, by its name: no folder and no suffix.",
        mistaken_for=("image", "map", "tex"),
    ),
    Field("unlit", Bool(), "Whether the scene's lighting is skipped.", default="false"),
    Field("alpha", _ALPHA, "What transparency does.", default="opaque"),
    Field(
        "cutoff",
        Number(above=0, at_most=1),
        "Pixels whose alpha (the texture's times the albedo's) is lower are dropped. Only with"
        ' `"alpha": "cutout"`.',
        default="0.5",
        offered=lambda material: material.get("alpha") == "cutout",
    ),
    Field("cull", _CULL, "Which faces are not drawn.", default="back"),
    Field("filter", _FILTER, "How the texture is sampled.", default="bilinear"),
    Field(
        "grid",
        GRID,
        "Cuts the texture into `[columns, rows]` frames, as a sprite sheet. Only with a `texture`.",
        default="the texture's own grid",
        offered=lambda material: material.get("texture"),
    ),
)


CUTOFF_WITHOUT_CUTOUT = Rule(
    "cutoff-without-cutout",
    ERROR,
    "`cutoff` is set on a material that is not a cutout.",
    bad=vmat('"alpha": "blend", "cutoff": 0.4'),
    good=vmat('"alpha": "cutout", "cutoff": 0.4'),
    format="veduta",
)


@checks(CUTOFF_WITHOUT_CUTOUT, when="cutoff")
def _cutoff_without_cutout(material: Value, file: File) -> Iterator[Finding]:
    if material["cutoff"] not in (None, UNKNOWN) and material.get("alpha") not in (
        "cutout",
        UNKNOWN,
    ):
        yield Finding(
            CUTOFF_WITHOUT_CUTOUT,
            value_at("cutoff"),
            'only allowed when alpha is "cutout"',
            fixes=[
                Fix('Set alpha to "cutout"', Set("cutout", sibling="alpha")),
                Fix('Remove "cutoff"', Remove()),
            ],
            hides=[("cutoff",)],
        )


GRID_WITHOUT_TEXTURE = Rule(
    "grid-without-texture",
    ERROR,
    "`grid` cuts a texture into frames, and the material has no texture.",
    bad=vmat('"grid": [4, 2]'),
    good=textured('"grid": [4, 2], "filter": "nearest"'),
    format="veduta",
)


@checks(GRID_WITHOUT_TEXTURE, when="grid")
def _grid_without_texture(material: Value, file: File) -> Iterator[Finding]:
    grid = material["grid"]
    if type(grid) is list and not material.get("texture") and UNKNOWN not in grid:
        yield Finding(
            GRID_WITHOUT_TEXTURE,
            value_at("grid"),
            "needs a texture to cut into frames",
            fixes=[Fix('Remove "grid"', Remove())],
            hides=[("grid",)],
        )


CUTOUT_DRAWS_NOTHING = Rule(
    "cutout-draws-nothing",
    WARNING,
    "The albedo's alpha is below the cutoff, so every pixel of this cutout is dropped.",
    bad=vmat('"alpha": "cutout", "albedo": "#20802040"'),
    good=vmat('"alpha": "cutout", "albedo": "#208020"'),
    format="veduta",
)


def _survives_cutoff(material: Value) -> bool | None:
    albedo, cutoff = material.get("albedo") or "#ffffff", material.get("cutoff") or 0.5
    if isinstance(albedo, Faulty) or isinstance(cutoff, Faulty):
        return None
    alpha = alpha_of(albedo)
    return alpha / 255 > cutoff or float32(alpha / 255) >= float32(cutoff)


@checks(CUTOUT_DRAWS_NOTHING, when="alpha")
def _cutout_draws_nothing(material: Value, file: File) -> Iterator[Finding]:
    if (
        material["alpha"] == "cutout"
        and "albedo" in material
        and _survives_cutoff(material) is False
    ):
        alpha = alpha_of(material["albedo"]) / 255
        message = f"its alpha ({alpha:.2f}) is below the cutoff, so nothing is drawn"
        yield Finding(CUTOUT_DRAWS_NOTHING, value_at("albedo"), message)


NEEDLESS_ALPHA = Rule(
    "needless-alpha",
    INFO,
    """The material's alpha settings change nothing: a translucent albedo on an opaque material, or
    `blend` or `cutout` on a surface that is solid everywhere.""",
    bad=textured('"alpha": "blend"'),
    good=textured('"alpha": "blend", "albedo": "#ffffff80"'),
    format="veduta",
)


@checks(NEEDLESS_ALPHA)
def _needless_alpha(material: Value, file: File) -> Iterator[Finding]:
    from matls.formats.veduta.certainties import is_opaque

    albedo, mode = material.get("albedo") or "#ffffff", material.get("alpha") or "opaque"
    if isinstance(albedo, Faulty):
        return
    if mode == "opaque" and alpha_of(albedo) < 255:
        message = 'its alpha has no effect unless alpha is "blend" or "cutout"'
        fix = Fix('Set alpha to "blend"', Set("blend", "alpha"), on_request=True)
        yield Finding(NEEDLESS_ALPHA, value_at("albedo"), message, fixes=[fix])
    elif (mode == "blend" and alpha_of(albedo) == 255) or (
        mode == "cutout" and _survives_cutoff(material)
    ):
        texture = assets.load(file, project.TEXTURE, material.get("texture"))
        if texture and is_opaque(texture):
            message = 'the texture is solid everywhere, so "opaque" looks the same and costs less'
            # Only a cutout may have a cutoff.
            removals = [Remove(("cutoff",))] if "cutoff" in material else []
            fix = Fix('Change to "opaque"', Set("opaque"), *removals)
            yield Finding(NEEDLESS_ALPHA, value_at("alpha"), message, fixes=[fix])


SHEET_MISMATCH = Rule(
    "sheet-mismatch",
    INFO,
    """The material cuts a sprite sheet in a way that shows: smooth filtering bleeds one frame into
    the next, and a `grid` unlike the texture's own makes its clips play other cells.""",
    bad=textured('"grid": [4, 2]'),
    good=textured('"grid": [4, 2], "filter": "nearest"'),
    format="veduta",
)


@checks(SHEET_MISMATCH, when="grid")
def _sheet_mismatch(material: Value, file: File) -> Iterator[Finding]:
    texture = assets.load(file, project.TEXTURE, material.get("texture"))
    if texture is None or not is_pair(material["grid"]):
        return
    if (
        texture.get("clips")
        and is_pair(texture.get("grid"))
        and texture["grid"] != material["grid"]
    ):
        message = (
            f"it overrides the texture's grid {texture['grid']}, so its clips play other cells"
        )
        yield Finding(SHEET_MISMATCH, value_at("grid"), message)
    elif material.get("filter") in (None, "bilinear"):
        fix = Fix('Set filter to "nearest"', Set("nearest", sibling="filter"))
        message = 'smooth filtering bleeds neighbouring frames; set filter to "nearest"'
        yield Finding(SHEET_MISMATCH, value_at("grid"), message, fixes=[fix])


@checks(UNUSED_MATERIAL)
def _unused(material: Value, file: File) -> Iterator[Finding]:
    if (name := MATERIALS.own_name(file)) and known_project(file).root:
        yield from unused_material(file, MATERIALS, name)


MATERIAL = SourceKind(
    "material",
    *_FIELDS,
    starter='  "albedo": "${1:#ffffff}",\n  "texture": "$2"',
    checks=[
        _cutoff_without_cutout,
        _grid_without_texture,
        _cutout_draws_nothing,
        _needless_alpha,
        _sheet_mismatch,
        _unused,
    ],
)
