"""The `.tres`, `.import` and `.glb` files."""

import pytest

from matls.formats.dyingstar.examples import (
    CUT_OUT,
    FOLDER,
    ID,
    OPENGL_NORMAL,
    colour,
    mapped,
    material,
    resource,
)
from matls.formats.dyingstar.models import glb
from tests.dyingstar.samples import only, tex

TRES = f"{FOLDER}/{ID}.tres"
PACKED = mapped(
    {"alpha": {"mode": "scissor", "threshold": 0.25}, "physical_size_m": [0.015, 0.016]},
    albedo=CUT_OUT,
    normal=OPENGL_NORMAL,
    orm=colour(),
)
PACKED_TRES = f"""[gd_resource type="StandardMaterial3D" load_steps=4 format=3 uid="uid://b1"]

[ext_resource type="Texture2D" uid="uid://c1" path="res://{tex("albedo")}" id="1_a"]
[ext_resource type="Texture2D" path="res://{tex("normal")}" id="2_b"]
[ext_resource type="Texture2D" path="res://{tex("orm")}" id="3_c"]

[resource]
resource_name = "{ID}"
transparency = 2
alpha_scissor_threshold = 0.25
alpha_antialiasing_mode = 0
albedo_color = Color(0.6, 0.6000001, 0.7, 1)
albedo_texture = ExtResource("1_a")
metallic = 1.0
metallic_texture = ExtResource("3_c")
metallic_texture_channel = 2
roughness_texture = ExtResource("3_c")
roughness_texture_channel = 1
normal_enabled = true
normal_texture = ExtResource("2_b")
ao_enabled = true
ao_light_affect = 1.0
ao_texture = ExtResource("3_c")
uv1_scale = Vector3(66.6667, 62.5, 1) ; A comment.
"""


@pytest.mark.parametrize("text", [PACKED_TRES, "\ufeff" + PACKED_TRES.replace("\n", "\r\n")])
def test_a_resource_that_agrees_by_value_is_clean(project, text):
    assert project.write(PACKED | {TRES: text, "project.godot": ""}).findings() == []


@pytest.mark.parametrize(
    ("old", "new", "marked", "says"),
    [
        ("= 0.25", "= 0.3", "0.3", "alpha_scissor_threshold is 0.3 but should be 0.25"),
        ("transparency = 2\n", "", "resource", "transparency is not set but should be 2"),
        ('("2_b")', '("1_a")', 'ExtResource("1_a")', '_normal.png"; rebuild'),
        ("ao_enabled", "emission_enabled", "true", "ao_enabled is not set"),
        ("StandardMaterial3D", "ShaderMaterial", '"ShaderMaterial"', "type is"),
    ],
)
def test_a_stale_resource_is_one_warning(project, old, new, marked, says):
    project.write(PACKED | {TRES: PACKED_TRES.replace(old, new)})
    assert project.marked() == [("stale-resource", marked)]
    assert says in only(project)["message"]


def test_a_missing_file_gives_no_texture(project):
    project.write(material(maps={"albedo": "tex_gone.png"}) | resource())
    assert project.codes() == ["map-missing"]


def test_a_faulty_value_is_not_compared(project):
    project.write(material(physical_size_m=[0, 1], roughness="x") | resource("roughness = 0.2"))
    assert project.codes() == ["out-of-range", "wrong-type"]


@pytest.mark.parametrize("content", ["", b"\0\1\2\3" * 9, None])
def test_a_broken_resource_is_never_an_error(project, content):
    assert only(project.write(material() | {TRES: content}))["severity"] == "warning"


@pytest.mark.parametrize(
    ("role", "mode", "source"), [("orm", 3, f"res://{tex('normal')}"), ("albedo", 1, "")]
)
def test_import_settings(project, role, mode, source):
    text = (
        '[remap]\nmetadata={{\n"a": 1\n}}\n[params]\nroughness/mode={}\nroughness/src_normal="{}"\n'
    )
    name = tex(role) + ".import"
    assert project.write(PACKED | {name: text.format(mode, source)}).codes() == []
    assert project.write({name: text.format(2, source)}).marked() == [("stale-import", "2")]
    assert only(project.write({name: text.format(mode, "x")}))["path"] == "roughness/src_normal"


def model(*names, used=None):
    surfaces = [{"material": index} for index in used or range(len(names))]
    materials = [{"name": name} for name in names]
    return glb({"meshes": [{"primitives": surfaces}], "materials": materials})


@pytest.mark.parametrize(
    ("name", "says"),
    [
        (f"{ID}.001", "Blender's copy"),
        ("mat_metal_plat", f'did you mean "{ID}"'),
        ("mat_Metal_plate", f'did you mean "{ID}"'),
        ("mat_../../x", "no such material"),
    ],
)
def test_a_material_that_will_not_link(project, name, says):
    data = model("Glass", name)
    finding = only(project.write(material() | resource() | {"props/a.glb": data}))
    assert (finding["code"], finding["path"]) == ("unlinked-material", "materials[1].name")
    assert data[finding["offset"] :].startswith(f'"{name}"'.encode())
    assert says in finding["message"]


def test_models_link_to_the_resource_and_not_the_manifest(project):
    project.write(material() | {"a.glb": model(f" {ID} ", "mat_unused", used=[0])})
    assert "rebuild" in only(project)["message"]
    assert project.write(resource()).codes() == []
    assert project.run("--show", "a.glb")[1].split()[-2:] == [ID, "yes"]


def test_other_models_are_not_counted(project):
    others = {"a.glb": model("Glass"), "wip/.gdignore": "", "wip/b.glb": model("mat_x")}
    status, out, err = project.write(material() | others).run()
    assert (status, out) == (0, "")
    assert "Checked 1 file" in err
    assert "Skipped" not in err


@pytest.mark.parametrize("data", [b"", b"glTF", model(ID)[:-9], model(ID).replace(b"{", b"[")])
def test_a_damaged_model_is_one_warning(project, data):
    assert project.write(material() | {"a.glb": data}).codes() == ["model-unreadable"]
