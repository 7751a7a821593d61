"""NacatamalOn shaders and graphs, and the command's cost over the bare compiler."""

from __future__ import annotations

import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import Command, Row, matlint, race
from benchmarks.workload import Document
from matls.check.checker import Checker
from matls.config import Config
from matls.formats.nacatamalon.shader.module import module_for
from matls.formats.nacatamalon.shader.source import Source
from matls.workspace import Workspace

LARGE_PROJECT = 2000
# A document of a much larger scale passes the limit on a shader's size.
LARGEST_SCALE = 20

_SHADERS = 1000
_MOST_OVERHEAD = 1.5
# Each helper and its call take 12 lines, so this many make a shader of 300.
_HELPERS_IN_DOCUMENT = 24
_HOOKS = {
    "sprite2d": ("color: vec4f, uv: vec2f", "uv", "color * sampleMap_grain(localUv())"),
    "post": ("color: vec4f, uv: vec2f", "uv", "mix(color, sampleHistory(uv), mu.progress)"),
    "mesh3d": ("surface: vec4f, ctx: FragContext", "ctx.uv", "surface * vec4f(ctx.light, 1.0)"),
}
_BARE_COMPILER = """
import os, sys
os.environ["WGPU_BACKEND_TYPE"] = "Null"
import wgpudawn
device = wgpudawn.gpu.request_adapter_sync().request_device_sync()
for entry in os.scandir(sys.argv[1]):
    with open(entry, encoding="utf-8") as file:
        device.push_error_scope("validation")
        module = device.create_shader_module(code=file.read())
    assert not device.pop_error_scope_async().sync_wait()
    module.get_compilation_info_sync()
"""


def _helper(number: int, rng: random.Random) -> str:
    wave = rng.choice(["sin", "cos", "fract"])
    return f"""// Ripple {number}, which fades with distance.
fn ripple{number}(at: vec2f, strength: f32) -> vec3f {{
    let away = distance(at, vec2f({rng.random():.3f}, {rng.random():.3f}));
    var total = 0.0;
    for (var ring = 1; ring < {rng.randint(3, 6)}; ring++) {{
        total += {wave}(away * f32(ring) * {rng.uniform(4, 40):.2f} - mu.time * mu.speed);
    }}
    let fade = 1.0 - smoothstep(0.0, {rng.uniform(0.2, 0.9):.2f}, away);
    return mix(mu.tint, sampleTexture(at + total * 0.01).rgb, 0.5) * fade * strength;
}}

"""


def _shader(helpers: int, family: str, rng: random.Random) -> str:
    parameters, uv, base = _HOOKS[family]
    calls = "".join(f"    light += ripple{number}({uv}, mu.gain);\n" for number in range(helpers))
    return (
        f"// @shader {family}\n"
        f"// @uniform gain: f32 = {rng.random():.2f}\n"
        "// @uniform speed: f32 = 2\n"
        "// @uniform tint: vec3<f32> = 1, 0.8, 0.6\n\n"
        + "".join(_helper(number, rng) for number in range(helpers))
        + f"fn effect({parameters}) -> vec4f {{\n"
        f"    let base = {base};\n"
        "    var light = mu.tint * mu.gain * mu.speed;\n"
        f"{calls}"
        "    let lit = base.rgb + light;\n"
        "    return vec4f(lit, base.a);\n"
        "}\n"
    )


def _graph(rng: random.Random) -> str:
    nodes, edges = [{"id": "n0", "type": "surface"}, {"id": "clock", "type": "time"}], []
    steps = rng.randint(3, 20)
    for number in range(1, steps + 1):
        nodes.append({"id": f"n{number}", "type": rng.choice(["add", "mul", "min", "max"])})
        edges += [(f"n{number - 1}", f"n{number}", "a"), ("clock", f"n{number}", "b")]
    nodes.append({"id": "out", "type": "output.color"})
    edges.append((f"n{steps}", "out", "color"))
    graph = {
        "format": 1,
        "kind": "shadergraph",
        "target": rng.choice(["sprite2d", "mesh3d"]),
        "nodes": [{**node, "pos": [160 * index, 40]} for index, node in enumerate(nodes)],
        "edges": [{"from": a, "out": "value", "to": b, "in": port} for a, b, port in edges],
    }
    return json.dumps(graph, indent=2)


def _write_shaders(folder: Path, count: int, rng: random.Random) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        text = _shader(rng.choice([0, 1, 2, 3, 5, 8, 12, 24]), rng.choice(list(_HOOKS)), rng)
        (folder / f"effect{number}.wgsl").write_text(text, newline="\n")


def write_project(root: Path, count: int, seed: int) -> None:
    rng, folder, graphs = random.Random(seed), root / "public" / "shaders", count // 4
    _write_shaders(folder, count - graphs, rng)
    for number in range(graphs):
        (folder / f"graph{number}.shader").write_text(_graph(rng), newline="\n")


def write_document(root: Path, scale: int, seed: int) -> Document:
    """At scale 1 it has 300 lines."""
    root.mkdir(parents=True, exist_ok=True)
    path = root / "ripples.wgsl"
    text = _shader(_HELPERS_IN_DOCUMENT * scale, "sprite2d", random.Random(seed))
    path.write_text(text, newline="\n")
    return Document(
        path,
        right="vec4f(lit, base.a)",
        wrong="vec4f(lit, base.ab)",
        complete_after="let lit = base.rgb + ",
        hover_after="var light = mu.ti",
        name_after="var light = mu.ti",
    )


def comparisons(scratch: Path, seed: int) -> Iterator[Row]:
    shaders, modules = scratch / "shaders", scratch / "modules"
    _write_shaders(shaders, _SHADERS, random.Random(seed))
    modules.mkdir()
    checker = Checker(Workspace(), Config())
    for path in shaders.iterdir():
        (modules / path.name).write_bytes(module_for(Source(checker.file(str(path)))).code)
    bare = Command([sys.executable, "-c", _BARE_COMPILER, modules])
    ours, theirs = race([matlint(shaders), bare], scratch, rounds=5)
    ratio = ours.ms / theirs.ms
    yield Row(
        f"{_SHADERS:,} shaders",
        f"{ours.ms:,.0f} ms; the bare compiler {theirs.ms:,.0f} ms; **{ratio:.2f}x** its time",
        f"at most {_MOST_OVERHEAD:g}x",
        ratio <= _MOST_OVERHEAD,
    )
