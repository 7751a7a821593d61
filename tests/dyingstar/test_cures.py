"""The starter, and the quick fixes that finish a manifest."""

import json
import os

import pytest

from matls.formats.dyingstar.examples import (
    CUT_OUT,
    FOLDER,
    GREY,
    ID,
    MEMBERS,
    OPENGL_NORMAL,
    SCHEMA_PATH,
    TAGS_PATH,
    WAVES,
    colour,
    mapped,
    material,
    named,
)
from matls.formats.dyingstar.locations import LIBRARY
from tests.dyingstar.samples import MANIFEST, tex


def _started(project):
    text = project.write({MANIFEST: "$0"}).accept("DyingStar material")
    project.write({MANIFEST: text})
    return json.loads(text)


@pytest.mark.parametrize(
    "images",
    [
        {"albedo": colour(), "normal": OPENGL_NORMAL, "roughness": GREY, "height": WAVES},
        {"albedo": CUT_OUT, "orm": colour()},
        {"roughness": GREY},
    ],
)
def test_the_starter_beside_good_maps_is_clean(project, images):
    manifest = _started(project.write(mapped(**images)))
    assert manifest["maps"] == {role: os.path.basename(tex(role)) for role in images}
    assert project.findings() == []


def test_the_starter_prefers_the_packed_map_and_the_usual_name(project):
    project.write(mapped(ao=GREY, orm=colour(), albedo=colour()) | {tex("a_color"): colour()})
    names = {role: os.path.basename(tex(role)) for role in ("albedo", "orm")}
    assert _started(project)["maps"] == names


def test_the_starter_follows_the_projects_schema(project):
    properties = {"license": {"enum": ["MIT"]}, "mood": {"enum": ["calm"]}}
    schema = {"properties": properties, "required": ["license", "mood"]}
    manifest = _started(project.write(material() | {SCHEMA_PATH: json.dumps(schema)}))
    assert (manifest["license"], manifest["mood"], project.findings()) == ("MIT", "calm", [])


def test_an_empty_object_becomes_clean_by_first_fixes_alone(project):
    project.write(mapped(albedo=colour(), roughness=GREY) | {MANIFEST: "{}"})
    for _ in MEMBERS:
        for title in [each for each in project.cures(MANIFEST) if "white" not in each][:1]:
            project.cure(MANIFEST, title)
    assert project.findings() == []
    assert list(json.loads(project.read(MANIFEST))["maps"]) == ["albedo", "roughness"]


def test_no_licence_or_author_is_made_up_unasked(project):
    before = project.write(material(license=None, author=None)).read(MANIFEST)
    assert project.fixed(MANIFEST, unsafe=True) == before


@pytest.mark.parametrize(
    ("usage", "after"),
    [
        ('["floor"]', '["floor", "oily"]'),
        ('[\r\n\t\t"floor"\r\n\t]', '[\r\n\t\t"floor",\r\n\t\t"oily"\r\n\t]'),
        ("[]", '["oily"]'),
    ],
)
def test_a_tag_is_added_in_the_vocabularys_layout(project, usage, after):
    vocabulary = '{"categories": {\r\n\t"family":["metal"],\r\n\t"usage": %s}}'
    project.write(material(tags=["metal", "oily"]) | {TAGS_PATH: vocabulary % usage})
    project.cure(MANIFEST, 'Add "oily" to tags.json, under "usage"')
    assert (project.read(TAGS_PATH), project.findings()) == (vocabulary % after, [])


def test_a_first_vocabulary_keeps_the_built_in_tags(project):
    project.write(named("mat_cheese_old", tags=["cheese", "worn"]))
    project.cure(
        f"{LIBRARY}/mat_cheese_old/material.json", 'Add "cheese" to tags.json, under "family"'
    )
    assert project.findings() == []


def test_a_misspelt_word_is_not_offered_to_the_vocabulary(project):
    project.write(material(tags=["metal", "Very Oily"]))
    assert list(project.cures(MANIFEST)) == ['Remove "Very Oily"']


def test_an_unlisted_map_is_listed_and_then_given_its_usual_name(project):
    project.write(material() | {f"{FOLDER}/tex_a_rough.png": GREY})
    project.cure(MANIFEST, 'List "tex_a_rough.png" as the roughness map')
    project.cure(MANIFEST, "Rename tex_a_rough.png to tex_metal_plate_roughness.png")
    assert project.findings() == []


@pytest.mark.parametrize("ending", ["ao", "color", "opacity", "sparkle"])
def test_a_map_is_not_listed_where_it_would_clash(project, ending):
    project.write(mapped(albedo=colour(), orm=colour()) | {tex(ending): GREY})
    assert (project.codes(), project.cures(MANIFEST)) == (["unlisted-map"], {})


@pytest.mark.parametrize("name", ["material.json", "preview.jpg", "tex_metal_plate_albedo.png"])
def test_a_name_in_the_wrong_case_is_mended(project, name):
    project.write(mapped(albedo=colour()))
    os.rename(f"{FOLDER}/{name}", f"{FOLDER}/{name.title()}")
    manifest = MANIFEST.replace(name, name.title())
    assert project.cure(manifest, f"Rename {name.title()} to {name}").findings() == []


def test_a_misplaced_material_moves_with_its_maps(project):
    project.write(mapped(albedo=colour()))
    os.renames(FOLDER, f"{LIBRARY}/metals/{ID}")
    project.cure(f"{LIBRARY}/metals/{ID}/material.json", f"Move the folder {ID} into the library")
    assert project.findings(MANIFEST) == []


def test_a_stray_manifest_moves_home_unless_one_is_there(project):
    project.write(material() | material("art"))
    assert project.cures("art/material.json") == {}
    os.remove(MANIFEST)
    project.cure("art/material.json", f"Move the file to {ID} in the library")
    assert project.findings(MANIFEST) == []


@pytest.mark.parametrize(
    ("files", "title"),
    [
        (mapped(albedo=CUT_OUT), 'Add "alpha", in blend mode'),
        (mapped({"alpha": {"mode": "blend"}}, albedo=colour()), 'Remove "alpha"'),
        (mapped({"physical_size_m": [2, 0.016]}, albedo=colour()), "Change to 0.01562"),
        (material(albedo_color=None), 'Add a white "albedo_color"'),
    ],
)
def test_one_fix_clears_the_finding(project, files, title):
    assert project.write(files).cure(MANIFEST, title).findings() == []


def test_a_missing_base_colour_is_first_offered_the_folders_albedo(project):
    project.write(mapped(albedo=colour()) | material(albedo_color=None))
    first = next(iter(project.cures(MANIFEST)))
    assert first == 'List "tex_metal_plate_albedo.png" as the albedo map'
    assert project.cure(MANIFEST, first).findings() == []
