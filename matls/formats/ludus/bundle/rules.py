"""The rules of bundles. The tables in `layouts.py` and `models.py` say where each applies."""

import math

from matls.core.findings import ERROR, WARNING, Example, Rule, Severity
from matls.formats.ludus.examples import bundle, cooked

_WHOLE = bundle("a bundle as it was cooked")
_LAMP = cooked(Emission=(5, 5, 5), AreaSourceId=1)


def _rule(code: str, severity: Severity, why: str, bad: Example, good: Example = _WHOLE) -> Rule:
    return Rule(code, severity, why, bad=bad, good=good, format="ludus")


NOT_A_BUNDLE = _rule(
    "not-a-bundle",
    ERROR,
    """The file does not begin with `LUSCN01` and a zero byte, as bundles of every version do. It
    is often a Git LFS pointer whose content was never fetched.""",
    {"room.luscn": "version https://git-lfs.github.com/spec/v1\n"},
)
UNKNOWN_VERSION = _rule(
    "unknown-version",
    WARNING,
    """The bundle is of a later version than matlint knows, so nothing else in it is checked. A
    newer engine may well take it.""",
    bundle("a version 15 bundle", header={"Version": 15}),
    bundle("a version 14 bundle"),
)
BUNDLE_LENGTH = _rule(
    "bundle-length",
    ERROR,
    """The file ends before its last record does, or goes on after it. It was cut short or added
    to, or one of its counts or sizes is wrong.""",
    bundle("a bundle without its last 10 bytes", lambda data: data[:-10]),
)
BAD_SIZE = _rule(
    "bad-size",
    ERROR,
    """A texture, a mesh or the environment has sizes that do not go together. What follows it
    cannot be found, so the check stops there.""",
    bundle("a 1 x 1 texture of 3 bytes", textures=[{"ByteCount": 3}]),
    bundle("a 1 x 1 texture of 4 bytes", textures=[{}]),
)
NOT_FINITE = _rule(
    "not-finite",
    ERROR,
    "A number is infinite or NaN, which no field of a bundle may be.",
    cooked(Roughness=math.nan),
    cooked(Roughness=0.5),
)
BAD_INDEX = _rule(
    "bad-index",
    ERROR,
    "A record refers to a texture, mesh or material that the bundle lacks. They count from 0.",
    bundle("one texture, and a material with Texture 1", textures=[{}], materials=[{"Texture": 1}]),
    cooked(1, Texture=0),
)
UNUSED_FIELD_SET = _rule(
    "unused-field-set",
    ERROR,
    """A field that has no use here is not at its resting value. It is reserved, or belongs to a
    feature that is off, or the material's model does not read it.""",
    cooked(AlphaMode=0, AlphaCutoff=0.5),
    cooked(AlphaMode=0, AlphaCutoff=0),
)
SURFACE_MAP_AS_COLOUR = _rule(
    "surface-map-as-colour",
    ERROR,
    """A texture is both a surface map and a colour map. The engine holds each texture either as
    linear data or as sRGB, for the whole bundle, so it does not matter which materials use it.""",
    cooked(1, Texture=0, SurfaceTexture=0),
    cooked(2, Texture=0, SurfaceTexture=1),
)
BAD_SOURCE_ID = _rule(
    "bad-source-id",
    ERROR,
    """A source id is 0 or repeated. Every object, light and emitting material needs one. Two
    objects cannot share theirs, nor can two lights; materials can.""",
    cooked(Emission=(5, 5, 5), AreaSourceId=0),
    _LAMP,
)
MODEL_TOO_NEW = _rule(
    "model-too-new",
    ERROR,
    "The material's model came with a later version than the bundle's header states.",
    bundle("a version 7 bundle with Model 6", version=7, materials=[{"Model": 6}]),
    bundle("a version 8 bundle with Model 6", version=8, materials=[{"Model": 6}]),
)
MODEL_CONFLICT = _rule(
    "model-conflict",
    ERROR,
    """Two fields do not go together under the material's model. A diffuse and conductor mix has
    one width for both directions, and glass that disperses needs an index above 1.""",
    cooked(Model=6, AlphaU=0.2, AlphaV=0.4),
    cooked(Model=6, AlphaU=0.2, AlphaV=0.2),
)
DAMAGED_NAME = _rule(
    "damaged-name",
    ERROR,
    "A material's name is not UTF-8, or the bytes after it are not all zero.",
    cooked(Name=b"Brass", NameBytes=3),
    cooked(Name=b"Brass", NameBytes=5),
)
BAD_PROGRAM = _rule(
    "bad-program",
    ERROR,
    """A material's compiled program cannot run. A count, opcode or parameter is out of range, a
    register is read before it is written, or something unused is not zero. The first fault of
    each program is reported.""",
    bundle("a program that is all zeros", materials=[{"Model": 9, "Program": bytes(656)}]),
    bundle("a program with one diffuse lobe", materials=[{"Model": 9}]),
)
SINGULAR_MATRIX = _rule(
    "singular-matrix",
    ERROR,
    "An object's matrix cannot be inverted: it flattens the mesh, usually by a scale of 0.",
    bundle("an object scaled by 1, 0, 1", objects=[{"Matrix": (1, 0, 0, 0, 0, 0, 0, 0, 1)}]),
    bundle("an object scaled by 1, 1, 1"),
)
EMITS_NOTHING = _rule(
    "emits-nothing",
    WARNING,
    "A material has an area source id or an emission texture, but its `Emission` is zero.",
    cooked(Emission=(0, 0, 0), AreaSourceId=1),
    _LAMP,
)
MASK_WITHOUT_TEXTURE = _rule(
    "mask-without-texture",
    WARNING,
    "A material is masked, but has no base colour texture whose alpha could mask it.",
    cooked(AlphaMode=1),
    cooked(1, AlphaMode=1, Texture=0),
)
UNRESOLVED_MODEL = _rule(
    "unresolved-model",
    WARNING,
    "The material is the placeholder that an import leaves. It loads, but renderers refuse it.",
    cooked(Model=7),
    cooked(Model=1),
)
UNEQUAL_ALPHAS = _rule(
    "unequal-alphas",
    WARNING,
    """A conductor or coated diffuse material is rougher one way than the other. It loads, but the
    reference renderer takes only equal widths.""",
    cooked(Model=2, AlphaU=0.2, AlphaV=0.4),
    cooked(Model=2, AlphaU=0.2, AlphaV=0.2),
)
