"""Models, scenes, prefabs, worlds, maps and scenarios: only the names in them are checked."""

from __future__ import annotations

from collections.abc import Iterator

from matls.core.findings import WARNING, Example, Finding, Fix, Related, Rule, Set, value_at
from matls.core.text import quoted
from matls.formats.base.checks import checks
from matls.formats.veduta import assets, project
from matls.formats.veduta.clips import EntityClips
from matls.formats.veduta.examples import source, textured, vmat
from matls.formats.veduta.material import MISSING_TEXTURE
from matls.formats.veduta.namespaces import MATERIALS, TEXTURES
from matls.formats.veduta.source import SourceKind
from matls.shapes import Anything, Dynamic, Field, ListOf, Record, Ref, Shape, Text, ValueContext
from matls.syntax.values import Value, objects_in
from matls.workspace.file import File
from matls.workspace.names import missing_name


def _scene(entity: str) -> dict[str, str]:
    return source(
        "scene", "assets/scenes/main.vscene", f'"entities": [{{"name": "box", {entity}}}]'
    )


def _animated(clip: str) -> Example:
    sheet = '"grid": [2, 1], "clips": {"open": {"frames": [0, 1], "fps": 8}}'
    return {**textured(texture=sheet), **_scene(f'"material": "crate", "anim": "{clip}"')}


_WORLD = source(
    "world", "assets/worlds/land.vworld", '"biomes": [{"name": "a", "ground": "crate"}]'
)

MISSING_MATERIAL = Rule(
    "missing-material",
    WARNING,
    """No `.vmat` of that name is under the materials folder. The engine builds, and draws the
    default material: white, opaque and lit.""",
    bad=_scene('"material": "crate"'),
    good=_scene('"material": "crate"') | vmat(),
    format="veduta",
)
MISSING_CLIP = Rule(
    "missing-clip",
    WARNING,
    "An entity's `anim` is not a clip of any texture that its material or its model wears.",
    bad=_animated("opne"),
    good=_animated("open"),
    format="veduta",
)
GROUND_NOT_TILING = Rule(
    "ground-not-tiling",
    WARNING,
    "A biome's ground repeats across the world, so its material needs a texture with `tiling`.",
    bad={**textured(), **_WORLD},
    good={**textured(texture='"tiling": true'), **_WORLD},
    format="veduta",
)


def _material(name: str, doc: str) -> Field:
    return Field(name, Ref(MATERIALS, MISSING_MATERIAL), doc)


def _list(name: str, doc: str, *fields: Field) -> Field:
    return Field(name, ListOf(Record(*fields, partial=True)), doc)


def _clip_of_entity(context: ValueContext) -> Shape:
    return Ref(EntityClips(context.parent.value if context.parent else None))


def _expected_value(context: ValueContext) -> Shape:
    # The engine compares it as text, so a name that does not exist is no fault.
    return Ref(MATERIALS) if context.sibling("path") == "material" else Anything()


_ENTITIES = _list(
    "entities",
    "The things placed here.",
    _material("material", "The entity's material. A material on a part of its model wins."),
    Field("model", Text("the name of a model"), "The entity's model."),
    Field(
        "anim",
        Dynamic(_clip_of_entity, Text("the name of a clip")),
        "The clip to play, from a texture of the entity's material or model.",
    ),
)


@checks(MISSING_CLIP, when="entities")
def _missing_clip(root: Value, file: File) -> Iterator[Finding]:
    for index, entity in objects_in(root["entities"]):
        name, clips = entity.get("anim"), EntityClips(entity)
        if type(name) is str and clips.lacks(file, name):
            yield missing_name(MISSING_CLIP, value_at("entities", index, "anim"), clips, file, name)


@checks(GROUND_NOT_TILING, when="biomes")
def _ground_not_tiling(world: Value, file: File) -> Iterator[Finding]:
    for index, biome in objects_in(world["biomes"]):
        material = assets.load(file, project.MATERIAL, biome.get("ground"))
        if material is None:
            continue
        name = material.get("texture")
        texture = assets.load(file, project.TEXTURE, name)
        fixes = []
        if name is None:
            fault, culprit = "has no texture", MATERIALS.find(file, biome["ground"])
        elif texture and not texture.get("tiling"):
            fault, culprit = (
                f"has the texture {quoted(name)}, which does not tile",
                TEXTURES.find(file, name),
            )
            if culprit:
                tiling = Set(True, route=("tiling",), path=culprit.path)
                fixes.append(Fix(f"Make {quoted(name)} tile", tiling))
        else:
            continue
        yield Finding(
            GROUND_NOT_TILING,
            value_at("biomes", index, "ground"),
            f'material {quoted(biome["ground"])} {fault}; a ground needs one with "tiling": true',
            related=[Related("change this file", path=culprit.path)] if culprit else [],
            fixes=fixes,
        )


MODEL = SourceKind(
    "model",
    _list("parts", "The model's shapes.", _material("material", "This part's material.")),
    partial=True,
)
SCENE = SourceKind("scene", _ENTITIES, partial=True, checks=[_missing_clip])
PREFAB = SourceKind("prefab", _ENTITIES, partial=True, checks=[_missing_clip])
WORLD = SourceKind(
    "world",
    _ENTITIES,
    _list(
        "biomes", "The kinds of land.", _material("ground", "The ground's material; it must tile.")
    ),
    Field(
        "terrain", Record(_material("water", "The water's material."), partial=True), "The relief."
    ),
    partial=True,
    checks=[_missing_clip, _ground_not_tiling],
)
MAP = SourceKind(
    "map",
    _list(
        "terrains",
        "What the map's cells can be.",
        _material("material", "The terrain's material, in place of a `texture`."),
        Field(
            "texture",
            Ref(TEXTURES, MISSING_TEXTURE),
            "The terrain's texture, in place of a `material`.",
        ),
    ),
    partial=True,
)
SCENARIO = SourceKind(
    "scenario",
    _list(
        "expect",
        "What must hold.",
        Field("value", Dynamic(_expected_value, Anything()), "The value to compare with."),
    ),
    partial=True,
)
