"""The fields of scenes, projects and chains, as far as they lead to materials."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence

from matls.core.answers import Note
from matls.core.findings import WARNING, Finding, change_to, value_at
from matls.core.text import code_span, quoted
from matls.formats.nacatamalon.game import model
from matls.formats.nacatamalon.scene.builtins import BUILTINS, Builtin, builtin_named
from matls.formats.nacatamalon.scene.key_fields import PATHS, SHADER_ASSET, TEXTURE_ASSET
from matls.formats.nacatamalon.scene.knob_fields import UNIFORMS
from matls.formats.nacatamalon.scene.material_fields import MESH_MATERIAL, SPRITE_MATERIAL, TEXTURE
from matls.formats.nacatamalon.scene.namespaces import KEYS
from matls.formats.nacatamalon.scene.shapes import ByType, Offering, Several, Surroundings
from matls.shapes import (
    Anything,
    Bool,
    Check,
    Dynamic,
    Field,
    ListOf,
    MapOf,
    Name,
    OneOf,
    Record,
    Shape,
    Text,
    ValueCandidate,
    ValueContext,
    ValuePolicy,
    WholeItem,
    rules,
)
from matls.shapes.policy import shown
from matls.shapes.samples import sample_of
from matls.syntax.values import Value, is_number, member, text_of
from matls.workspace.file import File


def _builtin_note(builtin: Builtin) -> Note:
    knobs = (code_span(f"{name} = {numbers}") for name, numbers in builtin.defaults.items())
    return Note(f"{builtin.doc}\n\nKnobs: {', '.join(knobs)}.")


def _builtins(context: ValueContext) -> Iterable[ValueCandidate]:
    return (ValueCandidate(name, note=_builtin_note(each)) for name, each in BUILTINS.items())


def _explain_builtin(context: ValueContext) -> Note | None:
    builtin = builtin_named(text_of(context.value).strip())
    return builtin and _builtin_note(builtin)


def _is_undecided(entry: dict[str, Value]) -> bool:
    return not any(entry.get(key) for key in ("builtin", "effect", "shader", "overlay"))


def _effects(context: ValueContext) -> Iterable[WholeItem]:
    for name, each in BUILTINS.items():
        knobs = {knob: json.loads(f"[{n}]" if "," in n else n) for knob, n in each.defaults.items()}
        members = {"builtin": name, "uniforms": knobs} if knobs else {"builtin": name}
        yield WholeItem(name, members, each.doc, ["builtin"])
    shader = sample_of(PATHS["shader"], context.child("effect"))
    yield WholeItem("effect", {"effect": shader}, "A shader of your own.")
    yield WholeItem("overlay", {"overlay": True}, "Where overlays are drawn.", ["overlay"])


_GLYPHS = Record(Field("glyphs", Text(), "The letters that `ascii` draws with."))
_CHAIN = ListOf(
    Record(
        Field(
            "builtin",
            Offering(Text("the name of a built-in effect"), _builtins, _explain_builtin),
            "One of the engine's own effects.",
            offered=_is_undecided,
        ),
        Field(
            "effect",
            PATHS["shader"],
            "A `post` or `sprite2d` shader, by its path.",
            offered=_is_undecided,
        ),
        Field("shader", PATHS["shader"], "The old name of `effect`.", offered=lambda entry: False),
        Field("uniforms", UNIFORMS, "The knobs' values."),
        Field(
            "options",
            Dynamic(lambda context: _GLYPHS, MapOf(Anything())),
            "Settings that are no numbers. Only `ascii` has one: `glyphs`.",
            offered=lambda entry: entry.get("builtin") == "ascii",
        ),
        Field(
            "palette", PATHS["texture"], "The colours for `paletteMatch` or for a shader, by path."
        ),
        Field("lut", PATHS["texture"], "The table for `lutGrade` or for a shader, by path."),
        Field("enabled", Bool(), "With `false` the effect stays off.", default="true"),
        Field("name", Text(), "A label for the entry."),
        Field(
            "overlay",
            Bool(),
            "Makes this the place where overlays are drawn.",
            offered=_is_undecided,
        ),
        items=_effects,
    )
)


_PICTURE = Field("texture", TEXTURE, "The picture, by its key in `assets`.")
_DRESS = (
    Field("material", SPRITE_MATERIAL, "The shader that draws it, and that shader's values."),
    Field("uniforms", UNIFORMS, "Values of the material's knobs for this object alone."),
)
_LAYERS = Several(
    Surroundings(*_DRESS, shown=[Field("name", Text(), "Which layer of the map it is.")])
)
_COMPONENT = ByType(
    "What the component is. Only the types that have to do with materials are listed.",
    {
        "sprite": ("A picture.", Surroundings(*_DRESS, shown=[_PICTURE])),
        "nine-slice": (
            "A picture that stretches in the middle.",
            Surroundings(*_DRESS, shown=[_PICTURE]),
        ),
        "text": ("Letters.", Surroundings(*_DRESS, shown=[_PICTURE])),
        "tilemap": (
            "A map of tiles.",
            Surroundings(Field("layers", _LAYERS, "A material for each layer."), shown=[_PICTURE]),
        ),
        "mesh": (
            "A model.",
            Surroundings(Field("material", MESH_MATERIAL, "Its surface and lighting.")),
        ),
        "filter": (
            "Effects on this box alone.",
            Surroundings(Field("effects", _CHAIN, "The effects, in order.")),
        ),
        "sprite-texture": (
            "A texture that the scene draws.",
            Surroundings(
                shown=[Field("key", Name(KEYS["texture"]), "What materials call the texture.")]
            ),
        ),
    },
    [Field("texture", TEXTURE, _PICTURE.doc, offered=lambda component: False)],
)
_CHILDREN = Several(Anything())
_CHILDREN.item = _BOX = Surroundings(
    Field("components", Several(_COMPONENT), "What the box shows and does."),
    Field("children", _CHILDREN, "The boxes inside it."),
)
_ASSET = ByType(
    "What the asset is. Only the types that materials use are listed.",
    {
        "shader": ("A `.wgsl` or `.shader` file.", SHADER_ASSET),
        "texture": ("A picture.", TEXTURE_ASSET),
    },
)


class _Document(Surroundings):
    """With another `format` the engine reads nothing more. A pack may wrap it in `wrappers`."""

    def __init__(
        self, formats: Sequence[str], *fields: Field, wrappers: Sequence[str] = ()
    ) -> None:
        format = Field(
            "format", OneOf({formats[0]: ""}), "Says what the file is.", required=bool(wrappers)
        )
        version = Field(
            "version", Anything("a number, at most 1", 0), "The version of the format.", default="1"
        )
        super().__init__(*fields, shown=[format, version])
        self._format = formats[0]
        self._wrappers = wrappers

    def child(self, step: str | int) -> Shape | None:
        return self if step in self._wrappers else super().child(step)

    def compile(self, policy: ValuePolicy) -> Check:
        check_fields = super().compile(policy)

        def check(value: Value, file: File) -> list[Finding] | None:
            route, body = model.body_of(value) if self._wrappers else ((), value)
            if model.has_right_format(body, is_project=not self._wrappers):
                found = [*_newer(member(body, "version")), *(check_fields(body, file) or ())]
            else:
                found = [self._other_format(member(body, "format"))]
            return [each.below(*route) for each in found]

        return check

    def _other_format(self, format: Value) -> Finding:
        rule = rules.MISSING_FIELD if format is None else rules.UNKNOWN_VALUE
        found = "missing" if format is None else f"found {shown(format)}"
        message = f"{found}; want {quoted(self._format)}, or the engine reads nothing of the file"
        return Finding(rule, value_at("format"), message, fixes=[change_to(self._format)])


def _newer(version: Value) -> Iterable[Finding]:
    if is_number(version) and version > 1:
        message = f"version {shown(version)} is newer than the engine reads fully; want 1"
        yield Finding(rules.OUT_OF_RANGE, value_at("version"), message, severity=WARNING)


SCENE_FIELDS = _Document(
    model.SCENE_FORMATS,
    Field("assets", Several(_ASSET), "What the scene loads, each under a key."),
    Field("root", _BOX, "The box that holds all others."),
    wrappers=model.WRAPPERS,
)
PROJECT_FIELDS = _Document(
    model.PROJECT_FORMATS, Field("post", _CHAIN, "The effects on the finished frame, in order.")
)
