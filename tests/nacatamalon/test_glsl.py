"""The GLSL half: WebGL2's verdict on the user's own lines, whether or not glslang agrees."""

import os
import sys
from pathlib import Path

import pytest

from matls.syntax.glsl import compiler, library
from matls.syntax.wgsl import compiler as tint
from tests.nacatamalon.games import game, mesh, needs_glslang, said, sprite
from tests.nacatamalon.samples import (
    GLSL_EFFECT,
    MESH,
    NAME,
    POST,
    effect,
    halves,
    mesh_effect,
    message,
    vertex,
)


def flat(body, before="", header=""):
    return header + halves(effect(), f"{before}\nvec4 effect(vec4 c, vec2 uv) {{\n{body}\n}}\n")


def model(helpers="", moved="", coloured=""):
    glsl = (
        f"{helpers}\nvec3 vertex(vec3 pos, VertContext ctx) {{\n{moved}\nreturn pos;\n}}\n"
        f"vec4 effect(vec4 c, FragContext ctx) {{\n{coloured}\nreturn c;\n}}\n"
    )
    return MESH + halves(vertex() + mesh_effect(), glsl)


@needs_glslang
@pytest.mark.parametrize(
    "text",
    [
        flat(
            "return vec4(pow(c.rgb, 2.0), pow(c.a, 2.0));",
            "vec3 pow(vec3 x, float y) { return pow(x, vec3(y)); }",
        ),
        flat(
            "const float k = sin(1.0); return c * sin(k, k);",
            "float sin(float x, float y) { return x; }",
        ),
        flat(
            "return c * length(uv) * mu.length * float(u.views.length());",
            header="// @uniform length: f32 = 1\n",
        ),
        flat("float shared = 1.0;\nreturn c * shared;"),
        flat("float a[2], b = 1.0;\nreturn c * (c.a > 0.0 ? a[0] : b);"),
        flat("return c * vTint * SEAM + vec4(insideWindow(vUv, vWindow), vLightView, __LINE__);"),
        flat("return texture(smoothTexture, uv) * float(lutSize() + 1) * mu.phase;", header=POST),
        flat("// é \0 a__b\nreturn c;").replace("\n", "\r\n"),
        flat("return fma(c);", "vec4 fma(vec4 x) { return x; }"),
        flat("return texture2D(c);", "vec4 texture2D(vec4 x) { return x; }"),
        model(
            moved="pos += sampleMap_h(aUv).xyz * fogAt(pos) * lights.items[meshLight(0)].color.x;"
        ),
        model(coloured="vec3 a; litBy(a, a, a, a, a, a, a); c = ctx.frontFacing ? ctx.carry : c;"),
        model("float fragColor2(float x) { return x; }", coloured="c.x = dFdx(uniforms.tint.x);"),
    ],
)
def test_what_webgl_takes(project, text):
    assert said(project.write({NAME: text})) == []


@needs_glslang
@pytest.mark.parametrize(
    ("text", "marked", "words"),
    [
        (flat("float g = 2;\nreturn c;"), "=", "found int, but float is needed here"),
        (flat("return c * 2;"), "*", '"*" cannot combine vec4 with int; GLSL never'),
        (flat("return c.rgb;"), "return", "not the type that the function gives"),
        (flat("c.r = 1.0\nreturn c;"), "return c;", 'is a ";" missing'),
        (flat("return sampleTextur(uv);"), "sampleTextur", 'did you mean "sampleTexture"'),
        (flat("return c * mu.gain;"), "gain", "mu.gain is not declared"),
        (flat("float a__b = 1.0;\nreturn c;"), "a__b", "cannot be a name"),
        (flat("float webgl_a = 1.0;\nreturn c;"), "webgl_a", "cannot be a name"),
        (flat("float samplerExternalOES;\nreturn c;"), "samplerExternalOES", "keeps the word"),
        (flat("float a[2];\nfloat b[2] = c.a > 0.0 ? a : a;\nreturn c;"), "?", "between arrays"),
        (flat("float half = 1.0;\nreturn c;"), "half", "keeps the word"),
        (flat('#include "a.glsl"\nreturn c;'), '#include "a.glsl"', "no #include"),
        (flat("if (true) {\nreturn c;"), "effect", 'is a "}" missing'),
        (flat("return c;", "float f(float x) { return f(x); }"), "f", "calls itself"),
        (flat("return c;", "float sin(float x) { return x; }"), "sin", "already a function"),
        (flat("return c;", "vec2 localUv() { return vUv; }"), "localUv", "already a function"),
        (flat("return c;", "void main() {}"), "main", "already a function"),
        (flat("return c;", "void vTint() {}"), "vTint", "is taken"),
        (
            flat("return f();", "vec4 f() { return g(); }\nvec4 g() { return vTint; }"),
            "g",
            "further down",
        ),
        (flat("return c * K;", "const float K = 1.0;"), "K", "drops its declaration"),
        (flat("S s;\nreturn c;", "struct S { float a; };"), "S", "drops its declaration"),
        (
            flat("return f();", "highp vec4 f() { return vTint; }"),
            "f",
            "just its type and its name",
        ),
        (halves(effect(), "vec4 effect(vec4 c) { return c; }"), "vec4 effect(vec4 c)", "must be"),
        (halves(effect(), effect()), "fn", "is WGSL"),
        (model("float f(FragContext x) { return 1.0; }"), "FragContext", "copies this function"),
        (model("float f() { return carry.x; }"), "carry", "colour stage has no"),
        (model("float f(float x) { return dFdx(x); }"), "dFdx", "vertex stage has no"),
        (model("void f() { discard; }"), "discard", "vertex stage"),
        (model("float f() { return nope; }"), "nope", "not declared"),
        (model("void fragColor() {}"), "fragColor", "is taken"),
        (model(coloured="screenOf(vUv);"), "screenOf", "not declared"),
        (model(coloured="FragContext o = c.a > 0.0 ? ctx : ctx;"), "?", "between structs"),
    ],
)
def test_what_webgl_refuses(project, text, marked, words):
    (finding,) = project.write({NAME: text}).findings()
    assert (finding["severity"], project.marked()[0][1]) == ("error", marked)
    assert words in finding["message"]


@needs_glslang
def test_each_listed_signature_is_a_built_in_one():
    calls = []
    for name in library.FUNCTIONS:
        for result, *types in library.signatures(name):
            parameters = ", ".join(f"{type} p{n}" for n, type in enumerate(types))
            arguments = ", ".join(f"p{n}" for n in range(len(types)))
            calls.append(f"{result} f{len(calls)}({parameters}) {{ return {name}({arguments}); }}")
    code = "\n".join(["#version 300 es", "precision highp float;", *calls, "void main() {}"])
    assert compiler.compile_stage(compiler.find_program(), "frag", code.encode()) is None


@needs_glslang
def test_a_knob_that_both_halves_lack_is_one_mistake(project):
    text = halves(effect("color * mu.k"), GLSL_EFFECT.replace("color;", "color * mu.k;"))
    assert project.write({NAME: text}).codes() == ["undeclared-knob"]
    files = {NAME: effect(), "public/fx/add.wgsl": text}
    assert said(game(project, sprite(effect="add", uniforms={"k": 1}), files=files)) == []
    assert game(project, sprite(effect="add", uniforms={"k": [1, 1]}), files=files).codes() == [
        "wgsl-error"
    ]


@needs_glslang
def test_a_materials_glsl_strings_are_separate_stages(project):
    helper = "struct S { float length; };\nhighp float f(S s) { return s.length; }\n"
    moved = helper + "vec3 vertex(vec3 p, VertContext c) { return p * f(S(1.0)); }"
    coloured = "vec4 effect(vec4 c, FragContext x) {\n return c * f(1.0); }"
    assert said(game(project, mesh(vertexGlsl=moved, fragmentGlsl=coloured))) == [
        "e unknown-name f"
    ]


def test_top_level_glsl_is_dropped(project):
    text = flat(
        "return c;", "#version 300 es\nprecision highp float;\n#define A 1\nconst int B = 1;"
    )
    assert project.write({NAME: text}).codes() == ["dropped-text"] * 4


@pytest.fixture
def without_glslang(monkeypatch, tmp_path):
    """Gives the folder beside the interpreter, where a bundle has its own."""
    assert tint.compile_module(b"") == []  # Its worker needs the real interpreter to start.
    monkeypatch.setenv("PATH", ".")
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    return tmp_path


def test_without_the_compiler_the_summary_counts_what_was_left(project, without_glslang):
    project.write({NAME: flat("return 1;"), compiler.PROGRAM: "#!/bin/sh\n"})
    Path(compiler.PROGRAM).chmod(0o755)
    game(project, sprite(fragmentGlsl=GLSL_EFFECT), assets=[], files={})
    for each in Path("public/fx").iterdir():
        each.unlink()
    status, out, err = project.run()
    assert status == 0
    assert "2 GLSL shaders not verified: install glslangValidator" in out + err


@pytest.mark.skipif(os.name == "nt", reason="the stand-in is a shell script")
@pytest.mark.parametrize(
    ("script", "reason"),
    [("exit 1", "stopped without a verdict"), ("while :; do :; done", "took more than 1 s")],
)
def test_a_compiler_that_fails_is_reported(project, without_glslang, monkeypatch, script, reason):
    stand_in = without_glslang / compiler.PROGRAM
    stand_in.write_text(f'#!/bin/sh\n[ "$1" = --version ] && exit\n{script}\n')
    stand_in.chmod(0o755)
    monkeypatch.setattr(tint, "DEADLINE", 1)
    assert f"not checked: the GLSL compiler {reason}" in message(project, flat("return c;"))


@pytest.mark.skipif(os.name == "nt", reason="the stand-in is a shell script")
@pytest.mark.parametrize("script", ["#!/bin/sh\nexit 127\n", "#!/no/such/loader\n"])
def test_a_compiler_that_cannot_start_counts_as_missing(project, without_glslang, script):
    stand_in = without_glslang / compiler.PROGRAM
    stand_in.write_text(script)
    stand_in.chmod(0o755)
    status, out, err = project.write({NAME: flat("return c;")}).run()
    assert status == 0
    assert "1 GLSL shader not verified" in out + err
