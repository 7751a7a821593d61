import pytest
from hypothesis import given
from hypothesis import strategies as st

from matls.check.checker import Checker
from matls.config import Config
from matls.features import navigation
from matls.features.colours import colours_in
from matls.features.outline import outline_of
from matls.features.rename import Refused
from matls.workspace import Workspace
from tests.nacatamalon.samples import (
    GLSL_EFFECT,
    GRAPH,
    MESH,
    NAME,
    POST,
    effect,
    graph,
    halves,
    helper,
    mesh_effect,
    vertex,
)
from tests.support import REPOSITORY

KNOBS = "// @uniform gain: f32 = 0.5\n// @uniform tint: vec3<f32> = 1, 0, 0\n"
EXAMPLES = REPOSITORY / "examples" / "nacatamalon"


def labels(project, text, name=NAME):
    return project.write({name: text}).labels()


def opened(project, text):
    project.write({NAME: text})
    return project.checker().open(str(project.root / NAME))


@pytest.mark.parametrize("name", [NAME, GRAPH])
def test_each_starter_is_a_file_without_faults(project, name):
    starters = labels(project, "$0", name)
    assert starters
    for label in starters:
        text = project.write({name: "$0"}).accept(label)
        assert project.write({name: text}).codes() == []
        assert project.run()[0] == 0


@pytest.mark.parametrize(
    ("before", "label", "after"),
    [
        ("// @sh$0", "@shader", "// @shader "),
        ("@$0", "@shader", "// @shader "),
        ("// @un$0if a: f32 = 1", "@uniform", "// @uniform a: f32 = 1"),
        ("// @shader me$0", "mesh3d", "// @shader mesh3d"),
        ("// @uniform a: v$0", "vec2<f32>", "// @uniform a: vec2<f32> = 0, 0"),
        ("// @uniform a: vec2<$0f32> = 1", "f32", "// @uniform a: f32 = 1"),
        (POST + "fn eff$0", "effect", POST + effect().strip()),
        (
            MESH + "fn vertex(p: vec3f, c: V$0",
            "VertContext",
            MESH + "fn vertex(p: vec3f, c: VertContext",
        ),
        (KNOBS + effect("/* é */ mu.g$0a"), "gain", KNOBS + effect("/* é */ mu.gain")),
    ],
)
def test_accepting_a_completion(project, before, label, after):
    assert project.write({NAME: before}).accept(label) == after


def test_accepting_the_family_line_opens_the_families(project):
    items = project.write({NAME: "// @$0"}).completions().items
    assert [each.label for each in items if each.opens_more] == ["@shader"]
    assert "mesh3d" in project.write({NAME: project.accept("@shader") + "$0"}).labels()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (KNOBS + effect("mu.$0"), ["gain", "tint", "time", "resolution"]),
        (POST + "fn effect() {\n let a = mix(mu.$0", ["time", "resolution", "progress", "phase"]),
        (halves(effect(), GLSL_EFFECT.replace("color;", "mu.$0")), ["time", "resolution"]),
        (effect("mu.resolution.$0"), ["x", "y", "xy", "r", "g", "rg"]),
        (effect("a.$0", "let a = sampleTexture(uv).xy;"), ["x", "y", "xy", "r", "g", "rg"]),
        (effect("u.lighting2d[0].lamps[1].$0"), ["place", "color"]),
        (MESH + vertex() + "$0", ["effect", "@uniform"]),
        (effect("1.$0"), []),
        (effect(before="// mu.$0"), []),
        (effect(before="let $0"), []),
    ],
)
def test_what_is_offered(project, text, expected):
    assert labels(project, text) == expected


def test_context_fields_follow_the_hook(project):
    in_vertex = labels(project, MESH + vertex("c.$0").replace("ctx", "c") + mesh_effect())
    in_effect = labels(project, MESH + vertex() + mesh_effect("ctx.$0"))
    assert {"origin", "worldPos"} & {*in_vertex} == {"origin"}
    assert {"origin", "worldPos"} & {*in_effect} == {"worldPos"}


def test_a_body_is_offered_what_it_can_see(project):
    body = "let a = 1; { let gone = 1; } for (var i = 0; i < 2; i++) { $0 } let later = 1;"
    offered = labels(project, helper("wave") + effect("sampleMap_grain(uv)", body))
    assert offered[:5] == ["i", "a", "uv", "color", "wave"]
    assert {"mu", "localUv", "sampleMapScaled_grain", "smoothstep"} <= {*offered}
    assert not {"gone", "later", "x", "effect", "SEAM", "sampleHistory"} & {*offered}
    assert "sampleTexture" not in labels(project, MESH + vertex("sample$0"))
    assert labels(project, effect(before="disc$0")) == ["discard"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            KNOBS + effect("mu.ti$0nt"),
            ["vec3<f32>", "`1, 0, 0`", "offset 32", "212 bytes left of 256"],
        ),
        (POST + KNOBS.replace("gain", "$0gain") + effect(), ["offset 24"]),
        (effect("mu.time$0"), ["Seconds"]),
        (effect("local$0Uv()"), ["fn localUv() -> vec2f", "across this sprite"]),
        (effect("off$0TheSeam()"), ["not meant for shaders"]),
        (effect("sampleMap_a$0(uv)"), ["map `a`"]),
        (effect("sel$0ect()"), ["false comes first"]),
        (MESH + mesh_effect("ctx.view$0Dir"), ["viewDir: vec3f", "camera"]),
        (effect("a$0", "let a = color.rgb;"), ["let a: vec3f"]),
        ("// Makes *waves*.\n" + helper("w") + effect("w$0(1)"), ["fn w(x: f32)", r"\*waves\*"]),
        ("// @shader po$0st\n", ["finished frame"]),
        (POST + "// $0@uniform\n", ["Declares a knob"]),
    ],
)
def test_hover(project, text, words):
    shown = project.write({NAME: text}).hover()
    assert [each for each in words if each not in shown] == []


@pytest.mark.parametrize(
    ("call", "parameter"),
    [
        ("mix(color, vec4f(1, 2), $0", "t: T"),
        ("mix(color, vec4f(1, (2 + $0", "b: T"),
        ("sampleTextureScaled(abs(uv), $0)", "scale: vec2f"),
        ("own(a[1], $0", "b: f32"),
        ("own($0", "a: array<f32, 2>"),
        ("abs(1) + $0", None),
    ],
)
def test_signature_help(project, call, parameter):
    file, kind = opened(project, "fn own(a: array<f32, 2>, b: f32) {}\n" + effect(call))
    found = kind.signature(file, project.cursor[1])
    assert (found and found.parameters[found.active]) == parameter


def test_outline(project):
    headings = outline_of(*opened(project, KNOBS + halves(helper("a") + effect())))
    assert [each.name for each in headings] == ["gain", "tint", "a", "effect", "effect"]


def test_a_knob_is_one_name_in_the_header_and_both_halves(project):
    glsl = GLSL_EFFECT.replace("color;", "color * mu.gain;")
    shadowed = "fn a(mu: Lamp2d) -> f32 { return mu.gain; }\n"
    text = KNOBS + halves(shadowed + effect("color * mu.ga$0in"), glsl)
    project.write({NAME: text})
    assert project.definition() == (NAME, "// @uniform «gain»: f32 = 0.5")
    assert project.references() == [(NAME, "return color * mu.«gain»;")] * 2
    assert "by hand" in project.rename("boost")[0]
    assert (project.read(NAME).count("boost"), project.read(NAME).count("gain")) == (3, 1)


def test_a_local_is_renamed_in_its_own_scope(project):
    body = "let {0} = uv.x; {{ let x = {0} + 1; _ = x; }} _ = {0}{1}; // x"
    project.write({NAME: helper("a") + effect(before=body.format("x", "$0"))}).rename("across")
    assert project.read(NAME) == helper("a") + effect(before=body.format("across", ""))


def test_a_function_is_renamed_but_not_a_local_that_hides_it(project):
    def text(name, cursor=""):
        return helper(name) + effect(f"color * {name}{cursor}(1)", "{ let w = 1; _ = w; }")

    project.write({NAME: text("w", "$0")}).rename("wave")
    assert project.read(NAME) == text("wave")


@pytest.mark.parametrize(
    ("use", "new_name", "reason"),
    [
        ("eff$0ect()", "paint", "calls the hook by this name"),
        ("sample$0Texture(uv)", "read", "the engine declares it"),
        ("mu.ti$0me", "clock", "the engine provides it"),
        ("mu.ga$0in", "tint", "already a knob"),
        ("mu.ga$0in", "filter", "reserved word"),
        ("wa$0ve(1)", "clamp", "engine's code"),
        ("wa$0ve(1)", "layer", "tile map"),
        ("wa$0ve(1)", "uv", "already in use"),
        ("col$0or * sin(1)", "sin", "already in use"),
        ("col$0or", "2d", "cannot start with a digit"),
    ],
)
def test_a_rename_is_refused_with_the_reason(project, use, new_name, reason):
    with pytest.raises(Refused, match=reason):
        project.write({NAME: KNOBS + helper("wave") + effect(use)}).rename(new_name)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (graph("s surface", "m mix", edges="$0>m.a"), ["s", "m", "out"]),
        (graph("s surface", "m mix", edges="s>m.a s>m.$0"), ["b", "t"]),
        (graph("s split", edges="s.$0>out.color"), ["x", "y", "z", "w"]),
        (graph('k uniform {"name": "a", $0}'), ["type", "value"]),
        (graph('k uniform {"type": "$0"}'), ["f32", "vec2<f32>", "vec3<f32>", "vec4<f32>"]),
    ],
    ids=["ids", "inputs", "outputs", "params", "knob types"],
)
def test_graph_completion(project, text, expected):
    assert labels(project, text, GRAPH) == expected


def test_node_types_follow_the_target(project):
    telling = {"mul", "localUv", "fresnel", "output.carry"}
    assert telling & {*labels(project, graph("n $0"), GRAPH)} == {"mul", "localUv"}
    assert telling - {*labels(project, graph("n $0", target="mesh3d"), GRAPH)} == {"localUv"}


def test_edges_refer_to_node_ids(project):
    project.write({GRAPH: graph("s surface", "m mul", edges="s>m.a m$0>out.color")})
    assert project.definition() == (GRAPH, '{"id": "«m»", "type": "mul"},')
    assert "giving `vec4`" in project.hover()
    project.rename("tinted")
    expected = graph("s surface", "tinted mul", edges="s>tinted.a tinted>out.color")
    assert project.read(GRAPH) == expected


def test_a_colour_constant_has_a_swatch(project):
    project.write({GRAPH: graph('c const.color {"value": [1, 0.5, 0, 1]}')})
    (colour,) = colours_in(*project.checker().open(str(project.root / GRAPH)))
    assert colour.rgba == (1, 0.5, 0, 1)
    assert colour.write((0, 1 / 3, 1, 1)) == "[0, 0.333, 1, 1]"


@pytest.mark.parametrize("name", ["dissolve.wgsl", "grass.wgsl", "pulse.shader"])
def test_every_prefix_goes_through_every_feature(project, name):
    data = (EXAMPLES / name).read_bytes()
    for end in range(len(data) + 1):
        project.exercise(name, data[:end])


_SHADOWING = """// @uniform gain: f32 = 1
fn half(x: f32) -> f32 { let mu = vec2f(x); let half = sin(mu.x); return half; }
fn both(x: f32) -> f32 { return half(x) + sin(half(mu.gain)) + mu.time; }
fn effect(color: vec4f, uv: vec2f) -> vec4f { let sin = both(uv.x); return color * sin * mu.time; }
"""


@pytest.mark.parametrize("text", [_SHADOWING, (EXAMPLES / "grass.wgsl").read_text()])
def test_highlights_are_the_references_within_the_file(project, text):
    checker = Checker(Workspace(), Config())
    file, kind = checker.open(str(project.write({NAME: text}).root / NAME))
    everything, wanted = navigation.Mentions(file, kind), {}
    for each in everything.all:
        target = each.namespace.find(file, each.name)
        same = everything.of(navigation.Symbol(file, each.namespace, each.name, target))
        for at in range(each.span.start, each.span.end + 1):
            wanted[at] = [other.span for other in same]
    found = {at: navigation.occurrences(file, kind, at) for at in range(len(text))}
    assert {at: [each.span for each in same] for at, same in found.items() if same} == wanted
    assert len(wanted) > 100


_NOISE = [
    *(b"{", b"}", b"(", b")", b"[", b"]", b".", b",", b":", b";", b'"', b"/*", b"*/", b"//", b"@"),
    *(b"\n", b"\r", b"\0", b"\xff", "é".encode(), b"\xc2\xa0", b"fn ", b"let ", b"mu.", b"null"),
    *(b"\n// @glsl\n", b"\n// @wgsl\n", b"\n// @uniform ", b"\n// @shader post\n", b""),
]


@pytest.mark.parametrize("name", ["dissolve.wgsl", "grass.wgsl", "pulse.shader"])
@given(
    st.lists(st.tuples(st.integers(0, 999), st.integers(0, 9), st.sampled_from(_NOISE)), max_size=4)
)
def test_damaged_files_go_through_every_feature(project, name, damage):
    data, offsets = (EXAMPLES / name).read_bytes(), []
    for place, length, noise in damage:
        start = place * len(data) // 1000
        data = data[:start] + noise + data[start + length :]
        offsets += [start, start + len(noise)]
    project.exercise(name, data, [min(each, len(data)) for each in offsets])
