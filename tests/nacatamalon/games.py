"""Short ways to write a game's scenes and chains."""

import json

import pytest

from matls.syntax.glsl.compiler import find_program
from tests.nacatamalon.samples import MESH, effect, mesh_effect

LEVEL = "public/scenes/level.scene"
FADE = "public/fx/fade.wgsl"
SHADERS = {
    FADE: "// @uniform amount: f32 = 0.5\n// @uniform glow: vec4<f32> = 0, 0, 0, 0\n"
    + effect("color * mu.amount + mu.glow"),
    "public/fx/add.wgsl": effect("color * 1.0"),
    "public/fx/grain.wgsl": effect("color * sampleMap_grain(uv)"),
    "public/fx/lit.wgsl": MESH + mesh_effect(),
    "public/art/dot.png": b"",
}
ASSETS = [
    *(
        {"type": "shader", "key": key, "src": f"/fx/{key}.wgsl"}
        for key in ("fade", "add", "grain", "lit")
    ),
    {"type": "texture", "key": "dot", "src": "/art/dot.png"},
    {"type": "geometry", "key": "statue", "source": {"kind": "gltf"}},
]
DOT = {"texture": "dot"}

needs_glslang = pytest.mark.skipif(not find_program(), reason="glslangValidator is not installed")


def sprite(own=None, **material):
    return {"type": "sprite", "material": material, "uniforms": own}


def mesh(geometry="cube", **material):
    return {"type": "mesh", "geometry": geometry, "material": material}


def chain(*entries):
    return {"type": "filter", "effects": list(entries)}


def scene(*components, assets=ASSETS, **more):
    root = {"id": "root", "children": [{"components": list(components)}]}
    return json.dumps(
        {"format": "nacatamalon-scene", "assets": assets, "root": root, **more}, indent=1
    )


def project_file(*entries):
    return json.dumps({"format": "nacatamalon-project", "post": list(entries)}, indent=1)


def game(project, *components, files=None, **options):
    return project.write({**SHADERS, LEVEL: scene(*components, **options), **(files or {})})


def said(project):
    """Each finding as its severity's first letter, its code and the text that it marks."""
    pairs = zip(project.findings(), project.marked(), strict=True)
    return [f"{each['severity'][0]} {code} {text}" for each, (code, text) in pairs]
