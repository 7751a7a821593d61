"""What is typed in both editors, and the file that it must leave on disk.

A step is text to type, or a `Pick` from the list of suggestions. `$0` is the cursor.
"""

from typing import NamedTuple

from tests.support import EXAMPLES

MATERIALS = "dyingstar/assets/_universe/_shared/materials"


class Pick(NamedTuple):
    label: str
    # What the user types next if the editor has shown only the word.
    then: str = ""


class Case(NamedTuple):
    name: str
    file: str
    before: str
    steps: list
    after: str


def _example(name):
    return (EXAMPLES / name).read_text()


def _states(engine, file, template, key, value):
    """Each state that the cursor may be in. `template` has `%s` for the whole member."""
    is_json = engine != "ldk"
    name = f'"{key}"' if is_json else key
    states = {
        "no-quotes": (f"{name}: $0", [Pick(value)]),
        "empty-quotes": (f'{name}: "$0"', [Pick(value)]),
        "prefix": (f'{name}: "$0"', [value[:2], Pick(value)]),
        "mid-word": (f'{name}: "{value[:2]}$0zz"', [Pick(value)]),
        "key-then-value": ('"$0"' if is_json else "$0", [key[:3], Pick(key, ": "), Pick(value)]),
    }
    for state, (member, steps) in states.items():
        after = template % f'{name}: "{value}"'
        yield Case(f"{engine}-{state}", file % state, template % member, steps, after)


def _shader(state, before, steps, after):
    body = "\nfn effect(color: vec4f, uv: vec2f) -> vec4f {\n    return color * %s;\n}\n"
    template = "// @shader %s\n// @uniform gain: f32 = 1\n" + body
    file = f"nacatamalon/{state}.wgsl"
    return Case(f"wgsl-{state}", file, template % before, steps, template % after)


_MANIFEST = _example(f"{MATERIALS}/mat_plastic_orange/material.json")
_GRAPH = _example("nacatamalon/pulse.shader")
_SCENE = _example("ludus/gallery.luscene.json")
_ATLAS = _example("ldk/runtree/assets/torch.atlas")
_LAYERS = '{"veduta": "texture/1", "layers": [{"type": "solid", "color": "#112233"}%s]}\n'
_POST = ("post", "mu.gain")

COMPLETIONS = [
    *_states(
        "veduta",
        "veduta/assets/materials/%s.vmat",
        '{\n  "veduta": "material/1",\n  %s,\n  "unlit": true\n}\n',
        "texture",
        "planks",
    ),
    *_states(
        "dyingstar",
        f"{MATERIALS}/mat_plastic_%s/material.json",
        _MANIFEST.replace('"type": "hosted"', "%s"),
        "type",
        "hosted",
    ),
    *_states(
        "graph",
        "nacatamalon/%s.shader",
        _GRAPH.replace('"target": "sprite2d"', "%s"),
        "target",
        "sprite2d",
    ),
    *_states(
        "ldk",
        "ldk/runtree/assets/materials/%s.material",
        "material:\n  material_type: 2\n  %s\n  material_specular: 0.2\n",
        "material_texture",
        "assets/textures/torch.png",
    ),
    *_states(
        "ludus",
        "ludus/%s.luscene.json",
        _SCENE.replace('"material": "Brass"', "%s"),
        "material",
        "Brass",
    ),
    Case(
        "dyingstar-tag",
        f"{MATERIALS}/mat_plastic_tag/material.json",
        _MANIFEST.replace('"clean"', '"p$0ai"'),
        [Pick("painted")],
        _MANIFEST.replace('"clean"', '"painted"'),
    ),
    Case(
        "item-beside-a-bracket",
        "veduta/assets/textures/beside.vtex",
        _LAYERS % "$0",
        [Pick("solid")],
        _LAYERS % ', {"type": "solid", "color": "#bf8040"}',
    ),
    Case(
        "region-and-its-id",
        "ldk/runtree/assets/more.atlas",
        _ATLAS + "    $0\n",
        [Pick("region")],
        _ATLAS.replace("next_id: 3", "next_id: 4")
        + '    - id: 3\n      name: "idle"\n      rect: 0, 0, 16, 16\n      pivot: 0.5, 0.5\n',
    ),
    _shader("nothing", ("$0", "mu.gain"), [Pick("post")], _POST),
    _shader("prefix", ("post", "mu.$0"), ["ga", Pick("gain")], _POST),
    _shader("mid-word", ("post", "mu.g$0zz"), [Pick("gain")], _POST),
    _shader("call", ("post", "satur$0(1.0)"), [Pick("saturate")], ("post", "saturate(1.0)")),
    _shader("name-then-member", ("post", "$0"), ["m", Pick("mu"), ".", Pick("gain")], _POST),
]

# Each is typed into an empty file, with Enter after each line.
WHOLE_FILES = {
    "veduta/assets/materials/typed.vmat": _example("veduta/assets/materials/canopy.vmat"),
    f"{MATERIALS}/mat_plastic_typed/material.json": _MANIFEST.replace("_orange", "_typed"),
    "ldk/runtree/assets/materials/typed.material": (
        "material:\n  material_type: 2\n  material_alpha_mode: 2\n  material_color: 0xd8d0c0ff\n"
        '  material_texture: "assets/textures/cobbles.png"\n  material_texture_wrap_u: 1\n'
    ),
    "nacatamalon/typed.wgsl": (
        "// @shader post\n// @uniform gain: vec3<f32> = 1, 0, 1\n"
        "fn effect(color: vec4f, uv: vec2f) -> vec4f {\n"
        "    let tint = color.rgb * mu.gain\n        * mu.time;\n    return vec4f(tint, 1);\n}\n"
    ),
    "nacatamalon/typed.shader": (
        '{\n  "format": 1,\n  "kind": "shadergraph",\n  "target": "sprite2d",\n'
        '  "nodes": [{"id": "o", "type": "output.color"}],\n  "edges": []\n}\n'
    ),
    "ludus/typed.luscene.json": (
        '{\n  "format": "ludus.scene",\n  "version": 1,\n  "name": "A",\n  "materials": [{\n'
        '    "name": "B",\n    "base_color": [1, 1, 1],\n    "model": "diffuse"\n  }],\n'
        '  "objects": [{\n    "name": "C",\n    "polygons": [[0, 1, 2]],\n'
        '    "positions": [[0, 0, 0], [1, 0, 0], [0, 1, 0]],\n    "material": "B"\n  }]\n}\n'
    ),
}


def set_up(project):
    """The examples, with each case's file in its first state."""
    files = {case.file: case.before for case in COMPLETIONS} | dict.fromkeys(WHOLE_FILES, "")
    return project.copy(EXAMPLES).write(files)


def cursor(case):
    """Its line and column, from 1."""
    lines = case.before.partition("$0")[0].split("\n")
    return len(lines), len(lines[-1]) + 1
