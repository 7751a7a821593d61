import json
import math

import pytest

from matls.formats.ludus.scene import polygons
from tests.ludus.samples import (
    CAMERA,
    METAL,
    MODELS,
    SCENE,
    SLIT,
    changed,
    material,
    scene,
    slit,
    text,
    thing,
)

BRDF = MODELS["project_brdf"]["brdf"]


def test_every_model(source):
    assert source(scene(*(material(each, name=f"a/{each}") for each in MODELS))) == []


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"format": "ludus.world"}, "format"),
        ({"format": ...}, "format"),
        ({"version": 1.0}, "version"),
        ({"version": True}, "version"),
        ({"name": "", "description": ""}, "name"),
        ({"description": None}, "description"),
        ({"description": "é" * 512}, ""),
        ({"description": "é" * 512 + "."}, "description"),
        ({"$schema": "x"}, "$schema"),
        ({"materials": []}, "materials"),
        ({"materials": ...}, "materials"),
        ({"objects": []}, "objects"),
        ({"objects": [3]}, "objects[0]"),
        ({"objects": [thing(), thing()]}, "objects[1].name"),
        ({"camera": CAMERA}, ""),
        ({"camera": changed(CAMERA, up=...)}, "camera.up"),
        ({"camera": changed(CAMERA, target=[0, 0, 3.0])}, "camera.target"),
        ({"camera": changed(CAMERA, up=[0, 1e-6, 1])}, "camera.up"),
        ({"camera": changed(CAMERA, up=[0, 1e-200, 0])}, ""),
        ({"camera": changed(CAMERA, up=[0, 0, 0], eye=[2e6, 0, 0])}, "camera.eye[0] camera.up"),
        ({"camera": changed(CAMERA, vertical_fov_degrees=180)}, "camera.vertical_fov_degrees"),
    ],
)
def test_root(source, changes, expected):
    assert source(scene(**changes)) == expected.split()


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        (material(model="glass", roughness=7, ior=1.5), "model"),
        (material(model=...), "model"),
        (material(name=...), "name"),
        (material(name=""), "name"),
        (material(name="é" * 64), ""),
        (material(name="é" * 65), "name?"),
        (material(base_color=[1, 1]), "base_color"),
        (material(base_color=[1, None, 1.01]), "base_color[1] base_color[2]"),
        (material(base_color=..., base_colour=[1, 1, 1]), "base_colour"),
        (material(metallic=0), "metallic"),
        (
            material(emission={"radiance": [0, 1e4, 1e300], "two_sided": 1}),
            "emission.radiance[2]? emission.two_sided",
        ),
        (material(emission={}), "emission.radiance"),
        (material("metallic_roughness", roughness=0.045), ""),
        (material("skin", roughness=0.044), ""),
        (material("skin", scattering_distance=[0, 0, 0.11]), "scattering_distance[2]"),
        (material("mix", conductor={"alpha": 0, **METAL}), "conductor.alpha"),
        (material("mix", conductor={"alpha": 1, **METAL, "eta": [1, 1e-46, 1]}), "conductor.eta"),
        (material("mix", conductor={"alpha": 1, **METAL, "eta": [1, -1, 1]}), "conductor.eta[1]"),
        (material("project_brdf", roughness=0.044), "roughness"),
        (material("project_brdf", name="/a/b"), "name"),
        (material("project_brdf", name="a/"), "name"),
        (material("project_brdf", name="a//"), ""),
        (material("project_brdf", brdf=BRDF | {"weights": [0.0005, 0.0005, 0]}), ""),
        (material("project_brdf", brdf=BRDF | {"weights": [0.0005, 0.0004, 0]}), "brdf.weights"),
        (material("hair_card", hair={"primary_shift_degrees": -31}), "hair.primary_shift_degrees"),
        (material("medium_interface", base_color=[1, 1, 1]), "base_color"),
        (
            material("medium_interface", medium={"type": "fog", "absorption": [0, 0, 0]}),
            "medium.type",
        ),
    ],
)
def test_material(source, members, expected):
    assert source(scene(members)) == [f"materials[0].{each}" for each in expected.split()]


def test_across_materials(source):
    assert source(scene(material(), material())) == ["materials[1].name"]
    media = [material("medium_interface", name=name) for name in "ab"]
    assert source(scene(*media)) == ["materials[1].model"]
    assert source(scene(*(material(name=str(each)) for each in range(257)))) == ["materials"]


def test_a_typo_does_not_also_make_its_material_unused(source):
    materials = material(name="Brass"), material(name="Oak")
    found = source(scene(*materials, objects=[thing(material="brass")]))
    assert found == ["materials[1]?", "objects[0].material"]


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        (thing(positions=...), "positions"),
        (thing(polygons=...), "polygons"),
        (thing(positions=..., polygons=...), "positions"),
        (thing(aperture=SLIT), "aperture"),
        (thing(aperture=SLIT, positions=...), "polygons"),
        (thing(positions=[]), "positions"),
        (
            thing(positions=[[0, 0, 0], [0, 0], [True, 0, 2e6]]),
            "positions[1] positions[2][0] positions[2][2]",
        ),
        (
            thing(polygons=[[0, 1], [0, 1, 3], [0, 1.0, -1], [0] * 65]),
            "polygons[0] polygons[1][2] polygons[2][1] polygons[2][2] polygons[3]",
        ),
        (slit(), ""),
        (slit(normal=[0, 0, 0]), "aperture.normal"),
        (slit(up=[0, 1, 1e-8]), "aperture.up"),
        (slit(slit_length=2.1, opening=4), "aperture.slit_length aperture.opening"),
        (slit(screen_width=0), "aperture.screen_width"),
        (slit(center=[999_998, 999_999, 1e6]), ""),
        (slit(center=[-999_999, 0, 0]), "aperture"),
    ],
)
def test_object(source, members, expected):
    assert source(scene(objects=[members])) == [f"objects[0].{each}" for each in expected.split()]


def ring(count, step=1):
    angles = (2 * math.pi * step * each / count for each in range(count))
    return [[math.cos(angle), math.sin(angle), 5] for angle in angles]


@pytest.mark.parametrize("many_pairs", [0, 10**9], ids=["in-bulk", "one-by-one"])
def test_polygons(project, monkeypatch, many_pairs):
    monkeypatch.setattr(polygons, "_MANY_PAIRS", many_pairs)
    outlines = [
        (ring(64), None),
        (ring(4, -1), None),
        ([[0, 0, 0], [1, 0, 0], [1, 1, 1e-10], [0, 1, 0]], None),
        ([[0, 0, 0], [1, 0, 0], [1, 1, 1e-8], [0, 1, 0]], "not flat"),
        ([[0, 0, 0], [1, 0, 0], [2, 0, 0]], "no area"),
        ([[0, 0, 0], [1, 0, 0], [2, 0, 0], [0, 1, 0]], "not strictly convex"),
        ([[0, 0, 0], [1, 0, 0], [1, 0, 0], [0, 1, 0]], "not strictly convex"),
        (ring(5, 2), "not strictly convex"),
    ]
    objects = [
        thing(name=str(index), positions=points, polygons=[list(range(len(points)))])
        for index, (points, _) in enumerate(outlines)
    ]
    found = project.write({SCENE: text(scene(objects=objects))}).findings()
    assert [each["path"] for each in found] == [f"objects[{at}].polygons[0]" for at in range(3, 8)]
    assert all(why in each["message"] for each, (_, why) in zip(found, outlines[3:], strict=True))


@pytest.mark.parametrize(
    ("old", "new", "codes"),
    [
        ("{", "\ufeff{", ["byte-order-mark"]),
        ("\n", "\r\n", []),
        ("[0, 1, 2]", "[-0, 1, 2]", ["wrong-type"]),
        ("[1, 0, 0]", "[1, -0, 0]", []),
        ("[1, 0, 0]", "[1, NaN, 0]", ["invalid-json"]),
        ("[1, 0, 0]", "[1, 1e999, 0]", ["wrong-type"]),
        ('"Room"', '"Room", "name": "Room"', ["duplicate-key"]),
        ('"Room"', '"Room" /* a */', ["json-comment"]),
    ],
)
def test_strict_json(project, old, new, codes):
    written = (json.dumps(scene()) + "\n").replace(old, new, 1)
    assert project.write({SCENE: written}).codes() == codes


def test_a_file_over_16_mib_is_refused(project):
    assert project.write({SCENE: text(scene()) + " " * (16 << 20)}).codes() == ["over-limit"]


def test_other_json_files_are_known_by_how_they_begin(project):
    faulty = scene(version=2)
    project.write(
        {
            "named.json": "\n " + text(faulty),
            "late.json": text({"version": 2} | faulty),
            "notes.txt": text(faulty),
            "UPPER.LUSCENE.JSON": "{}",
        }
    )
    assert {each["file"] for each in project.findings()} == {"UPPER.LUSCENE.JSON"}
    found = project.findings("named.json", "late.json", "notes.txt")
    assert [each["file"] for each in found] == ["named.json"]


@pytest.mark.parametrize("write", [text, json.dumps])
def test_format_is_moved_to_the_top(project, write):
    project.write({SCENE: write({"version": 1} | scene())})
    assert project.marked() == [("format-not-first", '"format"')]
    assert project.fixed(SCENE) == write(scene())


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (scene(material(base_color="#ff8000")), scene(material(base_color=[1, 0.21586, 0]))),
        (scene(material("skin", roughness=0)), scene(material("skin", roughness=0.045))),
        (scene(material(model="lambert")), scene()),
        (scene(objects=[thing(material="A/b")]), scene(objects=[thing()])),
    ],
)
def test_guesses_are_fixed_only_when_asked(project, before, after):
    project.write({SCENE: text(before)})
    assert json.loads(project.fixed(SCENE)) == before
    assert json.loads(project.fixed(SCENE, unsafe=True)) == after
