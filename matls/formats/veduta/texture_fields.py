"""The fields of a `.vtex`."""

from __future__ import annotations

from matls.core.findings import Finding
from matls.formats.veduta.clips import CLIPS
from matls.formats.veduta.limits import LARGEST_SIDE, MOST_FRAMES, MOST_LAYERS
from matls.formats.veduta.material import GRID
from matls.formats.veduta.namespaces import IMAGES, image_path_fault
from matls.formats.veduta.spelling import COLOUR, bad_path
from matls.shapes import (
    Bool,
    Field,
    ListOf,
    MapOf,
    Name,
    Number,
    OneOf,
    Record,
    Ref,
    Shape,
    Variants,
)
from matls.workspace.file import File

_WHOLE = Number(integer=True)
_POSITIVE = Number(above=0)
_LENGTH = Number(at_least=0)
_SHARE = Number(at_least=0, at_most=1)
_POINT = ListOf(Number(), exactly=2, length_message="must be [x, y]")


def _valid_image_path(path: str, file: File) -> Finding | None:
    fault = image_path_fault(path)
    return bad_path(path, fault) if fault else None


def _required(name: str, shape: Shape, doc: str, example: object = None) -> Field:
    return Field(name, shape, doc, required=True, example=example)


def _colour(doc: str, name: str = "color", example: str | None = None) -> Field:
    return _required(name, COLOUR, doc, example)


def _angle(doc: str) -> Field:
    return Field("angle_deg", Number(), doc, default="0")


_OUTLINE = Field(
    "outline", _LENGTH, "Draws only a border this many pixels wide; 0 fills.", default="0"
)
_FIT = OneOf(
    {
        "contain": "The whole image shows, keeping its proportions.",
        "cover": "The image fills the canvas, keeping its proportions; the excess is cut.",
        "stretch": "The image fills the canvas exactly.",
    }
)
_LAYER_TYPES = {
    "solid": ("One colour everywhere.", [_colour("The colour to fill with.")]),
    "noise": (
        "Clouds of one colour. It wraps in a tiling texture.",
        [
            _colour("The colour of the clouds.", example="#00000060"),
            Field("seed", _WHOLE, "Picks another pattern.", default="0"),
            Field("scale", Number(above=0, at_most=4096), "Cells across the width.", default="8"),
            Field(
                "octaves",
                Number(integer=True, at_least=1, at_most=8),
                "Levels of ever finer detail.",
                default="1",
                zero_counts=True,
            ),
        ],
    ),
    "stripes": (
        "Bands of several colours in turn.",
        [
            _required("width", _POSITIVE, "Each band's width, in pixels.", 8),
            _required("colors", ListOf(COLOUR, at_least=2, at_most=64), "The bands' colours."),
            _angle("Turns the bands, in degrees; 0 is vertical."),
        ],
    ),
    "rect": (
        "A rectangle.",
        [
            _required("xy", _POINT, "Its top left corner, in pixels from the top left.", [4, 4]),
            _required(
                "size",
                ListOf(_POSITIVE, exactly=2, length_message="must be [width, height]"),
                "Its `[width, height]`, in pixels.",
                [16, 16],
            ),
            _colour("Its colour.", example="#f0e0c0"),
            Field("corner", _LENGTH, "The radius of its corners, in pixels.", default="0"),
            _OUTLINE,
        ],
    ),
    "circle": (
        "A disc or a ring.",
        [
            _required("center", _POINT, "Its middle, in pixels from the top left.", [16, 16]),
            _required("radius", _POSITIVE, "Its radius, in pixels.", 12),
            _colour("Its colour.", example="#f0e0c0"),
            _OUTLINE,
        ],
    ),
    "gradient": (
        "A fade from one colour to another.",
        [
            _colour("The colour that it starts with.", "from"),
            _colour("The colour that it ends with.", "to", "#404040"),
            _angle("Its direction, in degrees: 0 is left to right, 90 is downwards."),
        ],
    ),
    "checker": (
        "A chequerboard.",
        [
            Field(
                "cells",
                Number(integer=True, at_least=1, at_most=4096),
                "Squares along each side.",
                example=8,
                required=True,
                zero_counts=True,
            ),
            _required("colors", ListOf(COLOUR, exactly=2), "The two colours."),
        ],
    ),
    "image": (
        "A PNG file.",
        [
            _required(
                "path",
                Ref(IMAGES, test=_valid_image_path),
                "The PNG, from the assets folder and not from this file.",
            ),
            Field("fit", _FIT, "How the image is scaled to the canvas.", default="contain"),
            Field(
                "rect", ListOf(_WHOLE), "The part to use: `[x, y, width, height]`.", default="all"
            ),
        ],
    ),
}
_BLEND = OneOf(
    {
        "normal": "Paints over what is below.",
        "multiply": "Darkens what is below.",
        "screen": "Lightens what is below.",
        "add": "Adds its light to what is below.",
    }
)
_LAYERS = ListOf(
    Variants(
        Field(
            "type",
            OneOf({name: doc for name, (doc, _) in _LAYER_TYPES.items()}),
            "What the layer paints. It decides the layer's other fields.",
            required=True,
            mistaken_for=("kind", "shape"),
        ),
        [
            Field("opacity", _SHARE, "How strongly the layer shows.", default="1"),
            Field("blend", _BLEND, "How it mixes with the layers below.", default="normal"),
        ],
        {name: fields for name, (_, fields) in _LAYER_TYPES.items()},
    )
)
_CLIP = Record(
    _required("frames", ListOf(_WHOLE, at_least=1), "The frames to play, counted from 0."),
    _required("fps", Number(above=0, at_most=1000), "Frames a second."),
    Field(
        "loop", Bool(), "Whether it starts again at its end.", default="true", survives_null=False
    ),
    Field(
        "next",
        Ref(CLIPS),
        'The clip to play afterwards. Only with `"loop": false`.',
        offered=lambda clip: clip.get("loop") is False,
    ),
)
_EDGE = Record(
    _required(
        "priority",
        Number(integer=True, at_least=1, at_most=1000),
        "Ranks this terrain against its neighbours where they meet.",
    ),
    Field(
        "width",
        _POSITIVE,
        "The border's width in pixels, at most half the frame's smaller side.",
        default="a quarter of that side",
    ),
    Field("roughness", _SHARE, "How ragged the border is.", default="0.5"),
    Field("seed", _WHOLE, "Picks another border.", default="0", survives_null=True),
)

FIELDS = (
    _required(
        "size",
        ListOf(
            Number(integer=True, at_least=1, at_most=LARGEST_SIDE),
            exactly=2,
            length_message="must be [width, height]",
        ),
        "`[width, height]` in pixels. With `frames`, of one frame.",
        [64, 64],
    ),
    Field(
        "layers",
        _LAYERS,
        f"What to paint on the transparent canvas, bottom first: 1 to {MOST_LAYERS} layers, or none"
        " if there are `frames`.",
    ),
    Field(
        "tiling",
        Bool(),
        "Whether it repeats instead of clamping. Not with `grid`.",
        default="false",
        offered=lambda texture: "grid" not in texture,
    ),
    Field(
        "mipmaps",
        Bool(),
        "Whether smaller levels are built for distant surfaces.",
        default="true, but false with grid or frames",
        survives_null=False,
    ),
    Field(
        "grid",
        GRID,
        "Cuts the image into `[columns, rows]` frames, counted from 0 along the rows.",
        offered=lambda texture: "frames" not in texture and texture.get("tiling") is not True,
    ),
    Field(
        "frames",
        ListOf(
            Record(Field("layers", _LAYERS, "What this frame paints over the texture's layers."))
        ),
        f"1 to {MOST_FRAMES} frames, each painted over `layers`, laid side by side.",
        offered=lambda texture: "grid" not in texture,
    ),
    Field(
        "clips",
        MapOf(_CLIP, keys=Name(CLIPS)),
        "Animations, by name. Only with `grid` or `frames`.",
        mistaken_for=("animations", "anims"),
        offered=lambda texture: "grid" in texture or "frames" in texture,
    ),
    Field(
        "play",
        Ref(CLIPS),
        "The clip that shows by default.",
        offered=lambda texture: "clips" in texture,
    ),
    Field(
        "edge",
        _EDGE,
        "A generated border, for when this is a map's terrain.",
        offered=lambda texture: texture.get("autotile") is not True,
    ),
    Field(
        "autotile",
        Bool(),
        "Whether each frame is 6 x 3 hand-drawn terrain tiles.",
        default="false",
        offered=lambda texture: "edge" not in texture,
    ),
)
