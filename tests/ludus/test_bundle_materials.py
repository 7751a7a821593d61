import re

import pytest

from matls.formats.ludus.bundle.writer import compiled, pieces
from tests.ludus.samples import BUNDLE, full_bundle

NAN, INF = float("nan"), float("inf")
LIT = {"Emission": (0, 0, 1), "AreaSourceId": 2**63}


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"Texture": 1, "AddressMode": 1, "Metallic": -0.0, "Roughness": 0.045}, ""),
        (
            {"Texture": 2, "AddressMode": 2, "Metallic": -1, "Roughness": 0.04499999},
            "Texture AddressMode Metallic Roughness",
        ),
        ({"Emission": (1, NAN, 1)}, "Emission"),
        ({"Emission": (INF, -INF, 1), "AreaSourceId": 1}, "Emission"),
        ({"Emission": (0, 0, 1)}, "AreaSourceId"),
        ({"Emission": (0, -0.0, 0), "AreaSourceId": 1}, "AreaSourceId?"),
        ({**LIT, "EmissionFlags": 3, "EmissionPower": 1e6, "EmissionTexture": 0, "Texture": 0}, ""),
        ({"EmissionFlags": 1, "EmissionPower": 5}, "EmissionPower"),
        ({"EmissionFlags": 4, "EmissionPower": 5}, "EmissionFlags"),
        ({"EmissionPower": 2e6}, "EmissionPower"),
        ({"EmissionTexture": 0}, "EmissionTexture?"),
        ({"AlphaMode": 2, "AlphaCutoff": 0.5}, "AlphaMode"),
        ({"AlphaMode": 1, "AlphaCutoff": 1.5}, "AlphaMode? AlphaCutoff"),
        ({"AlphaCutoff": 0.5}, "AlphaCutoff"),
        ({"NormalScale": 1}, "NormalScale"),
        ({"SurfaceTexture": 0, "NormalScale": 8}, ""),
        ({"SurfaceTexture": 2, "Texture": 2, "NormalScale": 1}, "Texture SurfaceTexture"),
        (
            {"SurfaceTexture": 0, "EmissionTexture": 0, "Texture": 0, **LIT},
            "Texture EmissionTexture",
        ),
        ({"Name": "é".encode() * 64}, ""),
        ({"Name": b"x", "NameBytes": 129}, "NameBytes"),
        ({"Name": "é".encode(), "NameBytes": 1}, "Name"),
        ({"Name": b"\xed\xa0\x80"}, "Name"),
        ({"Name": b"a\0\0b", "NameBytes": 1}, "Name"),
        ({"Model": 13, "Eta": (0, 0, 0), "Reflectance": (2, 0, 0)}, "Model Reflectance"),
        ({"Model": 13, "K": (NAN, 0, 0)}, "Model K"),
        (
            {"Model": 1, "AlphaU": 0.0001, "AlphaV": 0, "CoatingEta": 0, "CoatingThickness": -1},
            "AlphaV CoatingEta CoatingThickness",
        ),
        ({"Model": 3, "AlphaU": 0.5}, "AlphaV?"),
        ({"Model": 4, "Eta": (1.5, 1, 1), "K": (5, 0, 0), "AlphaU": 0.5}, ""),
        ({"Model": 4, "K": (50, 0, 0)}, "K"),
        ({"Model": 5, "K": (0, 1, 0)}, "K"),
        ({"Model": 5, "Eta": (1.5, 1, 1), "K": (1001, 0, 0)}, "K"),
        ({"Model": 6, "AlphaU": 2}, "AlphaU"),
        ({"Model": 7}, "Model?"),
        ({"Model": 8, "Eta": (0, 0.001, 0), "K": (0, 32, 1), "CoatingThickness": 1}, ""),
        (
            {"Model": 8, "Eta": (0, 0.0009, 0), "K": (33, 0, 0), "AlphaU": 0.5},
            "Eta K AlphaU CoatingThickness",
        ),
        ({"Model": 9, "K": (-0.0, 0, 0), "CoatingEta": 1.4}, "CoatingEta"),
        ({"Model": 10, "K": (1e4, 0, 0), "Eta": (2, 1, 1), "Metallic": 1}, "Eta"),
        ({"Model": 11, "Eta": (-180, -30, 30), "K": (1, 1, 0)}, ""),
        ({"Model": 11, "Eta": (0, 31, 0), "K": (0, 0, 1), "Metallic": 1}, "Metallic Eta K"),
        ({"Model": 12, "K": (0.1, 0, 0)}, ""),
        ({"Model": 12, "K": (0.11, 0, 0), "Metallic": 2}, "Metallic K"),
    ],
)
def test_material(cooked, fields, expected):
    found = cooked(textures=[{}, {}], materials=[fields])
    assert found == [f"materials[0].{name}" for name in expected.split()]


@pytest.mark.parametrize("model", range(6, 13))
def test_a_model_that_is_too_new_has_no_other_rules(cooked, model):
    fields = {"Model": model, "AlphaU": 0, "Program": bytes(656)}
    assert cooked(version=model + 1, materials=[fields]) == ["materials[0].Model"]
    assert "materials[0].AlphaU" in cooked(version=model + 2, materials=[fields])


def test_a_surface_map_is_no_colour_anywhere_in_the_bundle(cooked):
    materials = [{"Texture": 1}, {"SurfaceTexture": 1}, {"EmissionTexture": 1, **LIT}]
    found = cooked(textures=[{}, {}], materials=materials)
    assert found == ["materials[0].Texture", "materials[2].EmissionTexture"]


def test_a_message_has_the_value_the_name_and_the_offset(project):
    project.write({BUNDLE: b"".join(pieces(materials=[{"Name": b"Br\x1bass", "Roughness": 0.01}]))})
    assert project.run("--output-format", "concise")[1] == (
        "room.luscn:1:1: error: materials[0].Roughness: "
        'in "Br\\x1bass", found 0.01; want 0.045 to 1 (at byte 80) [out-of-range]\n'
    )


CONDUCTOR = {"operation": 2, "roughness register": 0, "eta": (1, 1, 1)}
HIGHLIGHT = {"operation": 3, "roughness register": 0}


def test_a_program_of_every_opcode_and_lobe(cooked):
    steps = [{"opcode": 1}, {"opcode": 2, "A": 2, "destination": 7}, {"opcode": 5, "B": 7, "C": 7}]
    steps += [{"opcode": each, "A": 7} for each in (3, 4, 6, 7)]
    lobes = [
        {"k": (-0.0, 0, 0)},
        CONDUCTOR,
        HIGHLIGHT | {"power": 32},
        HIGHLIGHT | {"operation": 4},
    ]
    constants = [{"value": (-1e4, 0, 0, 1e4)}, {"value": (-0.0, 0, 0, 0)}]
    program = compiled(constants, steps, lobes, {"constants": 1})
    assert cooked(materials=[{"Model": 9, "Program": program}]) == []


@pytest.mark.parametrize(
    ("parts", "offset"),
    [
        ({"counts": {"version": 2}}, 0),
        ({"counts": {"constants": 2**32 - 1}}, 4),
        ({"instructions": []}, 8),
        ({"counts": {"lobes": 9}}, 12),
        ({"constants": [{"value": (0, NAN, 0, 0)}]}, 16),
        ({"constants": [{}, {"value": (0, 0, 0, 1)}], "counts": {"constants": 1}}, 32),
        ({"instructions": [{"opcode": 8}]}, 144),
        ({"instructions": [{"destination": 8}]}, 145),
        ({"instructions": [{"opcode": 1}]}, 146),
        ({"instructions": [{"A": 3}]}, 146),
        ({"instructions": [{"opcode": 7}]}, 146),
        ({"instructions": [{"B": 1}]}, 147),
        ({"instructions": [{"padding": b"\0\0\1"}]}, 149),
        ({"instructions": [{}, {"opcode": 5, "C": 1}]}, 156),
        ({"instructions": [{}, {}], "counts": {"instructions": 1}}, 152),
        ({"lobes": [{"operation": 5}]}, 400),
        ({"lobes": [{"weight register": 1}]}, 401),
        ({"lobes": [{"roughness register": 0}]}, 402),
        ({"lobes": [{"operation": 4}]}, 402),
        ({"lobes": [{"padding": 1}]}, 403),
        ({"lobes": [CONDUCTOR | {"eta": (1, 0, 1)}]}, 404),
        ({"lobes": [HIGHLIGHT | {"k": (1, 0, 0)}]}, 416),
        ({"lobes": [CONDUCTOR | {"power": 1}]}, 428),
        ({"lobes": [HIGHLIGHT | {"power": NAN}]}, 428),
        ({"lobes": [{}, {}], "counts": {"lobes": 1}}, 432),
    ],
)
def test_a_faulty_program_is_one_error_at_the_fault(project, parts, offset):
    data = b"".join(pieces(materials=[{"Model": 9, "Program": compiled(**parts)}]))
    (found,) = project.write({BUNDLE: data}).findings()
    assert (found["path"], found["offset"]) == ("materials[0].Program", 68 + 256 + offset)


def shown(project, data):
    status, out, _ = project.write({BUNDLE: data}).run("--show", BUNDLE)
    return status, [re.split(r"  +", line) for line in out.splitlines()]


def test_show_lists_the_materials(project):
    assert shown(project, full_bundle()) == (
        0,
        [
            [
                "#",
                "name",
                "model",
                "reflectance",
                "metallic",
                "roughness",
                "textures",
                "details",
                "objects",
            ],
            ["0", "Café", "MetallicRoughness", "(1, 1, 1)", "0", "1", "colour 0", "-", "2"],
            [
                "1",
                "-",
                "Program",
                "(1, 1, 1)",
                "0",
                "1",
                "-",
                "2 instructions; lobes: diffuse",
                "0",
            ],
        ],
    )


def test_show_gives_what_it_can_of_a_faulty_bundle(project):
    data = b"".join(pieces(4, materials=[{"Emission": (2, 2, 1), "EmissionFlags": 1}]))[:130]
    assert shown(project, data) == (
        1,
        [
            ["#", "model", "metallic", "roughness", "emission"],
            ["0", "MetallicRoughness", "0", "1", "(2, 2, 1), two-sided"],
        ],
    )
    assert shown(project, data[:70]) == (1, [["#", "model", "metallic", "roughness"]])


@pytest.mark.parametrize("data", [b"text", b"LUSCN01\0\x0f\0\0\0"])
def test_show_refuses_what_it_cannot_read(project, data):
    assert shown(project, data) == (2, [])
