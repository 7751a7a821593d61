"""What a scene's materials and chains get, and what they do not."""

import pytest

from tests.nacatamalon.games import DOT, LEVEL, chain, game, mesh, said, sprite
from tests.nacatamalon.samples import effect, mesh_effect, vertex

FOUR_MAPS = dict.fromkeys("abcd", DOT)
READS_FOUR = mesh_effect(" + ".join(f"sampleMap_{name}(ctx.uv)" for name in "abcd"))
RIM, TOON = {"look": "rim"}, {"look": "toon"}


@pytest.mark.parametrize(
    "component",
    [
        sprite(effect=None, uniforms=None, maps=None, tint=None),
        sprite({"amount": 1, "glow": None}, effect="fade", uniforms={"glow": [0, 0, 0, 1]}),
        sprite(
            effect="grain", maps={"grain": {"texture": "", "wrap": {"u": "clamp", "v": "mirror"}}}
        ),
        mesh(texture="", vertexSnap=True, uvTransform={"scale": {"x": -1}}, steps=[]),
        mesh(steps=[RIM, RIM], lighting=TOON, uniforms={"rim2Color": [1, 0, 0], "toonBands": 3}),
        mesh(lighting=TOON, vertex=vertex("pos * mu.k * mu.toonBands"), uniforms={"k": 1}),
        mesh(
            normalMap=DOT, fragment=mesh_effect("sampleMap_normalMap(ctx.uv) * mu.normalStrength")
        ),
        mesh(reflection=DOT, maps={"reflection": DOT}, uniforms={"reflectionEdge": 0.5}),
        mesh("statue", texture="gone", tint="red", maps={"A": 1}, occlusion="x", alpha=[]),
        mesh(effect="lit", steps=[]),
        {"type": "sprite", "texture": "gone", "width": "wide", "children": 1},
        {"type": "particles", "effect": "gone", "material": 1},
        {"type": ["sprite"]},
        chain({"builtin": " bloom ", "effect": " "}, {"effect": "https://cdn.example/a.wgsl"}),
        chain({"effect": "fx/../../fx/fade.wgsl?v=2", "uniforms": {"amount": 1}}),
    ],
)
def test_a_sound_component_gets_nothing(project, component):
    assert said(game(project, component)) == []


@pytest.mark.parametrize(
    ("component", "finding"),
    [
        (mesh(cull="None"), 'w unknown-value "None"'),
        (mesh(tint="#ff8800"), 'w wrong-type "#ff8800"'),
        (mesh(tint={"r": 255}), "w out-of-range 255"),
        (mesh(vertexSnap=0), "w out-of-range 0"),
        (mesh(vertexSnap="on"), 'w wrong-type "on"'),
        (mesh(uvTransform={"scale": 0}), "w out-of-range 0"),
        (mesh(effect="lit", normalMap={"texture": ""}), 'w missing-field ""'),
        (mesh(effect="lit", uvTransform=2), "w wrong-type 2"),
        (mesh(occlusion={"texture": "dit"}), 'e missing-texture "dit"'),
        (mesh("statue", normalMap={"texture": "dit"}), 'e missing-texture "dit"'),
        (mesh(lighting=None), "e bad-look null"),
        (mesh(effect="lit", lighting="toon"), 'e bad-look "toon"'),
        (mesh(steps=[TOON]), 'e bad-look "toon"'),
        (mesh(steps=RIM), "w wrong-type {"),
        (mesh(steps=[{**RIM, "power": 0.1}]), "e out-of-range 0.1"),
        (mesh(steps=[{**RIM, "color": [1, 1]}]), "w wrong-length ["),
        (mesh(steps=[{**RIM, "reach": 1}]), 'w ignored-key "reach"'),
        (mesh(steps=[{"look": "mangaDots", "spacing": 6, "size": 0.4}]), 'w old-name "spacing"'),
        (mesh(effect="lit", lighting=TOON, steps=[RIM]), 'e material-conflict "lighting"'),
        (mesh(fragmentGlsl="x", steps=[RIM]), 'e material-conflict "steps"'),
        (
            mesh(fragment=READS_FOUR, maps=FOUR_MAPS, normalMap=DOT),
            'e material-conflict "normalMap"',
        ),
        (
            mesh(reflection=DOT, maps={"reflection": {"texture": ""}}),
            'e material-conflict "reflection"',
        ),
        (mesh(fragment=READS_FOUR, maps={**FOUR_MAPS, "e": {"texture": "x"}}), 'w ignored-key "e"'),
        (mesh(uniforms={"uvTransformOffset": [0, 0]}), 'e bad-knob-name "uvTransformOffset"'),
        (mesh(uniforms={"time": 1}), 'w unknown-knob "time"'),
        (mesh(normalMap=DOT, uniforms={"time": 1}), 'e bad-knob-name "time"'),
        (mesh(steps=[RIM], uniforms={"rimColor": 1}), "w knob-count 1"),
        (mesh(steps=[RIM], uniforms={"half": 1}), 'e bad-knob-name "half"'),
        (sprite(effect="fade", uniforms={"half": 1}), 'w unknown-knob "half"'),
        (sprite(effect="fade", uniforms={"time": "now"}), 'w wrong-type "now"'),
        (sprite(effect="fade", maps={"grain": DOT}), 'w ignored-key "grain"'),
        (sprite(effect="gone", uniforms={"time": 1}, maps={"a": DOT}), 'e missing-shader "gone"'),
        (sprite(efect="fade", uniforms={"amount": 1}), 'w unknown-field "efect"'),
        (sprite({"glow": 1}, effect="fade"), "w knob-count 1"),
        (sprite(vertex=vertex()), 'w ignored-key "vertex"'),
        (sprite(fragment=effect("sampleMap_a(uv)")), 'e map-not-given "fragment"'),
        (sprite(fragment="// é🌿\n" + effect("colour")), "e unknown-name colour"),
        (
            sprite(fragment=effect("color * mu.loop"), uniforms={"loop": 1}),
            'e bad-knob-name "loop"',
        ),
        (sprite(fragment="fn main() {}"), 'e missing-hook "fn main() {}"'),
        (sprite(fragment="fn min() {}\n" + effect()), "e name-taken min"),
        (sprite(fragment=effect() + effect()), "e wgsl-error effect"),
        (
            mesh(vertex="fn f() {}" + vertex(), fragment="fn f() {}" + mesh_effect()),
            "e name-taken f",
        ),
        (
            mesh(vertex=vertex("sampleTexture(ctx.uv).rgb")),
            "e texture-in-vertex-hook sampleTexture",
        ),
        ({"type": "tilemap", "layers": [{"material": {"effect": "x"}}]}, "w ignored-key {"),
        (
            {"type": "tilemap", "layers": [{"name": "a", "material": {"effect": "lit"}}]},
            'e wrong-family "lit"',
        ),
        (chain({"builtin": "blur", "effect": "gone.wgsl"}), 'w ignored-key "effect"'),
        (chain({"builtin": "lutGrade", "palette": "a", "lut": "b"}), 'w ignored-key "lut"'),
        (chain({"builtin": "blur", "uniforms": {"radius": [1, 2]}}), "w knob-count ["),
        (chain({"builtin": "blur", "uniforms": {"time": 1}}), 'w unknown-knob "time"'),
        (chain({"builtin": "ascii", "options": {"font": "a"}}), 'e unknown-field "font"'),
        (chain({"shader": "/fx/fade.wgsl"}), 'w old-name "shader"'),
        (chain({"effect": "fade"}), 'e missing-shader "fade"'),
        (chain({"effect": "/fx/grain.wgsl"}), 'e wrong-family "/fx/grain.wgsl"'),
        (chain({"effect": "/fx/fade.wgsl", "uniforms": {"phase": 1}}), 'e bad-knob-name "phase"'),
    ],
)
def test_one_mistake_gets_one_finding(project, component, finding):
    assert said(game(project, component)) == [finding]


def test_only_the_first_knob_past_the_limit_is_blamed(project):
    knobs = {f"k{number}": [0] * 4 for number in range(17)}
    code = effect(" + ".join(f"mu.{name}" for name in knobs))
    assert said(game(project, sprite(fragment=code, uniforms=knobs))) == ['e too-many-knobs "k15"']


def test_a_safe_fix_changes_nothing_that_the_engine_reads(project):
    entries = [
        {"builtin": "adjust"},
        {"builtin": "halftone", "uniforms": {"angle": 45, "scale": 2}, "enabled": "false"},
    ]
    before = game(project, chain(*entries), mesh(cull="None", alpha="0.5")).read(LEVEL)
    after = before.replace('"adjust"', '"colorAdjust"').replace('"scale"', '"size"')
    assert project.fixed(LEVEL) == after


def test_colours_in_other_spellings_can_be_converted(project):
    game(project, mesh(tint="#f00", steps=[{**RIM, "color": {"r": 1, "g": 0, "b": 0}}]))
    fixed = project.fixed(LEVEL, unsafe=True)
    assert '"tint": {"r": 1.0, "g": 0.0, "b": 0.0, "a": 1}' in fixed
    assert '"color": [1, 0, 0]' in fixed
