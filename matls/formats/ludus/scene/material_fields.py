"""The fields of a material, by its model."""

from __future__ import annotations

from matls.formats.ludus.arithmetic import Vector, weights_suffice
from matls.formats.ludus.scene.names import MATERIALS
from matls.formats.ludus.scene.program_fields import PROGRAM
from matls.formats.ludus.scene.values import (
    COEFFICIENT,
    COLOUR,
    FRACTION,
    LINEAR,
    OPTICAL_CONSTANTS,
    Tagged,
    Vec3,
    valid_name,
    version_field,
)
from matls.shapes import Bool, Field, Name, Number, OneOf, Record

LEAST_COOKED_ROUGHNESS = 0.045

MODEL = OneOf(
    {
        "diffuse": "A matte surface of one colour.",
        "metallic_roughness": "The usual physically based surface, from plastic to metal.",
        "mix": "A matte surface and a metal, mixed by `weight`.",
        "project_brdf": "A project's own sum of three highlights. It is named `project/name`.",
        "program": "A surface built from lobes and the parameters that drive them.",
        "hair_card": "A strip of hair, with two highlights across the strands.",
        "skin": "A surface under which light spreads before it leaves.",
        "medium_interface": "The boundary of a volume that absorbs light. One to a file.",
    },
    synonyms={
        "pbr": "metallic_roughness",
        "standard": "metallic_roughness",
        "lambert": "diffuse",
        "hair": "hair_card",
        "medium": "medium_interface",
        "brdf": "project_brdf",
    },
)

_BASE_COLOR = Field(
    "base_color",
    COLOUR,
    "The share of red, green and blue light that is reflected. It is linear, not sRGB. Scene"
    " sources have no textures.",
    required=True,
)
_METALLIC = Field("metallic", FRACTION, "0 is a non-metal, and 1 a metal.", default="0")
_ROUGHNESS = Field(
    "roughness",
    FRACTION,
    "0 is polished, and 1 is dull. A cooked bundle holds nothing below 0.045.",
    default="1",
)
_EMISSION = Field(
    "emission",
    Record(
        Field(
            "radiance",
            Vec3(Number(at_least=0), swatch=LINEAR),
            "The light given off, in linear red, green and blue. A bundle holds up to 10000.",
            required=True,
        ),
        Field("two_sided", Bool(), "Whether the back of each polygon shines too.", default="false"),
    ),
    "Makes each polygon of this material an area light. The emitter's own surface is cooked as"
    " white and rough, whatever its other fields say.",
)

_MIX = (
    Field("weight", FRACTION, "The metal's share; the rest is diffuse.", required=True),
    Field(
        "conductor",
        Record(
            Field(
                "alpha",
                Number(at_least=0.0001, at_most=1),
                "The GGX width: how blurred the reflection is.",
                required=True,
            ),
            *OPTICAL_CONSTANTS,
        ),
        "The metal of the mix.",
        required=True,
    ),
)


def _too_faint(weights: Vector) -> str | None:
    return None if weights_suffice(weights) else "the weights must add up to at least 0.001"


_BRDF = (
    Field(
        "roughness",
        Number(at_least=LEAST_COOKED_ROUGHNESS, at_most=1),
        "Low is polished, and 1 is dull.",
        required=True,
    ),
    Field(
        "brdf",
        Record(
            version_field("BRDF"),
            Field(
                "weights",
                Vec3(FRACTION, _too_faint),
                "The strength of each of the three lobes. They add up to at least 0.001.",
                required=True,
            ),
            Field(
                "powers",
                Vec3(Number(at_least=0, at_most=32)),
                "The cosine's exponent in each of the three lobes.",
                required=True,
            ),
            Field(
                "fixed_dimension_reflection",
                Bool(),
                "Whether the engine's fixed-dimension reflection is used.",
                default="false",
            ),
        ),
        "A sum of three cosine-power lobes.",
        required=True,
    ),
)

_SHIFT = Number(at_least=-30, at_most=30)
_HAIR = Field(
    "hair",
    Record(
        Field(
            "strand_direction_degrees",
            Number(at_least=-180, at_most=180),
            "Which way the strands run: 0 is along the tangent, and 90 along the bitangent.",
            default="0",
        ),
        Field("primary_shift_degrees", _SHIFT, "The tilt of the first highlight.", default="-5"),
        Field(
            "secondary_shift_degrees", _SHIFT, "The tilt of the second highlight.", default="7.5"
        ),
        Field("primary_weight", FRACTION, "The strength of the first highlight.", default="0.1"),
        Field(
            "secondary_weight", FRACTION, "The strength of the second highlight.", default="0.05"
        ),
    ),
    "The direction of the strands, and their two highlights.",
)
_SCATTERING = Field(
    "scattering_distance",
    Vec3(Number(at_least=0, at_most=0.1)),
    "How far red, green and blue light travel under the surface, in metres.",
    required=True,
)
_MEDIUM = Field(
    "medium",
    Record(
        Field(
            "type",
            OneOf({"homogeneous": "The same density throughout."}),
            "The sort of volume.",
            required=True,
        ),
        Field(
            "absorption",
            Vec3(COEFFICIENT),
            "How much red, green and blue light is absorbed, per metre.",
            required=True,
        ),
    ),
    "The volume that this material's objects enclose.",
    required=True,
)
_PROGRAM = Field("program", PROGRAM, "The lobes, and the values that drive them.", required=True)

MATERIAL = Tagged(
    Field("model", MODEL, "The sort of surface. It decides the other fields.", required=True),
    [
        Field(
            "name",
            Name(MATERIALS, valid_name),
            "What objects call this material. Unique in the file. A cooked bundle holds 128 bytes.",
            required=True,
        )
    ],
    {
        "diffuse": [_BASE_COLOR, _EMISSION],
        "metallic_roughness": [_BASE_COLOR, _METALLIC, _ROUGHNESS, _EMISSION],
        "mix": [_BASE_COLOR, *_MIX, _EMISSION],
        "project_brdf": [_BASE_COLOR, *_BRDF, _EMISSION],
        "program": [_BASE_COLOR, _METALLIC, _ROUGHNESS, _PROGRAM, _EMISSION],
        "hair_card": [_BASE_COLOR, _ROUGHNESS, _HAIR, _EMISSION],
        "skin": [_BASE_COLOR, _ROUGHNESS, _SCATTERING, _EMISSION],
        "medium_interface": [_MEDIUM],
    },
)
