"""Completion that writes more than a word."""

import re

import pytest

from matls.features.colours import colours_in
from matls.formats.veduta.examples import SOLID, vmat, vtex
from matls.images import png
from tests.support import EXAMPLES


def _with_cursor_in(project, name, opening):
    text = project.copy(EXAMPLES).read(name)
    assert opening in text
    project.write({name: text.replace(opening, opening + "$0", 1)})


@pytest.mark.parametrize(
    ("name", "opening", "some"),
    [
        ("veduta/assets/textures/planks.vtex", '"layers": [', {"solid", "circle", "image"}),
        ("nacatamalon/pulse.shader", '"nodes": [', {"add", "const.color", "uniform"}),
        ("nacatamalon/project.json", '"post": [', {"bloom", "crt", "effect"}),
        ("nacatamalon/scenes/meadow.scene", '"steps": [', {"rim"}),
        ("nacatamalon/scenes/meadow.scene", '"components": [', {"sprite", "mesh"}),
        ("ludus/gallery.luscene.json", '"materials": [', {"diffuse", "mix", "program", "skin"}),
        ("ludus/gallery.luscene.json", '"objects": [', {"{name, material, positions, polygons}"}),
    ],
)
def test_every_whole_item_is_free_of_errors(project, name, opening, some):
    _with_cursor_in(project, name, opening)
    project.write({"veduta/assets/a.png": png.sample()})
    before, labels = project.read(name), project.labels()
    assert some <= set(labels)
    faulty = {}
    for label in labels:
        project.write({name: before}).write({name: project.accept(label)})
        errors = [e["message"] for e in project.findings(name) if e["severity"] == "error"]
        faulty |= {label: errors} if errors else {}
    assert set(faulty) <= {"effect"}, faulty  # An effect has a path to fill in.


def test_an_edge_is_one_completion(project):
    nodes = '{"id": "s", "type": "surface"}, {"id": "o", "type": "output.color"}'
    graph = f'{{"kind": "shadergraph", "target": "sprite2d", "nodes": [{nodes}], "edges": [$0]}}'
    assert project.write({"a.shader": graph}).labels() == ["s -> o.color"]
    assert project.write({"a.shader": project.accept("s -> o.color")}).findings() == []


def test_an_item_of_tml_takes_its_dash_and_its_lines(project):
    atlas = 'texture_atlas:\n  version: 1\n  texture: ""\n  next_id: 2\n  regions:\n    $0\n'
    (label,) = project.write({"a.atlas": atlas}).labels()
    assert "    - id: 2\n      name: " in project.accept(label)
    assert project.write({"a.atlas": project.accept(label)}).findings() == []


def test_a_colour_offers_its_default_and_then_the_projects_own(project):
    project.write(vtex(layers='{"type": "solid", "color": "#102030"}'))
    project.write(vmat('"albedo": "#abcdef"', "a") | vmat('"albedo": "#abcdef"', "deep/b"))
    assert project.write(vmat('"albedo": "$0"')).labels() == ["#ffffff", "#abcdef", "#102030"]
    assert '"albedo": "#abcdef"}' in project.accept("#abcdef")


def test_a_number_offers_its_default(project):
    assert project.write(vmat('"cutoff": $0')).labels() == ["0.5"]


def test_another_tools_word_finds_the_key(project):
    items = project.write(vmat('"col$0"')).completions().items
    assert [each.label for each in items if each.filter_text.startswith('"col')] == ["albedo"]


def test_a_knob_that_is_a_colour_has_a_swatch(project):
    knobs = "// @uniform tint: vec3<f32> = 1, .5,0\n// @uniform direction: vec3<f32> = 1, 0, 0\n"
    text = f"// @shader post\n{knobs}// @uniform glow: vec3<f32> = 4, 0, 0\n"
    (colour,) = colours_in(
        *project.write({"a.wgsl": text}).checker().open(str(project.root / "a.wgsl"))
    )
    assert (text[slice(*colour.span)], colour.rgba) == ("1, .5,0", (1, 0.5, 0, 1))
    assert colour.write((0.25, 0, 1, 0.5)) == "0.25, 0, 1"


@pytest.mark.parametrize(
    ("name", "indent", "label"),
    [("assets/torch.atlas", "    ", "region"), ("courtyard.scene", None, "binding")],
)
def test_a_new_item_of_ldk_takes_a_free_number(project, name, indent, label):
    name = f"ldk/runtree/{name}"
    for _ in range(2):
        text = project.read(name) if project.cursor else project.copy(EXAMPLES).read(name)
        margin = indent or re.findall(r"( +)- slot", text)[-1]
        project.write({name: f"{text}{margin}$0\n"}).write({name: project.accept(label)})
        assert project.findings(name) == []


@pytest.mark.parametrize(
    ("text", "label"), [(f'"layers": [{SOLID}$0]', "noise"), (f'"layers": [{SOLID}]$0', "tiling")]
)
def test_what_is_put_right_after_a_bracket_gets_its_comma(project, text, label):
    project.write({"a.vtex": f'{{"veduta": "texture/1", "size": [8, 8], {text}}}'})
    assert re.search(rf'[]}}], (\{{"type": )?"{label}"', project.accept(label))


@pytest.mark.parametrize(("typed", "key"), [("col", "material_color"), ("alb", "material_texture")])
def test_a_key_is_found_without_its_prefix(project, typed, key):
    project.write({"a.material": f"material:\n  material_type: 2\n  {typed}$0\n"})
    assert [e.label for e in project.completions().items if e.filter_text.startswith(typed)] == [
        key
    ]


def test_ldks_colours_offer_the_projects_own(project):
    text = "material:\n  material_type: 4\n  material_color: %s\n"
    project.write({"a.material": text % "0x102030ff", "b.material": text % "$0"})
    assert project.labels() == ["0xffffffff", "0x102030ff"]
