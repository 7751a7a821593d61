import pytest

from tests.nacatamalon.samples import MESH, NAME, POST, effect, marked, mesh_effect, message


def knobs(*types):
    sizes = [1 if each == "f32" else int(each[3]) for each in types]
    return "".join(
        f"// @uniform k{n}: {each} = {', '.join('1' * size)}\n"
        for n, (each, size) in enumerate(zip(types, sizes, strict=True))
    )


@pytest.mark.parametrize("value", ["1", "+1", ".5", "5.", "1e-3", "010", "0x1F", "0B11", "0o7"])
def test_numbers_that_javascript_reads(project, value):
    assert marked(project, f"\t//\xa0@uniform a :f32=\u3000{value} \n" + effect()) == []


@pytest.mark.parametrize("value", ["1.0f", "1_000", "NaN", "inf", "-0x1", "(1)", "1;", "١", "1e"])
def test_numbers_that_it_does_not(project, value):
    assert marked(project, f"// @uniform a: f32 = {value}\n" + effect()) == [("bad-knob", value)]


@pytest.mark.parametrize(
    ("line", "code", "span"),
    [
        ("// @shader", "bad-family", "@shader"),
        ("// @shaders are fun", "bad-family", "s are fun"),
        ("// @shader Post", "bad-family", "Post"),
        ("// @shaderpost", "unspaced-directive", "@shaderpost"),
        ("// @uniform", "bad-knob", "@uniform"),
        ("// @uniform año: f32 = 1", "bad-knob", "año"),
        ("// @uniform a: f32 =", "bad-knob", "a: f32 ="),
        ("// @uniform a: vec2< f32 > = 1, 1", "bad-knob", "vec2< f32 >"),
        ("// @uniform a: vec2<f32> = é, 1", "bad-knob", "é"),
        ("// @uniform a: f32 = 1,", "bad-knob", "1,"),
        ("// @uniform a: vec3<f32> = 1,,2", "odd-knob-value", "1,,2"),
        ("// @uniform a: vec2<f32> = 3.4e38, -4e38", "odd-knob-value", "-4e38"),
        ("// @uniforms: f32 = 1", "unspaced-directive", "@uniforms"),
        ("// @uniform _: f32 = 1", "bad-knob-name", "_"),
        ("// @uniform __a: f32 = 1", "bad-knob-name", "__a"),
        ("// @uniform resolution: f32 = 1", "bad-knob-name", "resolution"),
        ("//! @shader post", "ignored-directive", "@shader"),
        ("// @Uniform a: f32 = 1", "ignored-directive", "@Uniform"),
        ("// @ uniform a: f32 = 1", "ignored-directive", "@ uniform"),
        ("// @unifrom a", "ignored-directive", "@unifrom"),
        ("// shader: mesh3d", "ignored-directive", "shader"),
        ("// @param speed 1.0", "ignored-directive", "@param"),
        ("/* @shader post */", "ignored-directive", "@shader"),
        ("/*\n * @uniform a: f32 = 1\n */", "ignored-directive", "@uniform"),
        ("fn a() {} // @uniform a: f32 = 1", "ignored-directive", "@uniform"),
        ("// @WGSL", "ignored-marker", "@WGSL"),
        ("// @glsl300", "ignored-marker", "@glsl300"),
        ("// @glsl_es", "ignored-marker", "@glsl_es"),
        ("/*\n// @shader post\n*/", "live-in-comment", "@shader"),
    ],
)
def test_each_line_gets_its_finding(project, line, code, span):
    assert marked(project, f"{line}\n{effect()}") == [(code, span)]


@pytest.mark.parametrize(
    "line",
    [
        "// // @uniform a: f32 = 1",
        "// Set it with @uniform.",
        "// Shader for the title screen",
        "// uniform scaling only",
        "// @author someone",
        "/** @param uv where to read */",
        "// @uniform f32: f32 = 1",
        "// @uniform uvTransformOffset: f32 = 1",
        "// @uniform constructor: f32 = 1",
    ],
)
def test_lines_that_are_fine(project, line):
    assert marked(project, f"{line}\n{effect()}") == []


def test_every_bad_directive_is_reported_but_no_hook_after_a_bad_family(project):
    text = "// @shader lit\n// @uniform a: i32 = 1\n// @uniform b: f32\n"
    assert project.write({NAME: text}).codes() == ["bad-family", "bad-knob", "bad-knob"]


def test_nothing_is_compiled_after_a_refusal(project):
    assert marked(project, "// @uniform a: i32 = 1\n" + effect("nope")) == [("bad-knob", "i32")]


def test_a_knob_called_proto_vanishes(project):
    (finding,) = project.write({NAME: "// @uniform __proto__: f32 = 1\n" + effect()}).findings()
    assert (finding["severity"], finding["code"]) == ("warning", "bad-knob-name")


def test_a_repeated_knob_takes_the_later_type(project):
    text = "// @uniform a: f32 = 1\n// @uniform a: vec2<f32> = 1, 1\n" + effect("mu.a.xyxy")
    assert marked(project, text) == [("repeated-knob", "a")]


@pytest.mark.parametrize(
    ("header", "overflows"),
    [
        (knobs(*["vec4<f32>"] * 15), None),
        (knobs(*["vec3<f32>", "f32"] * 15), None),
        (knobs(*["f32", "vec3<f32>"] * 15), "k29"),
        (POST + knobs("vec2<f32>", *["vec4<f32>"] * 14), None),
        (POST + knobs(*["vec4<f32>"] * 15), "k14"),
    ],
    ids=range(5),
)
def test_the_layout_must_fit_in_256_bytes(project, header, overflows):
    assert marked(project, header + effect()) == [("too-many-knobs", overflows)] * bool(overflows)


def test_models_keep_two_knob_names(project):
    text = MESH + "// @uniform uvTransformMatrix: f32 = 1\n" + mesh_effect()
    assert "keeps this name" in message(project, text)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("// @shader POST", "// @shader post"),
        ("// @shader post // all of it", "// @shader post\n// all of it"),
        ("// @uniform a: vec2f = 1.0f", "// @uniform a: vec2<f32> = 1.0, 1.0"),
        ("// @uniform a: vec2<f32> = 1, 2 // x, y", "// @uniform a: vec2<f32> = 1, 2\n// x, y"),
        ("// @uniform a: f32 = 1 ,", "// @uniform a: f32 = 1"),
    ],
)
def test_safe_fixes(project, before, after):
    assert project.write({NAME: f"{before}\n{effect()}"}).fixed(NAME) == f"{after}\n{effect()}"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("// @uniform a: vec2<f32>", "// @uniform a: vec2<f32> = 0, 0"),
        ("// @uniform a: vec2<f32> = vec2f(1, 2)", "// @uniform a: vec2<f32> = 1, 2"),
        ("// @uniform a: i32 = 1 [0, 4]", "// @uniform a: f32 = 1"),
        ("/// @Uniform a: f32 = 1", "// @uniform a: f32 = 1"),
        ("// @uniform a: f32 = 1\n// @uniform a: f32 = 2", "// @uniform a: f32 = 2"),
    ],
)
def test_guessed_fixes(project, before, after):
    body = effect("color * length(mu.a)")
    assert project.write({NAME: f"{before}\n{body}"}).fixed(NAME, unsafe=True) == f"{after}\n{body}"
