import pytest

from matls.formats.nacatamalon.shader.preambles import PREAMBLES
from matls.syntax.glsl.compiler import find_program
from matls.syntax.wgsl import library
from tests.nacatamalon.samples import (
    GLSL_EFFECT,
    MESH,
    NAME,
    POST,
    effect,
    halves,
    helper,
    marked,
    mesh_effect,
    message,
    reports,
    vertex,
)

FOUR_MAPS = " + ".join(f"sampleMap_{name}(uv)" for name in "abcd")


@pytest.mark.parametrize(
    ("text", "code", "span"),
    [
        (halves("\n"), "missing-half", "// @wgsl"),
        (halves(effect(), "highp " + GLSL_EFFECT), "missing-hook", "effect"),
        (halves(effect(), "float f(float x);\n" + GLSL_EFFECT), "missing-hook", "effect"),
        (POST + "fn a() {\n" + effect(), "missing-hook", "effect"),
        (POST + effect().replace("effect", "Effect"), "missing-hook", "Effect"),
        (POST + GLSL_EFFECT, "wgsl-error", "vec4 effect"),
        (halves(effect(), effect()), "wgsl-in-glsl-half", "fn"),
        (halves(effect(), GLSL_EFFECT * 2), "repeated-hook", "vec4 effect"),
        (effect() + "// @glsl for phones\n" + GLSL_EFFECT, "ignored-marker", "@glsl"),
        ("enable f16;\n" + effect(), "dropped-text", "enable f16;"),
        ("@must_use\n" + effect(), "dropped-text", "@must_use"),
        ("struct A {\n a: f32,\n};\n" + effect(), "dropped-text", "struct A {"),
        (helper("a") + halves(effect()), "dropped-text", helper("a").strip()),
        ("struct A { a: f32 }\n" + effect(before="var a: A;"), "dropped-declaration", "A"),
        ("@id(0) override a = 1.0;\n" + effect("color * a"), "dropped-declaration", "a"),
        (helper("fs") + effect(), "name-taken", "fs"),
        (helper("u") + effect(), "name-taken", "u"),
        (helper("sin") + effect(), "name-taken", "sin"),
        (helper("sampleMap_a") + effect(), "name-taken", "sampleMap_a"),
        (POST + helper("VertexOut") + effect(), "name-taken", "VertexOut"),
        (helper("a") * 2 + effect(), "name-taken", "a"),
        (helper("a", "a(x)") + effect(), "wgsl-error", "a"),
        (helper("tileUv") + effect(), "fails-in-variant", "tileUv"),
        (effect("color * SEAM * SEAM"), "fails-in-variant", "SEAM"),
        (MESH + vertex("pos * uniforms.tint.x"), "fails-in-variant", "uniforms"),
        (effect(FOUR_MAPS + " + sampleMapScaled_e (uv, uv)"), "too-many-maps", "sampleMapScaled_e"),
        (effect("sampleMap_Noise(uv)"), "unknown-name", "sampleMap_Noise"),
        (effect("color * mu\n. nope"), "undeclared-knob", "nope"),
        (effect(before="let a = 1"), "wgsl-error", "1"),
        (effect("uv.x > 0 ? color : color"), "wgsl-error", "?"),
        (effect(before="let a: f16 = 1;"), "wgsl-error", "f16"),
        (effect(before="/* é */ let é = 1; é = 2;"), "wgsl-error", "é"),
        (effect()[:-3], "wgsl-error", ";"),
        (
            POST + "fn effect(c: vec4f) -> vec4f { return c; }",
            "hook-signature",
            "fn effect(c: vec4f) -> vec4f",
        ),
        (MESH + vertex("dpdx(pos)"), "wgsl-error", "dpdx(pos)"),
        (MESH + "fn a() { discard; }" + vertex().replace("{", "{ a();"), "wgsl-error", "discard"),
        (
            MESH + helper("a", "sampleTexture(vec2f(x)).x") + vertex("pos * a(1)"),
            "texture-in-vertex-hook",
            "sampleTexture",
        ),
        (
            MESH + mesh_effect(before="if ctx.frontFacing { _ = occlusionAt(ctx.uv); }"),
            "wgsl-error",
            "occlusionAt(ctx.uv)",
        ),
        (effect(before="if localUv().x > 0 { _ = dpdx(1f); }"), "wgsl-error", "dpdx(1f)"),
        (effect(before="if sampleTexture(uv).a > 0 { _ = dpdx(1f); }"), "wgsl-error", "dpdx(1f)"),
    ],
)
def test_one_mistake_gives_one_finding_on_its_span(project, text, code, span):
    assert marked(project, text) == [(code, span)]


@pytest.mark.parametrize(
    "text",
    [
        halves(effect(), " \n"),
        halves(helper("a")) + "// @wgsl\n" + effect("color * a(1)"),
        POST + helper("sin") + helper("sampleMap_a") + effect("color * sin(1)"),
        POST + effect(before="if paletteSize() > 2 && mu.time > 1 { _ = dpdx(uv); }"),
        "// sampleMap_e(uv)\n" + effect(FOUR_MAPS),
        effect("color * mu.x * SEAM", "let mu = uv; let SEAM = 1.0;"),
        effect(before="var a: VertexOut;"),
        MESH + vertex("pos + sampleMap_a(ctx.uv).xyz"),
        MESH + vertex("pos * meshTexture").replace("{", "{ let meshTexture = 2.0;"),
        MESH + helper("a", "sampleTexture(vec2f(x)).x") + vertex(),
        MESH + helper("bentBy") + mesh_effect("sampleMap_normalMap(ctx.uv)"),
    ],
)
def test_shaders_that_are_fine(project, text):
    assert marked(project, text) == []


def test_normal_mapping_takes_a_name_and_reads_its_knob(project):
    text = MESH + "// @uniform normalStrength: f32 = 1\n" + helper("bentBy")
    project.write({NAME: text + mesh_effect("sampleMap_normalMap(ctx.uv)")})
    assert project.codes(info=True) == ["fails-in-variant"]


def test_a_map_in_a_comment_takes_a_place(project):
    text = effect(FOUR_MAPS, "// sampleMap_old(uv)")
    assert marked(project, text) == [
        ("map-in-comment", "sampleMap_old"),
        ("too-many-maps", "sampleMap_d"),
    ]


def test_an_undeclared_knob_in_the_glsl_half_is_an_error_only_if_compiled(project):
    text = halves(effect(), GLSL_EFFECT.replace("color;", "color * mu.a * mu.a * mu.time;"))
    assert reports(project, text) == [("error" if find_program() else "warning", "undeclared-knob")]


@pytest.mark.parametrize("family", PREAMBLES)
def test_every_stub_compiles_and_every_public_function_is_legal_in_a_branch(project, family):
    uses = ""
    for name, each in PREAMBLES[family].declarations.items():
        arguments = ", ".join(f"{type}()" for type in each.parts.values())
        use = {"fn": f"_ = {name}({arguments});", "struct": f"{{ var a: {name}; }}"}
        statement = use.get(each.sort, f"_ = {name};")
        uses += f"if first.x > 0 {{ {statement} }}\n" if each.doc else statement + "\n"
    text = mesh_effect("first", uses) if family == "mesh3d" else effect("first", uses)
    text = text.replace("(surface:", "(first:").replace("(color:", "(first:")
    assert "error" not in dict(reports(project, f"// @shader {family}\n{text}"))


def test_the_compiler_knows_every_builtin_that_we_offer(project):
    for name in library.FUNCTIONS:
        found = project.write({NAME: effect(before=f"_ = {name}();")}).codes()
        assert found == ["wgsl-error"], name


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (effect("color * time"), 'did you mean "mu.time"?'),
        (effect("colour"), 'did you mean "color"?'),
        (effect("lerp(color, color, 0.5)"), 'did you mean "mix"?'),
        (effect("sampleMap_paper_grain(uv)"), 'did you mean "sampleMap_paperGrain"?'),
        (POST + effect("localUv().xyxy"), "only in sprite2d shaders, and this file is post"),
        (effect("mix(color, uv, 0.5)"), "want mix(vecN<T>, vecN<T>, T)"),
        (MESH + mesh_effect("ctx.colour"), 'did you mean "color"?'),
        (effect("fs(color)"), "the engine's entry point"),
        (
            halves(effect("color * a(1)"), "float a(float x) { return x; }\n" + GLSL_EFFECT),
            "only in the GLSL",
        ),
    ],
)
def test_messages_say_what_would_work(project, text, words):
    assert words in message(project, text)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (POST + effect("color * mu.k"), POST + "// @uniform k: f32 = 0\n" + effect("color * mu.k")),
        ("const K = 2;\n" + effect("color * K"), effect("color * K", "const K = 2;")),
        (vertex(), MESH + vertex()),
        (effect() + "// @GLSL\n" + GLSL_EFFECT, halves(effect())),
        (effect() + "// @glsl\n" + GLSL_EFFECT, halves(effect())),
        (effect(before="let a = 1"), effect(before="let a = 1;")),
    ],
)
@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_fixes_leave_a_clean_file(project, before, after, saved):
    assert project.write({NAME: saved(before)}).fixed(NAME, unsafe=True) == saved(after)
    assert marked(project, saved(after)) == []


@pytest.mark.parametrize(
    ("above", "marker"),
    [("// @WGSL\n", "@WGSL"), (f"// @wgsl\n// @GLSL\n{GLSL_EFFECT}// @wgsl\n", "@GLSL")],
)
def test_a_mistyped_marker_excuses_only_the_glsl_below_it(project, above, marker):
    found = marked(project, f"{POST}{above}enable f16;\n{effect()}")
    assert found == [("ignored-marker", marker), ("dropped-text", "enable f16;")]


def test_a_knob_read_through_a_copy_of_mu_is_not_called_unread(project):
    header = "// @shader post\n// @uniform gain: f32 = 1\n// @uniform idle: f32 = 1\n"
    code = "fn effect(c: vec4f, uv: vec2f) -> vec4f { let m = mu; return c * m.gain; }\n"
    (finding,) = project.write({"a.wgsl": header + code}).findings(info=True)
    assert "never reads mu.idle" in finding["message"]
