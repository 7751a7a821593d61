"""The live preview, in real VS Code and real Neovim."""

import json
import shutil
import time
from pathlib import Path

import pytest

from matls.formats.veduta.examples import manifest, vmat
from tests.pictures import png
from tests.support import EXAMPLES

RED, GREEN, BLUE = 0xFF0000, 0x00FF00, 0x0000FF
TILE = "assets/textures/tile.vtex"
# The tests' cursors go by line and column.
TILE_TEXT = """{"veduta": "texture/1", "size": [8, 8], "tiling": true, "layers": [
{"type": "solid", "color": "#ff0000"},
{"type": "rect", "xy": [0, 0], "size": [4, 4], "color": "#0000ff"}
]}
"""
PAINT = (
    "\ufeff//\u2003@uniform gain: f32 =  1. \r\n// @uniform ink: vec3<f32> = 1.0,0 ,  2e-1\r\n"
    "fn effect(color: vec4f, uv: vec2f) -> vec4f { return vec4f(mu.ink * mu.gain, 1); }\r\n"
)
SHADERS = {
    "paint.wgsl": PAINT,
    "bevy.wgsl": "#import bevy_pbr::forward_io\n@fragment fn fragment() {}\n",
    "clock.wgsl": """// @shader post
fn effect(color: vec4f, uv: vec2f) -> vec4f {
    return select(color, vec4f(fract(mu.time / 3), 0, 0, 0), uv.y > 0.25);
}""",
    "ball.wgsl": """// @shader mesh3d
// @uniform radius: f32 = 0.5
fn vertex(pos: vec3f, ctx: VertContext) -> vec3f { carry = vec4f(1); return pos * mu.radius; }
fn effect(surface: vec4f, ctx: FragContext) -> vec4f {
    return vec4f(step(vec3f(0.3, 0.3, 0.9), ctx.normal), ctx.carry.a * f32(ctx.frontFacing));
}""",
    "endless.wgsl": """// @uniform stride: f32 = 1
fn effect(color: vec4f, uv: vec2f) -> vec4f {
    var at = 0.0;
    while at < 9 { at += mu.stride; }
    if at < 9 { discard; }
    return vec4f(at - 9, 1, 0, 1);
}""",
    "endless_vertex.wgsl": """// @shader mesh3d
fn vertex(pos: vec3f, ctx: VertContext) -> vec3f { loop { if mu.time < 0 { return pos; } } }""",
}


def _texture(**members):
    return json.dumps({"veduta": "texture/1", "size": [8, 8], **members})


@pytest.fixture
def library(project):
    colours = ("#ff0000", "#00ff00", "#0000ff")
    frames = [{"layers": [{"type": "solid", "color": each}]} for each in colours]
    clips = {
        "blink": {"frames": [0, 1], "fps": 3},
        "once": {"frames": [0, 2], "fps": 8, "loop": False},
    }
    examples = (
        "ludus/gallery.luscene.json",
        "nacatamalon/pulse.shader",
        "nacatamalon/dissolve.wgsl",
    )
    (poster,) = vmat('"texture": "print", "unlit": true').values()
    return project.write(
        {
            **manifest(),
            **SHADERS,
            **{each.partition("/")[2]: (EXAMPLES / each).read_bytes() for each in examples},
            TILE: TILE_TEXT,
            "assets/textures/blink.vtex": _texture(frames=frames, clips=clips),
            "assets/textures/print.vtex": _texture(
                layers=[{"type": "image", "path": "poster.png"}]
            ),
            "assets/materials/poster.vmat": poster,
            "assets/poster.png": png("lime", (8, 8)),
            "assets/blue.png": png("blue", (8, 8)),
        }
    )


def test_the_preview_in_vscode(library, play):
    shutil.copytree(Path(__file__).with_name("portraits"), library.root, dirs_exist_ok=True)
    library.write({".vscode/settings.json": "{}"})
    play("everything", "preview")
    written = PAINT.replace("=  1. ", "=  0.25 ").replace("1.0,0 ,", "1.0,0.502 ,")
    assert (library.root / "paint.wgsl").read_bytes() == written.encode()
    assert library.read(TILE) == TILE_TEXT


def test_vscode_says_when_it_has_no_adapter(library, play):
    play("no-adapter", "preview")


class Split:
    """The preview's window, as the screen shows it."""

    def __init__(self, neovim):
        self.neovim = neovim
        neovim.api.command("set termguicolors lines=24 columns=100")
        # The first call starts the record of attributes.
        neovim.api.request("nvim__inspect_cell", 1, 0, 0)

    def rows(self):
        """The colour of each of the picture's cells."""
        self.neovim.api.command("redraw!")
        (info,) = self.neovim.lua("vim.fn.getwininfo(vim.fn.bufwinid('matls://preview'))")
        return self.neovim.api.exec_lua(
            _COLOURS, info["winrow"], info["wincol"] - 1, info["height"], info["width"]
        )

    def shows(self, first, last, side=None):
        """Waits for these colours in the top left and the bottom right corner."""
        deadline = time.monotonic() + 20
        while True:
            rows = self.rows()
            if (
                rows
                and (rows[0][0], rows[-1][-1]) == (first, last)
                and side in (None, len(rows[0]))
            ):
                return
            assert time.monotonic() < deadline, rows
            time.sleep(0.02)

    def says(self, text):
        lines = "vim.fn.getbufline('matls://preview', 1, '$')"
        self.neovim.until(f"table.concat({lines}):find([[{text}]], 1, true)")


_COLOURS = """
local top, left, height, width = ...
local rows = {}
for row = top, top + height - 1 do
  local colours = {}
  for column = left, left + width - 1 do
    local cell = vim.api.nvim__inspect_cell(1, row, column)
    colours[#colours + 1] = cell[1] == '▀' and cell[2].foreground or nil
  end
  rows[#rows + 1] = colours[1] and colours or nil
end
return rows
"""


def test_the_preview_in_neovim(library, neovim):
    split = Split(neovim)
    neovim.open(TILE)
    neovim.press(":MatlsPreview<CR>")
    split.shows(BLUE, RED, side=32)
    neovim.press(":2s/ff0000/00ff00/<CR>")
    split.shows(BLUE, GREEN)
    neovim.press(":vertical resize 80<CR>")
    split.shows(BLUE, GREEN, side=16)
    neovim.press(":vertical resize 40<CR>")
    split.shows(BLUE, GREEN, side=32)
    neovim.press("A]]")
    split.says("Showing the last good picture. The file has a syntax error. Line ")
    split.shows(BLUE, GREEN, side=32)
    neovim.press("<Esc>u:MatlsPreview!<CR>2G5|")
    split.shows(GREEN, GREEN)
    neovim.press(":edit!<CR>")
    neovim.press("2G5|")
    split.shows(RED, RED)

    neovim.open("assets/textures/print.vtex")
    split.shows(GREEN, GREEN)
    library.write({"assets/poster.png": png("blue", (8, 8))})
    split.shows(BLUE, BLUE)
    neovim.open("gallery.luscene.json")
    neovim.until("vim.wo[vim.fn.bufwinid('matls://preview')].winbar:find('approximate')")
    neovim.open("pulse.shader")
    split.says("Graphs are not drawn yet.")
    assert split.rows() == []

    neovim.press("<C-w>lq")
    neovim.until("vim.fn.bufexists('matls://preview') == 0")
    neovim.open(TILE)
    neovim.press(":horizontal MatlsPreview<CR>")
    split.shows(BLUE, RED, side=8)
    assert neovim.lua("vim.v.errmsg") == ""
