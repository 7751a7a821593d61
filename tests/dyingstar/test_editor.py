"""Completion, hover, navigation, rename and colours."""

import json

import pytest

from matls.features import navigation
from matls.features.colours import colours_in
from matls.features.rename import Refused
from matls.formats.dyingstar.examples import (
    FOLDER,
    GREY,
    ID,
    SCHEMA_PATH,
    TAGS_PATH,
    colour,
    mapped,
    material,
    named,
)
from matls.formats.dyingstar.locations import LIBRARY
from tests.dyingstar.samples import MANIFEST, tex, typed

VOCABULARY = {
    TAGS_PATH: '{"categories": {"family": ["wood", "metal"],\n"usage": ["floor", "wall"]}}'
}
OWN_SCHEMA = {
    "properties": {
        "license": {"$ref": "#/$defs/licence"},
        "mood": {"description": "How it *feels*.", "oneOf": [{"const": "calm"}, {"const": "grim"}]},
    },
    "additionalProperties": False,
    "$defs": {"licence": {"enum": ["MIT"]}},
}
ALBEDO = '"maps": {"albedo": "tex_metal_$0plate_albedo.png"}'


@pytest.mark.parametrize(
    ("members", "labels"),
    [
        ('"$0', ["roughness", "metallic", "alpha", "notes"]),
        ('"license": "$0"', ["CC0-1.0", "CC-BY-4.0", "CC-BY-SA-4.0", "AGPL-3.0"]),
        ('"alpha": {"mode": $0}', ["scissor", "blend"]),
        ('"ai_generated": $0', ["false"]),
        ('"delivery": {"type": "$0"}', ["hosted", "external"]),
        ('"delivery": {"type": "external", $0}', ["provider", "urls"]),
        ('"maps": {"orm": "", "$0"}', ["albedo", "normal", "height", "emissive"]),
        ('"id": "$0"', [ID]),
        ('"tags": ["wall", "$0"]', ["metal", "wood", "floor"]),
    ],
)
def test_completion(project, members, labels):
    assert project.write(VOCABULARY | typed(members)).labels() == labels


def test_tags_show_their_category(project):
    project.write(typed('"tags": ["me$0'))
    assert project.completions().items[0][:4] == ("metal", '"metal"', "name", "family")
    assert '"tags": ["metal"\n' in project.accept("metal")


def test_the_roles_own_file_comes_first(project):
    files = {tex("ao"): GREY, tex("roughness"): GREY, f"{FOLDER}/a_roughness.png": GREY}
    project.write(files | typed('"maps": {"roughness": "$0"}'))
    assert [(each.label, each.detail) for each in project.completions().items] == [
        ("tex_metal_plate_roughness.png", "16 x 16 px"),
        ("a_roughness.png", "16 x 16 px"),
        ("tex_metal_plate_ao.png", "16 x 16 px"),
    ]


def test_the_projects_schema_drives_the_editor(project):
    project.write({SCHEMA_PATH: json.dumps(OWN_SCHEMA)})
    assert project.write(typed('"$0')).labels() == ["mood"]
    assert project.write(typed('"license": $0')).labels() == ["MIT"]
    assert project.write(typed('"mood": $0')).labels() == ["calm", "grim"]
    assert r"How it \*feels\*." in project.write(typed('"mo$0od": 1')).hover()
    assert "The licence that" in project.write(typed('"lic$0ense": 1')).hover()


def test_the_starter_is_a_clean_manifest(project):
    project.write(material() | {MANIFEST: "$0"})
    assert project.write({MANIFEST: project.accept("DyingStar material")}).codes() == []


def test_hover_on_a_key(project):
    hover = project.write(typed('"rough$0ness": 1')).hover()
    assert "0 is a mirror" in hover
    assert "Takes a number, 0 to 1. Default: `1`." in hover


def test_hover_on_a_tag(project):
    project.write(named("mat_metal_b", tags=["floor"]) | named("mat_metal_c"))
    hover = project.write(typed('"tags": ["fl$0oor"]')).hover()
    assert hover == "**tag** `floor`, of the category `usage`\n\nUsed by 2 materials."


def test_hover_on_a_map(project):
    hover = project.write(mapped(albedo=colour()) | typed(ALBEDO)).hover()
    assert "16 x 16 px, 3 channels, 8 bits" in hover
    assert "1000 px/m across, 1000 px/m down" in hover


def test_tags_lead_to_the_vocabulary_and_rename_across_the_library(project):
    other = f"{LIBRARY}/mat_metal_b/material.json"
    project.write(material() | VOCABULARY | named("mat_metal_b", tags=["metal", "floor"]))
    project.write(typed('"tags": ["metal", "fl$0oor"]'))
    assert project.definition() == (TAGS_PATH, '"usage": ["«floor»", "wall"]}}')
    assert [name for name, _ in project.references()] == [other, MANIFEST]
    with pytest.raises(Refused, match="taken"):
        project.rename("wall")
    assert "Blender" in project.rename("deck")[0]
    assert all('"deck"' in project.read(name) for name in (other, MANIFEST, TAGS_PATH))
    assert project.codes() == []


@pytest.mark.parametrize(
    ("files", "members", "reason"),
    [
        (VOCABULARY, '"tags": ["met$0al"]', "part of its materials' ids"),
        ({}, '"tags": ["fl$0oor"]', "built in"),
        ({}, '"id": "mat_$0metal_plate"', "breaks every imported model"),
    ],
)
def test_renames_that_would_break_something_are_refused(project, files, members, reason):
    with pytest.raises(Refused, match=reason):
        project.write(files | typed(members)).rename("other")


def test_a_map_is_a_link_and_can_be_renamed(project):
    tres = f"{FOLDER}/{ID}.tres"
    project.write({tres: f'[ext_resource path="res://{tex("albedo")}" id="1"]\n'})
    project.write(mapped(albedo=colour()) | typed(ALBEDO))
    assert project.definition() == (tex("albedo"), "")
    links = navigation.links(*project.checker().open(project.cursor[0]))
    assert str(project.root / tex("albedo")) in [path for _, path in links]
    project.rename("tex_a.png")
    assert '"albedo": "tex_a.png"' in project.read(MANIFEST)
    project.move(f"{FOLDER}/tex_a.png", f"{FOLDER}/tex_b.png")
    assert '"albedo": "tex_b.png"' in project.read(MANIFEST)
    assert f'{FOLDER}/tex_b.png" id' in project.read(tres)


def test_moves_that_break_something_are_told(project):
    project.write(mapped(albedo=colour()) | named("mat_metal_b"))
    (caveat,) = project.move(FOLDER, f"{LIBRARY}/mat_metal_sheet")
    assert "breaks every imported model" in caveat
    old = f"{LIBRARY}/mat_metal_sheet/tex_metal_plate_albedo.png"
    (caveat,) = project.move(old, f"{LIBRARY}/mat_metal_b/tex_c.png")
    assert "will not be found there" in caveat


def test_albedo_color_has_a_swatch(project):
    project.write(material())
    (found,) = colours_in(*project.checker().open(str(project.root / MANIFEST)))
    assert found.rgba == (0.6, 0.6, 0.7, 1)
    assert found.write((1, 128 / 255, 0, 0.5)) == "[1, 0.502, 0]"


def test_every_feature_survives_a_half_typed_file(project):
    files = mapped({"alpha": {"mode": "blend"}}, albedo=colour()) | VOCABULARY
    files[f"{FOLDER}/{ID}.tres"] = f'[ext_resource path="res://{tex("ao")}" id="1"]\n[resource]\n'
    files[f"{FOLDER}/{ID}.tres"] += f'resource_name = "{ID}"\nao_texture = ExtResource("1")\n'
    project.write(files)
    for name in (MANIFEST, TAGS_PATH, f"{FOLDER}/{ID}.tres"):
        data = files[name].encode()
        for end in range(0, len(data), 3):
            project.exercise(name, data[:end])
