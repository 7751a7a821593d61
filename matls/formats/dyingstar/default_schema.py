"""The schema for a project that has none. It also documents what a project's leaves bare."""

from __future__ import annotations

from matls.schema.reader import Keywords


def _object(doc: str, required: dict[str, Keywords], optional: dict[str, Keywords]) -> Keywords:
    return {
        "description": doc,
        "type": "object",
        "properties": required | optional,
        "required": list(required),
        "additionalProperties": False,
    }


def _list(doc: str, item: Keywords, fewest: int, most: int, **more: object) -> Keywords:
    counts = {"minItems": fewest, "maxItems": most}
    return {"description": doc, "type": "array", "items": item, **counts, **more}


def _string(doc: str, **more: object) -> Keywords:
    return {"description": doc, "type": "string", **more}


def _fraction(doc: str, **more: object) -> Keywords:
    return {"description": doc, "type": "number", "minimum": 0, "maximum": 1, **more}


def _choice(doc: str, meanings: dict[str, str]) -> Keywords:
    return {"description": doc, "enum": list(meanings), "enumDescriptions": list(meanings.values())}


def _form(name: str, doc: str, keys: dict[str, Keywords]) -> Keywords:
    tag = {"description": "Which of the two forms of delivery this is.", "const": name}
    return _object(doc, {"type": tag, **keys}, {})


_ROLES = {
    "albedo": "The base colour. Its alpha channel holds the transparency, if there is any.",
    "normal": "Surface detail in tangent space, with green pointing up as in OpenGL.",
    "orm": "Three maps in one: occlusion in red, roughness in green and metalness in blue."
    " It takes the place of ao, roughness and metallic.",
    "ao": "Ambient occlusion, in greyscale.",
    "roughness": "Roughness in greyscale, from black (mirror) to white (matte).",
    "metallic": "Metalness in greyscale: white is metal.",
    "height": "Height, in 16-bit greyscale. The game does not use it, but it lets the normal"
    " map's direction be tested.",
    "emissive": "The colour of the light that the surface gives off.",
    "opacity": "Obsolete: the game takes transparency from the albedo's alpha channel instead.",
}
_LICENCES = {
    "CC0-1.0": "Public domain: no conditions.",
    "CC-BY-4.0": "Free to use, with credit to the author.",
    "CC-BY-SA-4.0": "Free to use, with credit; changed versions keep this licence.",
    "AGPL-3.0": "The GNU Affero General Public License.",
}
_MODES = {
    "scissor": "Each pixel is either drawn or cut out. Cheap; suits grilles and decals.",
    "blend": "Pixels fade gradually. Dearer, because surfaces must be sorted.",
}

_HOSTED = _form(
    "hosted",
    "The images lie beside this manifest, and are checked.",
    {
        "version": {
            "description": "Starts at 1. The exporter raises it whenever an image changes.",
            "type": "integer",
            "minimum": 1,
        }
    },
)
_URLS = {
    size: _string(f"Where to download the {size} archive.", pattern="^https://")
    for size in ("1k", "2k", "4k")
}
_EXTERNAL = _form(
    "external",
    "The images are in someone else's archive, and are not checked.",
    {
        "provider": _string("Who publishes the archive.", minLength=1),
        "urls": _object("The archive's address at one or more resolutions.", {}, _URLS)
        | {"minProperties": 1},
    },
)

_REQUIRED = {
    "id": _string(
        "The name that the folder, the Blender material and the .tres all share:"
        " mat_, a family and a description, as in mat_metal_plate_worn.",
        pattern="^[a-z0-9]+(_[a-z0-9]+)*$",
        maxLength=64,
    ),
    "display_name": _string(
        "The label that people see. Nothing is matched by it.", minLength=1, maxLength=80
    ),
    "tags": _list(
        "Words to search by, from the project's vocabulary. The family's tag decides the"
        " catalog in Blender's Asset Browser.",
        {"type": "string"},
        1,
        12,
        uniqueItems=True,
    ),
    "physical_size_m": _list(
        "How wide and how high one repeat of the texture is, in metres.",
        {"type": "number", "exclusiveMinimum": 0},
        2,
        2,
    ),
    "license": _choice("The licence that the textures are under.", _LICENCES) | {"type": "string"},
    "author": _string("The person or site to credit.", minLength=1),
    "ai_generated": {"description": "The project takes no art made by AI.", "const": False},
    "delivery": {"description": "Where the image files are.", "oneOf": [_HOSTED, _EXTERNAL]},
    "maps": _object(
        "The image file for each role. A plain colour needs none.",
        {},
        {role: _string(doc, pattern=r"^tex_[a-z0-9_]+\.png$") for role, doc in _ROLES.items()},
    ),
}
_OPTIONAL = {
    "albedo_color": _list(
        "Red, green and blue, in sRGB. It tints the albedo map, or is the colour if there is none.",
        _fraction(""),
        3,
        3,
        default=[1, 1, 1],
    ),
    "roughness": _fraction(
        "One roughness for the whole surface: 0 is a mirror, 1 is matte."
        " A roughness or orm map overrides it.",
        default=1,
    ),
    "metallic": _fraction(
        "One metalness for the whole surface. A metallic or orm map overrides it.", default=0
    ),
    "alpha": _object(
        "Makes the surface see-through where the albedo map's alpha says so.",
        {"mode": _choice("How transparency is drawn.", _MODES)},
        {"threshold": _fraction("With scissor, pixels of less alpha are cut out.", default=0.5)},
    ),
    "notes": _string("Anything worth knowing: the source, or why a convention is bent."),
}

DEFAULT_SCHEMA = _object("One material of the shared library.", _REQUIRED, _OPTIONAL)
