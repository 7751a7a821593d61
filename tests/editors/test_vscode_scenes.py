"""A working day on the example NacatamalOn game, by real keys, and judged by the files on disk."""

import json

from matls.syntax.glsl.compiler import find_program
from tests.support import EXAMPLES

SCENE = "scenes/meadow.scene"
# The cursor goes just after the last occurrence of each text.
PLACES = {
    "typo": ("project.json", '"tres'),
    "chain": ("project.json", '{ "builtin": "'),
    "knobs": (SCENE, "[0.2, 0.05]"),
    "wind": (SCENE, '"wi'),
    "windValue": (SCENE, '"wind": [0'),
    "ember": (SCENE, '"emb'),
    "key": (SCENE, '"effect": "dis'),
    "type": ("grass.wgsl", "wind: vec"),
    "glsl": ("dusk.wgsl", "mu.reach"),
}
CHANGES = {
    "project.json": {'"crt"': '"oldFilm"'},
    SCENE: {
        "[0.2, 0.05]": '[0.2, 0.05, 0.05], "tipColor": [1, 0.9, 0]',
        "ember": "spark",
        '"dissolve"': '"burn"',
        "dissolve.wgsl": "burning.wgsl",
    },
    "grass.wgsl": {"vec2<f32> = ": "vec3<f32> = 0, "},
    "dusk.wgsl": {"vec2(0.5)) * mu.reach": "vec2(0.5)) * mu.reach * 2.0"},
    "dissolve.wgsl": {"ember": "spark"},
}


def _cursor(text, after):
    before = text[: text.rindex(after) + len(after)]
    return before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1


def test_a_working_day_on_a_game(project, environment, need, play, plain_vsix):
    need(find_program(), "glslangValidator is missing")
    project.copy(EXAMPLES / "nacatamalon")
    wanted = {name: project.read(name) for name in CHANGES}
    for name, changes in CHANGES.items():
        for old, new in changes.items():
            wanted[name] = wanted[name].replace(old, new)
    wanted["burning.wgsl"] = wanted.pop("dissolve.wgsl")
    project.write({"project.json": project.read("project.json").replace("threshold", "treshold")})
    places = {key: _cursor(project.read(name), text) for key, (name, text) in PLACES.items()}
    play(script="scenes", VSIX=plain_vsix, PATH=environment["PATH"], CASES=json.dumps(places))
    assert {name: project.read(name) for name in wanted} == wanted
    assert not (project.root / "dissolve.wgsl").exists()
    assert project.findings() == []
