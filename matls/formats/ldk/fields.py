"""A material's keys, and the types that read each."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from matls.core.text import listed
from matls.formats.ldk.numbers import SLOTS, Colour, Real, SlotMask
from matls.formats.ldk.paths import IMAGE_PATH
from matls.formats.ldk.regions import AtlasPath, RegionId
from matls.shapes import Field, OneOf, Shape

TYPE = "material_type"
COLOR = "material_color"
ALBEDO = "material_texture"
ALPHA_MODE = "material_alpha_mode"
CUTOFF = "material_alpha_cutoff"
CUTOUT = 1

ALL = (1, 2, 3, 4)
TEXTURED = (1, 2)
LIT = (2, 4)
_MAPPED = (1, 2, 4)


def _enum(first: int, **meanings: str) -> OneOf:
    labels = dict(enumerate(meanings, first))
    return OneOf({number: meanings[label] for number, label in labels.items()}, labels=labels)


TYPES = _enum(
    1,
    TEXTURED_UNLIT="An image, which lights do not affect.",
    TEXTURED="An image, lit.",
    VERTEX_COLOR_UNLIT="The mesh's vertex colours, which lights do not affect.",
    VERTEX_COLOR="The mesh's vertex colours, lit.",
)
_ALPHA_MODES = _enum(
    0,
    opaque="Alpha is ignored.",
    cutout="Pixels with less alpha than the cutoff are dropped. Only for types 1 and 2.",
    blend="The surface is mixed with what is behind it.",
)
_FILTERS = _enum(0, nearest="Sharp, square pixels.", linear="Neighbouring pixels are mixed.")
_MIP_FILTERS = _enum(
    0,
    none="No mipmaps.",
    nearest="The closest mipmap is used.",
    linear="The two closest mipmaps are mixed.",
)
_WRAPS = _enum(
    0,
    repeat="The image tiles.",
    clamp="The pixels at its edge go on.",
    mirror="The image tiles, flipped each time.",
)
_ANY_REAL = Real()
_NOT_NEGATIVE = Real(at_least=0)
_ATLAS_PATH = AtlasPath()


def type_names(types: tuple[int, ...]) -> str:
    return listed((f"{each} ({TYPES.labels[each]})" for each in types), "and")


_READERS: dict[tuple[int, ...], str] = {
    each: f"types {type_names(each)}" for each in (TEXTURED, LIT, _MAPPED)
}


_OTHER_ENGINES = {ALBEDO: ("albedo", "diffuse", "albedo_map"), COLOR: ("tint",)}


class Key(Field):
    """A key that the types `read_for` read. The others take any value there, and ignore it."""

    def __init__(
        self, name: str, shape: Shape, read_for: tuple[int, ...], default: str | None, doc: str
    ) -> None:
        doc = f"{doc} Read for {_READERS.get(read_for, 'all types')}."
        super().__init__(name, shape, doc, required=default is None, default=default)
        self.mistaken_for = _OTHER_ENGINES.get(name, ())
        self.read_for = read_for


class TextureSlot(NamedTuple):
    """The keys that say what a texture slot shows."""

    image: str
    atlas: str
    region: str


_NAMED_IMAGES = (ALBEDO, "material_normal_map", "material_specular_map")
TEXTURE_SLOTS = [
    TextureSlot(
        _NAMED_IMAGES[slot] if slot < len(_NAMED_IMAGES) else f"material_texture_{slot}",
        f"material_texture_{slot}_atlas",
        f"material_texture_{slot}_region",
    )
    for slot in SLOTS
]

# The ends of a material-wide key and of its per-slot twin, their shape, default and meaning.
_SAMPLING = (
    ("texture_filter", "filter", _FILTERS, "0", "How pixels are sampled"),
    ("texture_mip_filter", "mip_filter", _MIP_FILTERS, "0", "How mipmaps are sampled"),
    ("texture_wrap_u", "wrap_u", _WRAPS, "1", "What lies left and right of the image"),
    ("texture_wrap_v", "wrap_v", _WRAPS, "1", "What lies above and below the image"),
    ("uv_scale_u", "uv_scale_x", _ANY_REAL, "1", "Multiplies the U coordinate"),
    ("uv_scale_v", "uv_scale_y", _ANY_REAL, "1", "Multiplies the V coordinate"),
    ("uv_offset_u", "uv_offset_x", _ANY_REAL, "0", "Is added to the U coordinate"),
    ("uv_offset_v", "uv_offset_y", _ANY_REAL, "0", "Is added to the V coordinate"),
)


def _keys() -> Iterator[Key]:
    yield Key(TYPE, TYPES, ALL, None, "Whether the surface has an image, and whether it is lit.")
    yield Key(COLOR, Colour(), ALL, "0xffffffff", "The tint. Old files write it in decimal.")
    images = [
        (TEXTURED, "The albedo image, in slot 0."),
        (_MAPPED, "Normals in tangent space, in slot 1."),
        (_MAPPED, "An image whose red channel scales the highlight, in slot 2."),
        *((TEXTURED, f"An extra image for shaders, in slot {slot}.") for slot in SLOTS[3:]),
    ]
    for slot, (types, doc) in zip(TEXTURE_SLOTS, images, strict=True):
        yield Key(slot.image, IMAGE_PATH, types, "no image", doc)
    yield Key(ALPHA_MODE, _ALPHA_MODES, ALL, "0", "What transparency does.")
    doc = "In alpha mode 1, pixels with less alpha are dropped; there it must be 0 to 1."
    yield Key(CUTOFF, _ANY_REAL, ALL, "0.5", doc)
    yield Key("material_specular", _NOT_NEGATIVE, LIT, "0", "The strength of the Phong highlight.")
    doc = "The Phong exponent: the higher, the smaller the highlight. 0 stands for 32."
    yield Key("material_shininess", _NOT_NEGATIVE, LIT, "32", doc)
    doc = "The albedo times this is added, whatever the lights."
    yield Key("material_emission", _NOT_NEGATIVE, LIT, "0", doc)
    for wide, _, shape, default, doc in _SAMPLING:
        yield Key(f"material_{wide}", shape, TEXTURED, default, f"{doc}. A slot may differ.")
    doc = "Bit N marks slot N as added, with or without an image."
    yield Key("material_texture_slots", SlotMask(), ALL, "0", doc)
    for number, slot in enumerate(TEXTURE_SLOTS):
        doc = f"An atlas that replaces the image of slot {number}. It must exist and load."
        refusal = "" if number else " Types 3 and 4 refuse it."
        yield Key(slot.atlas, _ATLAS_PATH, ALL, "no atlas", doc + refusal)
        doc = f"The part of the atlas that slot {number} shows; 0 is none. Needs `{slot.atlas}`."
        yield Key(slot.region, RegionId(slot.atlas), ALL, "no region", doc)
        for wide, own, shape, _, doc in _SAMPLING:
            name = f"material_texture_{number}_{own}"
            yield Key(name, shape, ALL, f"as material_{wide}", f"{doc}, in slot {number}.")


KEYS = {key.name: key for key in _keys()}
