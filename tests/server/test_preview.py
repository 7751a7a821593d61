"""`matls/preview`, over real pipes."""

import base64
import io
import json
import os
import sys
import time

import pytest
from PIL import Image

from benchmarks.lsp_client import Client
from matls.formats.nacatamalon.shader.preambles import PREAMBLES
from matls.formats.veduta.examples import manifest, vmat
from matls.syntax.wgsl.compiler import compile_module
from matls.syntax.wgsl.library import FUNCTIONS
from tests.pictures import png
from tests.support import EXAMPLES

WOOD = "assets/textures/wood.vtex"
CRATE = "assets/materials/crate.vmat"
RED = {"type": "solid", "color": "#ff0000"}
CORNER = {"type": "rect", "xy": [0, 0], "size": [4, 4], "color": "#0000ff"}
EFFECT = "fn effect(color: vec4f, uv: vec2f) -> vec4f { %s }\n"


def texture(*layers, **more):
    return json.dumps({"veduta": "texture/1", "size": [8, 8], "layers": layers, **more}, indent=1)


def image(reply):
    return Image.open(io.BytesIO(base64.b64decode(reply["picture"].partition(",")[2])))


class Previews:
    def __init__(self, client, project):
        self.client, self.project, self.opened, self.stale = client, project, set(), set()

    def uri(self, name):
        return (self.project.root / name).as_uri()

    def type(self, name, text):
        if name in self.opened:
            self.client.edit(self.uri(name), 1, text)
        else:
            self.opened.add(name)
            self.client.open(self.uri(name), text, "")

    def of(self, name, text=None, **options):
        if text is not None:
            self.type(name, text)
        self.client.send(id="p", method="matls/preview", params={"uri": self.uri(name), **options})
        return self._receive(lambda message: message.get("id") == "p")["result"]

    def _receive(self, wanted):
        def noting(message):
            if message.get("method") == "matls/previewStale":
                self.stale.add(message["params"]["ticket"])
            return wanted(message)

        return self.client.receive(noting)

    def await_stale(self, ticket):
        if ticket not in self.stale:
            self._receive(lambda _: ticket in self.stale)

    def once_it_has(self, key, name):
        ticket = 0
        while key not in (reply := self.of(name, ticket=ticket)):
            self.await_stale(ticket)
            ticket += 1
        return reply

    def program(self, text):
        reply = self.of("a.wgsl", text)
        assert "program" in reply, reply
        messages = compile_module(reply["program"]["code"].encode())
        assert [each for each in messages if each.severity == "error"] == []
        return reply["program"]


@pytest.fixture
def previews(project):
    project.write({**manifest(), WOOD: texture(RED), **vmat('"texture": "wood", "unlit": true')})
    with Client([sys.executable, "-m", "matls.server"]) as client:
        client.initialize(project.root)
        yield Previews(client, project)


def test_the_picture_is_of_the_unsaved_text(previews):
    assert image(previews.of(WOOD)).getpixel((1, 1)) == (255, 0, 0, 255)
    reply = previews.of(WOOD, texture(RED, CORNER, tiling=True))
    assert image(reply).getpixel((1, 1)) == (0, 0, 255, 255)
    facts = {key: reply[key] for key in ("name", "size", "tiles", "hasLayers", "approximate")}
    assert list(facts.values()) == ["wood", [8, 8], True, True, False]


def test_the_layer_under_the_cursor_is_shown_alone(previews):
    text = texture(RED, CORNER)
    line = text[: text.index('"rect"')].count("\n")
    alone = previews.of(WOOD, text, layerAlone=True, position={"line": line, "character": 5})
    assert [image(alone).getpixel(at)[3] for at in ((1, 1), (6, 6))] == [255, 0]
    for line in (1, 999):
        whole = previews.of(WOOD, layerAlone=True, position={"line": line, "character": 2})
        assert image(whole).getpixel((6, 6)) == (255, 0, 0, 255)


def test_a_sheet_has_its_frames_and_its_default_clip_first(previews):
    clips = {"a": {"frames": [0], "fps": 1}, "b": {"frames": [1, 0], "fps": 4, "loop": False}}
    reply = previews.of(WOOD, texture(RED, grid=[2, 1], clips=clips, play="b"))
    assert reply["frames"] == [[0, 0, 4, 8], [4, 0, 4, 8]]
    assert reply["clips"][0] == {"name": "b", "frames": [1, 0], "fps": 4, "loops": False}


def test_a_large_picture_is_not_cut_into_by_other_messages(project):
    clouds = {"type": "noise", "color": "#ff8000", "scale": 200}
    project.write({**manifest(), WOOD: texture(clouds, size=[512, 512])})
    unbuffered = {**os.environ, "PYTHONUNBUFFERED": "1"}
    with Client([sys.executable, "-m", "matls.server"], unbuffered) as client:
        client.initialize(project.root)
        previews = Previews(client, project)
        previews.of(WOOD)
        # Unread, the picture fills the pipe, and the next answer is written meanwhile.
        for id, name in enumerate([WOOD, "notes.txt"]):
            client.send(id=id, method="matls/preview", params={"uri": previews.uri(name)})
            time.sleep(0.2)
        answers = [client.receive(lambda message: "id" in message) for _ in range(2)]
    assert {each["id"] for each in answers} == {0, 1}


def test_text_cells_fit_the_room(previews):
    lines = previews.of(WOOD, cells=[20, 8])["lines"]
    assert [line.count("\x1b[38;2;255;0;0;48;2;255;0;0m▀") for line in lines] == [16] * 8
    assert previews.of(CRATE, cells=[0, -3])["lines"]


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        (WOOD, '{\n"veduta": "texture/1" "size"', "The file has a syntax error.\nLine 2: "),
        (WOOD, texture({"type": "solid", "color": "red"}), "errors are mended.\nLine 10: "),
        (WOOD, texture({"type": "image", "path": "gone.png"}), '"gone.png" is missing'),
        ("a.wgsl", "// @shader post\n" + EFFECT % "return colour;", "mended.\nLine 2: "),
        ("a.shader", '{"kind": "shadergraph"}', "Graphs are not drawn yet."),
        ("notes.txt", "hello", "This is no material or texture."),
        ("gone.wgsl", None, ""),
    ],
)
def test_what_cannot_be_drawn_says_why(previews, name, text, said):
    if text:
        previews.type(name, text)
    # Until the compiler has answered, a shader passes for sound.
    reply = previews.once_it_has("reason", name)
    assert said in reply["reason"]


def test_the_client_hears_when_a_file_behind_the_picture_changes(previews, project):
    project.write(
        {"assets/a.png": png("lime", (8, 8)), WOOD: texture({"type": "image", "path": "a.png"})}
    )
    previews.type(WOOD, project.read(WOOD))
    assert image(previews.of(CRATE, ticket=1)).getpixel((99, 99)) == (0, 255, 0)
    project.write({"assets/a.png": png("blue", (8, 8))})
    changes = [{"uri": previews.uri("assets/a.png"), "type": 2}]
    previews.client.send(method="workspace/didChangeWatchedFiles", params={"changes": changes})
    previews.await_stale(1)
    assert image(previews.of(CRATE, ticket=2)).getpixel((99, 99)) == (0, 0, 255)
    previews.type(WOOD, texture(RED))
    previews.await_stale(2)


@pytest.mark.parametrize(
    ("example", "is_approximate"),
    [
        ("dyingstar/assets/_universe/_shared/materials/mat_metal_studs/material.json", True),
        ("ldk/runtree/assets/materials/torch.material", True),
        ("ldk/runtree/assets/torch.atlas", False),
        ("ludus/gallery.luscene.json", True),
        ("nacatamalon/dissolve.wgsl", False),
        ("nacatamalon/grass.wgsl", True),
        ("veduta/assets/materials/fence.vmat", False),
    ],
)
def test_each_engine_has_a_preview(previews, example, is_approximate):
    assert previews.of(EXAMPLES / example)["approximate"] == is_approximate


def test_knobs_have_their_layout_and_the_range_of_each_number(previews):
    header = [
        "// @shader post",
        "//\u2003@uniform gain: f32 = 0x10",
        "// @uniform ember: vec3<f32> = 1,  .5 ,2e-1",
        "// @uniform dir: vec3<f32> = 0,,Infinity",
    ]
    text = "\r\n".join([*header, EFFECT % "return color * mu.progress;"])
    program = previews.program(text)
    assert program["offsets"] == {"time": 0, "resolution": 8}

    def written(start, end):
        return header[start["line"]][start["character"] : end["character"]]

    assert [
        (*(each[key] for key in ("name", "offset", "values", "isColour")), spellings)
        for each in program["controls"]
        for spellings in [[written(**range) for range in each["ranges"]]]
    ] == [
        ("gain", 24, [16], False, ["0x10"]),
        ("ember", 32, [1, 0.5, 0.2], True, ["1", ".5", "2e-1"]),
        ("dir", 48, [0, 0, 3.4e38], False, ["0", "", "Infinity"]),
        ("progress", 16, [0], False, []),
    ]
    assert "text cells" in previews.of("a.wgsl", cells=[9, 9])["reason"]


def test_a_knob_that_only_a_scene_adds_gets_a_control(previews, project):
    project.copy(EXAMPLES / "nacatamalon")
    text = project.read("grass.wgsl").replace("// @uniform wind", "// wind")
    previews.type("grass.wgsl", text)
    reply = previews.once_it_has("program", "grass.wgsl")
    wind = reply["program"]["controls"][-1]
    assert (wind["name"], wind["values"], wind["ranges"]) == ("wind", [0, 0], [])


@pytest.mark.parametrize("family", PREAMBLES)
def test_all_that_the_engine_declares_is_there_to_run(previews, family):
    preamble, uses = PREAMBLES[family], []
    for each in preamble.declarations.values():
        if each.sort == "fn":
            uses.append(f"_ = {each.name}({', '.join(f'{t}()' for t in each.parts.values())});")
        elif each.sort != "struct":
            uses.append(f"_ = {each.name};")
    if family != "post":
        uses.append("_ = sampleMapScaled_grain(vec2f(), vec2f()) + sampleMap_dirt(vec2f());")
    hook = preamble.hooks["effect"]
    body = " ".join([*uses, f"return {hook.identity};"])
    previews.program(f"// @shader {family}\n{hook.signature} {{ {body} }}\n")


@pytest.mark.parametrize("family", PREAMBLES)
def test_a_shader_may_take_the_name_of_any_built_in_that_the_engine_leaves_free(previews, family):
    preamble = PREAMBLES[family]
    free = FUNCTIONS.keys() - preamble.calls.split() - {"bitcast"}
    helpers = "".join(f"fn {name}() {{}}\n" for name in sorted(free))
    hook = preamble.hooks["effect"]
    previews.program(f"// @shader {family}\n{helpers}{hook.signature} {{ return vec4f(); }}\n")


@pytest.mark.parametrize(
    ("body", "loops"),
    [
        ("while true {} for (;color.r < 2;) {} return color;", 2),
        ("loop { if uv.x > 2 { return color; } }", 1),
        ("loop { continuing { loop { break; } break if uv.x > 2; } } return color;", 2),
        ("/* for /* while */ loop */ let format = 1; // loop\n if true { } return color;", 0),
    ],
)
def test_every_loop_is_bounded(previews, body, loops):
    assert previews.program(EFFECT % body)["code"].count("if matls_is_spent()") == loops
