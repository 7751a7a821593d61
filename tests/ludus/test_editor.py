import json

import pytest

from matls.features import rename
from matls.features.colours import colours_in
from tests.ludus.samples import MODELS, SCENE, material, programmed, scene, text, thing

TINT = {"input": "base_color"}


def at(project, value, old="", new=""):
    return project.write({SCENE: json.dumps(value).replace(old, new, 1)})


def two_programs(reader="tint"):
    first = programmed(
        {"tint": TINT, "dim": {"multiply": [reader, 0.5]}, "z": {"clamp": "dim"}}, "z", "tint"
    )
    return scene(first, programmed({"tint": TINT}, "tint", name="other"))


@pytest.mark.parametrize(
    ("members", "labels"),
    [
        ({}, "model name"),
        ({"model": "diffuse"}, "base_color name emission"),
        ({"model": "mix", "name": "a"}, "base_color weight conductor emission"),
        ({"model": "medium_interface"}, "medium name"),
    ],
)
def test_keys_follow_the_model(project, members, labels):
    assert at(project, scene(members | {"$0": 1})).labels() == labels.split()


def test_keys_follow_the_operation_and_what_is_there(project):
    lobe = {"operation": "cosine_power", "weight": 1, "$0": 1}
    assert at(project, scene(programmed({}, lobe))).labels() == ["roughness", "power"]
    assert len(at(project, scene(programmed({"a": {"$0": 1}}, 1))).labels()) == 7
    assert at(project, scene(programmed({"a": TINT | {"$0": 1}}, 1))).labels() == []
    assert at(project, scene(objects=[thing(polygons=..., **{"$0": 1})])).labels() == ["polygons"]


def test_values(project):
    assert at(project, scene(material(model="$0"))).labels() == list(MODELS)
    inputs = at(project, scene(programmed({"a": {"input": "$0"}}, 1))).labels()
    assert inputs == ["base_color", "roughness", "metallic"]
    assert "oren_nayar" in at(project, scene(programmed({}, {"operation": "$0"}))).labels()


def test_only_earlier_parameters_of_the_same_program_are_offered(project):
    (item,) = at(project, two_programs("$0")).completions().items
    assert (item.label, item.detail) == ("tint", 'input "base_color"')
    assert at(project, two_programs(), '"weight": "z"', '"weight": $0').labels() == [
        "tint",
        "dim",
        "z",
    ]
    assert at(project, two_programs([1, "$0", 1])).labels() == []


def test_a_material_is_completed_in_a_half_typed_object(project):
    whole = text(scene(material(name='Old "oak"')))
    project.write(
        {
            SCENE: whole.replace('"material": "Old \\"oak\\""', '"material": "O$0').replace(
                "O$0,", "O$0"
            )
        }
    )
    assert project.accept('Old "oak"') == whole


def test_hovers(project):
    lamp = scene(material(emission={"radiance": [1, 1, 1]}))
    assert "cooked as white and rough" in at(project, lamp, "emission", "emi$0ssion").hover()
    assert at(project, lamp, '"material": "a', '"material": "a$0').hover() == (
        '**material** `a/b`\n\nmodel `"diffuse"`, base_color `[0.5, 0.5, 0.5]`, emits light\n\n'
        "Used by 1 object: `Wall 0`."
    )
    note = at(project, two_programs(), '"clamp": "d', '"clamp": "d$0').hover()
    assert note == '**parameter** `dim`\n\n`multiply ["tint", 0.5]`'


def test_a_parameter_is_followed_and_renamed_within_its_program(project):
    project.write({SCENE: text(two_programs("ti$0nt"))})
    assert project.definition() == (SCENE, '"name": "«tint»",')
    assert project.references() == [(SCENE, '"weight": "«tint»"'), (SCENE, '"«tint»",')]
    with pytest.raises(rename.Refused, match="taken"):
        project.rename("z")
    project.rename("hue")
    assert project.read(SCENE) == text(two_programs()).replace('"tint"', '"hue"', 3)


def test_a_material_is_renamed_with_its_objects(project):
    at(project, scene(material("project_brdf")), '"a/b"', '"a$0/b"')
    with pytest.raises(rename.Refused, match="project/name"):
        project.rename("plain")
    project.rename('x/"y"')
    assert json.loads(project.read(SCENE)) == scene(material("project_brdf", name='x/"y"'))


def test_a_repeated_name_is_not_renamed(project):
    with pytest.raises(rename.Refused, match="more than one"):
        at(project, scene(material(), material()), '"a/b"', '"a$0/b"').rename("c")


def test_linear_colours_are_picked_as_srgb(project):
    at(project, scene(material(base_color=[1, 0.21586, 0], emission={"radiance": [9, 1, 1]})))
    (colour,) = colours_in(*project.checker().open(str(project.root / SCENE)))
    assert [round(each * 255) for each in colour.rgba] == [255, 128, 0, 255]
    for step in range(256):
        at(project, scene(material(base_color=json.loads(colour.write((step / 255, 0, 1, 1))))))
        (picked,) = colours_in(*project.checker().open(str(project.root / SCENE)))
        assert round(picked.rgba[0] * 255) == step


def test_the_starter_is_a_clean_scene(project):
    started = project.write({SCENE: "$0"}).accept("Ludus scene")
    assert project.write({SCENE: started}).run()[0] == 0
    assert project.findings() == []
