"""The fields of a sprite's and a mesh's material."""

from __future__ import annotations

from collections.abc import Iterator

from matls.core.findings import Finding, value_at
from matls.formats.nacatamalon.scene.key_fields import key_of
from matls.formats.nacatamalon.scene.knob_fields import UNIFORMS, maps_of
from matls.formats.nacatamalon.scene.looks import LookIn
from matls.formats.nacatamalon.scene.namespaces import KEYS
from matls.formats.nacatamalon.scene.policy import IGNORED, Particular, ignored, tolerated
from matls.formats.nacatamalon.scene.shapes import Amount, Colour, Either
from matls.shapes import (
    Bool,
    Check,
    Field,
    ListOf,
    Number,
    OneOf,
    Record,
    Text,
    ValueContext,
    ValuePolicy,
    WholeItem,
    rules,
)
from matls.shapes.samples import sample_of
from matls.syntax.values import Value
from matls.workspace.file import File

TEXTURE = key_of("texture")
_SHARE = Amount(at_least=0, at_most=1)
_STYLE = "the game's style"
_WRAPS = OneOf(
    {
        "repeat": "The picture tiles.",
        "clamp": "Its edge is drawn out.",
        "mirror": "It tiles, every other time flipped.",
    }
)
_WRAP = Field(
    "wrap",
    Either(
        _WRAPS,
        Record(
            Field("u", _WRAPS, "Across.", required=True), Field("v", _WRAPS, "Down.", required=True)
        ),
        f'{_WRAPS.describe()}, or an object with one for "u" and one for "v"',
    ),
    "What shows past the picture's edge.",
    default="repeat",
)
_SMOOTH = Field(
    "smooth", Bool(), "Blends between the picture's pixels.", default="the game's setting"
)


def _not_empty(key: str, file: File) -> Finding | None:
    message = "is empty; want the key of a texture"
    return (
        None
        if key
        else tolerated(
            Finding(rules.MISSING_FIELD, value_at(), message), "the engine drops the whole object"
        )
    )


class _Textured(Record, Particular):
    def __init__(self, doc: str, *fields: Field, may_be_empty: bool = False) -> None:
        shape = TEXTURE if may_be_empty else key_of("texture", _not_empty)
        super().__init__(Field("texture", shape, doc, required=True), *fields)

    def describe(self) -> str:
        return 'an object with a "texture"'

    def meant(self, value: Value) -> Value:
        return {"texture": value} if value and isinstance(value, str) else None


class _Factor(Number):
    def holds(self, number: float) -> bool:
        return number != 0

    def bounds(self) -> str:
        return "not 0"

    def compile(self, policy: ValuePolicy) -> Check:
        check_number = Number().compile(policy)

        def check(value: Value, file: File) -> list[Finding] | None:
            found = check_number(value, file)
            if found or value:
                return found
            message = "a scale cannot be 0; 1 leaves the picture as it is"
            return [tolerated(Finding(rules.OUT_OF_RANGE, value_at(), message))]

        return check


def _pair(shape: Number, default: str) -> Record:
    return Record(
        Field("x", shape, "Across.", default=default), Field("y", shape, "Down.", default=default)
    )


def _code(key: str, language: str, hook: str, *, on_sprites: bool) -> Field:
    doc = f"{language} with the hook `{hook}`, in place of an `effect`. It has no header."
    return Field(
        key, Text("code"), doc, offered=lambda material: on_sprites and not material.get("effect")
    )


def _common(*, is_mesh: bool) -> list[Field]:
    return [
        Field("name", Text(), "What the engine's log calls it."),
        Field(
            "effect",
            key_of("shader"),
            "The shader that draws it, by its key in `assets`.",
            mistaken_for=("shader",),
        ),
        _code("fragment", "WGSL", "effect", on_sprites=True),
        _code("fragmentGlsl", "GLSL", "effect", on_sprites=True),
        _code("vertex", "WGSL", "vertex", on_sprites=is_mesh),
        _code("vertexGlsl", "GLSL", "vertex", on_sprites=is_mesh),
        Field("uniforms", UNIFORMS, "The knobs' values. A name that the shader lacks adds a knob."),
        Field("maps", _MAPS, "Up to four pictures, which the shader reads with `sampleMap_NAME`."),
    ]


def _has_no_effect(material: dict[str, Value]) -> bool:
    return not material.get("effect")


_MAPS = maps_of(_Textured("The map's picture.", _WRAP, _SMOOTH, may_be_empty=True))
_BLACK = Colour(0)
_OCCLUSION = _Textured(
    "The picture, whose red says how open each place is.",
    Field("strength", _SHARE, "How much it dims.", default="1"),
    Field(
        "uv",
        OneOf({"uv": "The surface's own coordinates.", "uv2": "The model's second set."}),
        "The coordinates to read it by.",
        default="uv",
    ),
    _WRAP,
)
_NORMAL_MAP = _Textured(
    "The picture of normals.",
    Field("strength", Amount(at_least=0), "How deep the relief is.", default="1"),
)
_REFLECTION = _Textured(
    "The surroundings, as a sphere map.",
    Field("front", _SHARE, "How much is reflected head-on.", default="0.04"),
    Field("edge", _SHARE, "How much is reflected at the rim.", default="1"),
    Field("metal", _SHARE, "How far the surface tints the reflection.", default="0"),
)
_UV_TRANSFORM = Record(
    Field(
        "scale",
        Either(_Factor(), _pair(_Factor(), "1"), 'a number, or an object with "x" and "y"'),
        "How often the picture repeats.",
        default="1",
    ),
    Field("rotation", Number(), "How far it is turned.", default="0"),
    Field("offset", _pair(Number(), "0"), "How far it is slid."),
)
_CULLS = {
    "back": "The back is not drawn.",
    "front": "The front is not drawn.",
    "none": "Both sides are drawn.",
}
_SURFACE = [
    Field("texture", TEXTURE, "The picture on the surface."),
    Field(
        "tint",
        Colour(1),
        "Multiplies the picture.",
        default="white",
        mistaken_for=("color", "albedo"),
    ),
    Field(
        "emissive",
        _BLACK,
        "The light that it gives off.",
        default="black",
        mistaken_for=("emission",),
    ),
    Field("emissiveTexture", TEXTURE, "A picture that multiplies `emissive`."),
    Field("specular", _BLACK, "The colour of its highlights.", default="black"),
    Field("shininess", Number(), "The higher, the smaller its highlights.", default="32"),
    Field("alpha", Number(), "How solid it is.", default="1", mistaken_for=("opacity",)),
    Field(
        "transparent", Bool(), "Whether it is drawn as see-through.", default="as its alpha says"
    ),
    Field(
        "alphaCutoff", Amount(IGNORED, at_least=0, at_most=1), "Pixels with less alpha are cut out."
    ),
    Field(
        "blend",
        OneOf({"additive": "Its colour is added to what is behind."}, synonyms={"add": "additive"}),
        "How it meets what is behind it.",
        default="it covers that",
    ),
    Field(
        "cull",
        OneOf(_CULLS, synonyms={"off": "none"}),
        "The side that is not drawn.",
        default="back",
    ),
    _SMOOTH,
    _WRAP,
    Field(
        "vertexSnap",
        Either(Bool(), Amount(IGNORED, above=0), "true, false, or a number of rows above 0"),
        "Its corners jump to a grid on the screen.",
        default=_STYLE,
    ),
    Field("affine", Bool(), "The picture is not corrected for perspective.", default=_STYLE),
    Field(
        "perPixel",
        Bool(),
        "Lights each pixel, not each corner. A `normalMap` turns it on.",
        default=_STYLE,
    ),
    Field("occlusion", _OCCLUSION, "Dims the ambient light in the creases."),
    Field(
        "normalMap",
        _NORMAL_MAP,
        "Gives it relief. It takes one of the four maps.",
        offered=_has_no_effect,
    ),
    Field(
        "reflection",
        _REFLECTION,
        "Mirrors a picture. It takes one of the four maps.",
        offered=_has_no_effect,
    ),
    Field(
        "uvTransform",
        _UV_TRANSFORM,
        "Repeats, turns and slides the picture.",
        offered=_has_no_effect,
    ),
    Field(
        "lighting",
        LookIn("lighting"),
        "A look in place of the engine's lighting.",
        offered=_has_no_effect,
    ),
    Field(
        "steps",
        ListOf(LookIn("steps")),
        "Looks that change the colour, in order.",
        offered=_has_no_effect,
    ),
]


class _SpriteMaterial(Record):
    def compile(self, policy: ValuePolicy) -> Check:
        check_own, of_meshes = super().compile(policy), frozenset(each.name for each in _SURFACE)

        def check(value: Value, file: File) -> list[Finding] | None:
            if type(value) is not dict or of_meshes.isdisjoint(value):
                return check_own(value, file)
            why = "only a mesh's material has it; a sprite's picture and tint are on the component"
            strays = {key: value.pop(key) for key in list(value) if key in of_meshes}
            found = [ignored((key,), why) for key in strays if strays[key] is not None]
            return found + (check_own(value, file) or [])

        return check


def _with_shaders(context: ValueContext) -> Iterator[WholeItem]:
    for key in KEYS["shader"].names(context.file) or ():
        yield WholeItem(key, {"effect": key}, "A material that this shader draws.", ["effect"])


def _mesh_materials(context: ValueContext) -> Iterator[WholeItem]:
    texture = sample_of(TEXTURE, context.child("texture"))
    yield WholeItem("textured", {"texture": texture}, "The engine's own look, with a picture.")
    yield WholeItem("plain", {"tint": dict.fromkeys("rgba", 1)}, "The engine's own, in one colour.")
    yield from _with_shaders(context)


SPRITE_MATERIAL = _SpriteMaterial(*_common(is_mesh=False), items=_with_shaders)
MESH_MATERIAL = Record(*_common(is_mesh=True), *_SURFACE, items=_mesh_materials)
