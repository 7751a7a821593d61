import os
import subprocess
import sys

import pytest

from tests.nacatamalon.games import needs_glslang
from tests.nacatamalon.samples import GLSL_EFFECT, GRAPH, NAME, POST, effect, graph, message
from tests.support import REPOSITORY

BEVY = """#import bevy_sprite::mesh2d_vertex_output::VertexOutput
@group(2) @binding(0) var<uniform> glow: vec4<f32>;
fn effect(uv: vec2<f32>) -> f32 { return uv.x; }
@fragment
fn fragment(mesh: VertexOutput) -> @location(0) vec4<f32> { return glow * effect(mesh.uv); }
"""
BEVY_LIBRARY = "#define_import_path game::fog\nfn effect(depth: f32) -> f32 { return depth; }\n"
WEBGPU = """// @shader for the triangle demo
@vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f { return vec4f(); }
@fragment fn paint() -> @location(0) vec4f { return vec4f(1); }
"""
UNITY = """// Upgrade NOTE: replaced 'mul' with 'UnityObjectToClipPos'
Shader "Unlit/Glow" { Properties { _Color ("nodes", Color) = (1,1,1,1) } Tags { "target"="3" } }
"""


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (NAME, BEVY),
        (NAME, BEVY_LIBRARY),
        (NAME, WEBGPU),
        (NAME, "// @uniform count: i32 = 3 [0, 9]\nfn vertex(p: vec3f) -> vec3f { return p; }"),
        (NAME, "// fn effect(color: vec4f) is elsewhere\n"),
        (NAME, ""),
        (NAME, bytes(range(256))),
        (GRAPH, UNITY),
        (GRAPH, '{"vertex": "a.vert", "fragment": "a.frag"}'),
        (GRAPH, ""),
        ("glow.SHADER", graph()),
    ],
)
def test_other_peoples_files_get_silence(project, name, text):
    assert project.write({name: text}).findings(info=True) == []
    assert project.run()[0] == 2, "nothing should have been checked"


def test_the_settings_can_claim_a_file(project):
    project.write({NAME: BEVY_LIBRARY, "matlint.toml": '[formats]\n"*.wgsl" = "nacatamalon"\n'})
    assert project.codes() == ["dropped-text", "hook-signature"]


def test_a_claimed_glsl_file_is_read_but_not_compiled(project):
    settings = '[formats]\n"*.glsl" = "nacatamalon"\n'
    assert project.write({"a.glsl": POST + GLSL_EFFECT, "matlint.toml": settings}).codes() == []
    assert project.write({"a.glsl": POST + "void main() {}"}).codes() == ["missing-hook"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (NAME, (POST + effect()).encode("utf-16"), "UTF-16"),
        (NAME, (POST + effect()).encode("utf-16-be"), "UTF-16"),
        (GRAPH, graph().encode("utf-16"), "UTF-16"),
        (NAME, POST + effect() + "\n" * (256 << 10), "limit of 256 KiB"),
        (NAME, POST + effect() + "\n" * (17 << 20), "limit of 256 KiB"),
        (NAME, (POST + effect()).replace("\n", "\r"), "bare CR"),
        (NAME, effect("color /* \0 */"), "NUL"),
        (GRAPH, '{"kind": "shadergraph", "nodes": ' + "[" * 5000, "256"),
        (NAME, None, "link"),
    ],
    ids=range(9),
)
def test_bad_input_gets_one_finding_with_its_cause(project, name, content, cause):
    assert cause in message(project, content, name)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_waited_for(project):
    os.mkfifo(project.root / NAME)
    assert project.codes() == ["unreadable"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_files_as_people_save_them(project, encoding, line_end):
    text = (POST + effect("color * nope", "// año")).replace("\n", line_end)
    assert project.write({NAME: text.encode(encoding)}).marked() == [("unknown-name", "nope")]


@needs_glslang
def test_the_examples_are_clean(project):
    assert project.findings(str(REPOSITORY / "examples" / "nacatamalon"), info=True) == []


def test_a_run_without_a_text_shader_does_not_load_the_compiler(project):
    project.write({NAME: BEVY, GRAPH: graph("s surface", edges="s>out.color")})
    script = (
        "import sys; from matls.cli.main import main;"
        "print(main([]), 'matls.syntax.wgsl.compiler' in sys.modules, 'wgpudawn' in sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stdout.split() == ["0", "False", "False"]
