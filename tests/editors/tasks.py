"""Whole jobs that are done by the same keys in both editors, and what they must leave on disk.

A step is text to type, a `Key`, a `Choose` from the suggestions, a `Cure` from the quick fixes, or
a `Language` to wait for.
"""

import json
import tomllib
from typing import NamedTuple

from tests.editors.keystrokes import MATERIALS
from tests.support import EXAMPLES


class Key(NamedTuple):
    """Its name in each editor. Keys are parted by spaces."""

    neovim: str
    vscode: str


class Choose(NamedTuple):
    """The list is asked for, unless the editor opens it on the letters just typed.

    With None for those, the last choice must have opened it.
    """

    label: str
    typed: str | None = ""


class Cure(NamedTuple):
    title: str


class Language(NamedTuple):
    """The current file must come to have it, by each editor's name for it."""

    filetype: str
    name: str


class Task(NamedTuple):
    file: str
    steps: list
    at: tuple[int, int] = (1, 1)


TAB, ENTER = Key("<Tab>", "Tab"), Key("<CR>", "Enter")
DOWN, END = Key("<Down>", "ArrowDown"), Key("<End>", "End")
CLEAR_LINE = Key("<C-u>", "Shift+Home Delete")

TEXTURE, GRAPH = "veduta/assets/textures/new.vtex", "nacatamalon/new.shader"
MANIFEST = f"{MATERIALS}/mat_metal_studs/material.json"
TML, SHADER = "ldk/runtree/assets/materials/new.material", "nacatamalon/new.wgsl"
TAGGED, TAGS = f"{MATERIALS}/mat_plastic_orange/material.json", "dyingstar/tools/schema/tags.json"
SETTINGS = "ludus/matlint.toml"
_VMAT = "veduta/assets/materials/%s.vmat"
_PLAIN = '{\n  "veduta": "material/1",\n  %s\n}\n'
_VTEX, _WGSL = Language("vtex", "Veduta Texture"), Language("wgsl", "NacatamalOn WGSL")
_MOSS = "veduta/assets/textures/moss.vtex"


def _item(label, typed, stops=0):
    return [ENTER, Choose(label, typed), *[TAB] * stops]


TASKS = {
    "texture": Task(
        TEXTURE,
        [
            *(Choose("Veduta texture"), _VTEX, TAB, TAB, "#a07040", TAB),
            *_item("noise", "n", stops=1),
            *_item("circle", "ci"),
        ],
    ),
    "graph": Task(
        GRAPH,
        [
            *(
                Choose("NacatamalOn graph"),
                Language("shadergraph", "NacatamalOn Shader Graph"),
                TAB,
            ),
            *_item("time", "ti", stops=1),
            *_item("sin", "sin", stops=1),
            *_item("mul", "mul", stops=1),
            *(*[DOWN] * 4, END, CLEAR_LINE, Choose("mul -> output.color", "m")),
            *_item("time -> sin.a", "t"),
            *_item("sin -> mul.a", "si"),
            *_item("surface -> mul.b", "su"),
        ],
    ),
    "manifest": Task(MANIFEST, [Choose("DyingStar material"), *[TAB] * 5, "Ann"]),
    "tml": Task(TML, ["material:", Language("tml", "LDK TML"), ENTER, "material_type: 4"]),
    "shader": Task(
        SHADER,
        ["// @shader post", _WGSL, ENTER, "a note", Key("<Esc> g c c", "Control+/")],
    ),
    "settings": Task(
        SETTINGS, [Choose("rules"), ENTER, Choose("key-case", "key"), Choose("off", None)]
    ),
    "rename": Task(_VMAT % "Old_Oak", [Cure("Rename the file to old_oak.vmat")]),
    "mark": Task(_VMAT % "marked", [Cure("Remove the byte order mark")]),
    "ignore": Task(_VMAT % "loose", [Cure("Ignore cutoff-without-cutout in this file")], (3, 5)),
    "tag": Task(TAGGED, [Cure('Add "waxed" to')], (7, 7)),
    # The new file has the cursor.
    "create": Task(_VMAT % "wall", [Cure('Create the texture "moss"'), _VTEX], (3, 16)),
}


def set_up(project):
    project.copy(EXAMPLES)
    return project.write(
        {
            **dict.fromkeys((TEXTURE, GRAPH, MANIFEST, TML, SHADER, SETTINGS), ""),
            _VMAT % "Old_Oak": _PLAIN % '"unlit": true',
            _VMAT % "marked": "\ufeff" + _PLAIN % '"unlit": true',
            _VMAT % "loose": _PLAIN % '"cutoff": 0.5',
            _VMAT % "wall": _PLAIN % '"texture": "moss"',
            TAGGED: project.read(TAGGED).replace('"clean"', '"waxed"'),
        }
    )


def assert_done(project):
    texture, graph, manifest = (json.loads(project.read(x)) for x in (TEXTURE, GRAPH, MANIFEST))
    assert [each["type"] for each in texture["layers"]] == ["solid", "noise", "circle"]
    assert texture["layers"][0]["color"] == "#a07040"
    assert [each["id"] for each in graph["nodes"]] == ["surface", "time", "sin", "mul", "output"]
    assert project.read(GRAPH).endswith(
        '  "edges": [\n'
        '    {"from": "mul", "out": "value", "to": "output", "in": "color"},\n'
        '    {"from": "time", "out": "value", "to": "sin", "in": "a"},\n'
        '    {"from": "sin", "out": "value", "to": "mul", "in": "a"},\n'
        '    {"from": "surface", "out": "value", "to": "mul", "in": "b"}\n'
        "  ]\n}\n"
    )
    assert manifest["author"] == "Ann"
    assert set(manifest["maps"]) == {"albedo", "roughness"}
    assert project.read(TML).rstrip() == "material:\n  material_type: 4"
    assert project.read(SHADER).rstrip() == "// @shader post\n// a note"
    assert project.read(SETTINGS).rstrip() == '[rules]\nkey-case = "off"'

    assert not (project.root / (_VMAT % "Old_Oak")).exists()
    for name in ("old_oak", "marked"):
        assert project.read(_VMAT % name) == _PLAIN % '"unlit": true'
    assert tomllib.loads(project.read("veduta/matlint.toml")) == {
        "per-file-ignores": {"/assets/materials/loose.vmat": ["cutoff-without-cutout"]}
    }
    assert '"waxed"' in project.read(TAGS)
    assert json.loads(project.read(_MOSS))["layers"]
    assert project.read(_MOSS).endswith("\n}\n")
    assert project.findings("veduta", "dyingstar", GRAPH, TML) == []
