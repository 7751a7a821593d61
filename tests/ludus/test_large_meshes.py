"""Runs of numbers are kept out of the tree. Nothing that the user sees may depend on that."""

import json

from matls.formats.ludus.scene import objects
from tests.ludus.samples import SCENE, scene, thing


def strip(count):
    positions = [[at // 2, at % 2, 0] for at in range(count)]
    return thing(positions=positions, polygons=[[at, at + 1, at + 2] for at in range(count - 2)])


def test_faults_deep_in_a_mesh_are_placed(project):
    written = json.dumps(scene(objects=[strip(9000)]))
    for old, new in [
        ("[2000, 1, 0]", "[2000, 1, 7e6]"),
        ("[3000, 1, 0]", "[3000, 1., 0]"),
        ("[0, 1, 2]", "[-0, 1, 2]"),
        ("[8000, 8001, 8002]", "[8000, 8002, 8004]"),
        ("[8997, 8998, 8999]", "[8997, 8998, 9000]"),
    ]:
        written = written.replace(old, new)
    assert project.write({SCENE: written}).marked() == [
        ("out-of-range", "7e6"),
        ("invalid-json", "1."),
        ("wrong-type", "-0"),
        ("bad-polygon", "[8000, 8002, 8004]"),
        ("out-of-range", "9000"),
    ]


def test_a_mesh_that_is_wrong_throughout_is_given_up_on(project):
    project.write({SCENE: json.dumps(scene(objects=[thing(positions=[[2e6, 0, 0]] * 9000)]))})
    assert project.findings()[-1]["message"] == "1,800 more findings not shown"


def test_positions_and_corners_are_counted_across_the_file(source, monkeypatch):
    monkeypatch.setattr(objects, "_MOST", {"positions": (6, "points"), "polygons": (9, "corners")})
    found = source(scene(objects=[thing(name=name) for name in "abcde"]))
    assert found == ["objects[2].positions", "objects[3].polygons"]


def test_a_repeated_mesh_is_not_dropped_unasked(project):
    other = '"positions": [[9, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 0]], "positions"'
    written = json.dumps(scene(objects=[strip(4)])).replace('"positions"', other)
    assert project.write({SCENE: written}).fixed(SCENE) == written
