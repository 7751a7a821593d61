"""NacatamalOn shaders, graphs and scenes, and the command's cost over the bare compiler."""

from __future__ import annotations

import json
import random
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

from benchmarks.editing import Editing, latency, timed
from benchmarks.lsp_client import Client
from benchmarks.timing import Command, Row, matlint, program, race
from benchmarks.workload import Document
from matls.check.checker import Checker
from matls.cli.runner import check_all
from matls.cli.selection import Selection
from matls.config import Config
from matls.formats.nacatamalon.shader.module import module_for
from matls.formats.nacatamalon.shader.source import Source
from matls.syntax.wgsl import compiler
from matls.workspace import Workspace

LARGE_PROJECT = 2000
# A document of a much larger scale passes the limit on a shader's size.
LARGEST_SCALE = 20

_SHADERS = 1000
_MOST_OVERHEAD = 1.5
_SCENES = 1000
_SHARED_SHADERS = 20
_SCENE_BYTES = 100_000
_MOST_EDIT_MS = 20
# A fast typist's.
_KEY_GAP_SECONDS = 0.05
# Each shared shader reads a knob that its users add, as a number or as a colour.
_PULSES = (0.5, [1, 0.5, 0])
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


def _box(number: int, shader: int, pulse: object) -> dict[str, object]:
    material = {
        "name": None,
        "effect": f"fx{shader}",
        "fragment": None,
        "uniforms": {"gain": number % 10 / 10, "tint": [1, 0.5, 0.25], "pulse": pulse},
        "maps": {"grain": {"texture": "grain"}},
    }
    sprite = {"type": "sprite", "texture": "grain", "width": 16, "height": 16, "material": material}
    transform = {"x": number * 16, "y": 32.5, "rotation": 0, "scaleX": 1, "scaleY": 1}
    return {"id": f"box{number}", "transform": transform, "components": [sprite], "children": []}


def _scene(uses: list[tuple[int, int]]) -> str:
    """Each use is the number of a shader and of a pulse."""
    assets = [{"type": "texture", "key": "grain", "src": "/grain.png"}] + [
        {"type": "shader", "key": f"fx{shader}", "src": f"/shaders/fx{shader}.wgsl"}
        for shader in sorted({shader for shader, _ in uses})
    ]
    boxes = [_box(number, shader, _PULSES[pulse]) for number, (shader, pulse) in enumerate(uses)]
    root = {"id": "root", "components": [], "children": boxes}
    scene = {"format": "nacatamalon-scene", "version": 1, "assets": assets, "root": root}
    return json.dumps(scene, indent=2)


def _use(rng: random.Random) -> tuple[int, int]:
    return rng.randrange(_SHARED_SHADERS), rng.randrange(len(_PULSES))


def _write_game(public: Path, rng: random.Random) -> int:
    """Returns how many distinct sets of knobs its shaders have."""
    for folder in ("shaders", "scenes"):
        (public / folder).mkdir(parents=True)
    (public / "grain.png").touch()
    for number in range(_SHARED_SHADERS):
        text = _shader(2, "sprite2d", rng).replace(
            "base.rgb + light", "base.rgb + light * mu.pulse"
        )
        (public / f"shaders/fx{number}.wgsl").write_text(text, newline="\n")
    scenes = [[_use(rng) for _ in range(rng.randint(1, 8))] for _ in range(_SCENES)]
    for number, uses in enumerate(scenes):
        (public / f"scenes/level{number}.scene").write_text(_scene(uses), newline="\n")
    return len({use for uses in scenes for use in uses})


def _shared_shaders(game: Path, sets: int) -> Row:
    checker = Checker(Workspace(), Config())
    with mock.patch.object(compiler, "compile_module", wraps=compiler.compile_module) as spy:
        assert not check_all(checker, Selection(checker, [str(game)])).reports
    compiled = Counter(call.args for call in spy.call_args_list)
    (run,) = race([matlint(game)], game, rounds=3)
    return Row(
        f"{_SCENES:,} scenes that share {_SHARED_SHADERS} shaders",
        f"{compiled.total()} compiles for {sets} distinct sets of knobs; {run.ms:,.0f} ms in all",
        "one for each set",
        compiled.total() == len(compiled) == sets,
    )


def _scene_edits(game: Path, rng: random.Random) -> Iterator[Row]:
    """The scene stands among all the others, and its shaders depend on the knobs that it adds."""
    path, uses = game / "public/scenes/large.scene", list[tuple[int, int]]()
    while len(text := _scene(uses)) < _SCENE_BYTES:
        uses.append(_use(rng))
    path.write_text(text, newline="\n")
    middle = text.index(f'"box{len(uses) // 2}"')
    right = text[middle : text.index('"effect": "', middle) + len('"effect": "')]
    for fault, wrong in (("a wrong key", right + "x"), ("a syntax error", right + '"')):
        with Client([program("matls")]) as client:
            client.initialize(game)
            editing = Editing(client, Document(path, right, wrong, right, right))
            while "end" not in client.progress:
                editing.edit()
                time.sleep(_KEY_GAP_SECONDS)
            samples = []
            for _ in range(300):
                time.sleep(_KEY_GAP_SECONDS)
                samples.append(timed(editing.edit))
        edits = latency(samples)
        work = (
            f"An edit in a scene of {len(text) // 1000} kB that makes or mends {fault}, p50 / p99"
        )
        yield Row(work, str(edits), f"p99 under {_MOST_EDIT_MS} ms", edits.p99 < _MOST_EDIT_MS)


def scene_rows(scratch: Path, seed: int) -> Iterator[Row]:
    game, rng = scratch / "game", random.Random(seed)
    yield _shared_shaders(game, _write_game(game / "public", rng))
    yield from _scene_edits(game, rng)


def comparisons(scratch: Path, seed: int) -> Iterator[Row]:
    yield from scene_rows(scratch, seed)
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
