import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from matls import __version__
from scripts.editor_files import lists
from tests.editors import keystrokes
from tests.editors.neovim import PLUGIN
from tests.support import REPOSITORY

CRATE = "assets/materials/crate.vmat"
PLANKS = "assets/textures/planks.vtex"

pytestmark = pytest.mark.usefixtures("neovim_is_there")


def test_a_working_day_in_neovim(game, environment):
    script = REPOSITORY / "tests/editors/neovim.lua"
    command = ["nvim", "--headless", "--clean", "-n", "--cmd", f"set rtp^={PLUGIN}"]
    run = subprocess.run(
        [*command, "-c", f"luafile {script}"],
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=180,
        check=False,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert game.read(CRATE).count('"boards"') == 1
    assert game.findings() == []


@pytest.mark.parametrize("menu", ["omnifunc", "vim.lsp.completion", "autotrigger"])
def test_completion_leaves_the_right_file(project, neovim, menu):
    keystrokes.set_up(project)
    if menu != "omnifunc":
        neovim.enable_completion(autotrigger=menu == "autotrigger")
    for case in keystrokes.COMPLETIONS:
        neovim.open(case.file)
        neovim.press("i<Cmd>call cursor({}, {})<CR>".format(*keystrokes.cursor(case)))
        for step in case.steps:
            neovim.type(step) if isinstance(step, str) else neovim.pick(*step)
        neovim.save()
    saved = {case.name: project.read(case.file) for case in keystrokes.COMPLETIONS}
    assert saved == {case.name: case.after for case in keystrokes.COMPLETIONS}


@pytest.mark.parametrize(
    ("name", "before", "typed", "rest"),
    [
        (CRATE, '{"veduta": "material/1", %s}\n', '"unl', ('"unlit"', ": true")),
        (
            "a.wgsl",
            "// @shader post\nfn f() -> f32 { return %s; }\n",
            "satur",
            ("saturate", "(1.0)"),
        ),
    ],
)
def test_typing_on_keeps_just_the_word_that_was_shown(project, neovim, name, before, typed, rest):
    project.write({name: before % ""})
    neovim.open(name)
    neovim.press(f"G{before.splitlines()[-1].index('%') + 1}|i{typed}<C-x><C-o>")
    neovim.until(f"vim.fn.getline('.'):find([[{rest[0]}]], 1, true)")
    neovim.type(rest[1])
    neovim.save()
    assert project.read(name) == before % "".join(rest)


def test_a_whole_file_comes_out_as_typed(project, neovim):
    keystrokes.set_up(project)
    neovim.enable_completion(autotrigger=True)
    neovim.press(":filetype indent off | set noautoindent | autocmd FileType * setl fo= noai<CR>")
    for name, text in keystrokes.WHOLE_FILES.items():
        neovim.press(f":edit {name}<CR>i")
        neovim.type(text.rstrip(), pause=0.004)
        neovim.until("vim.b.matls_owner == 'matls'")
        neovim.save()
        assert project.read(name) == text


def test_formatting_keeps_the_files_indent(game, neovim):
    neovim.open(CRATE)
    neovim.press("3Gf:a    <Esc>:lua vim.lsp.buf.format()<CR>")
    before = game.read(CRATE)
    neovim.save()
    assert game.read(CRATE) == before


def test_a_deleted_file_does_not_live_on_in_its_buffer(game, neovim):
    neovim.open(PLANKS)
    neovim.open(CRATE)
    os.remove(PLANKS)
    neovim.shows(CRATE, "missing-texture")


def test_a_moved_file_is_no_duplicate_and_is_not_written_back(game, neovim):
    neovim.open(PLANKS)
    neovim.open(CRATE)
    neovim.shows("assets/materials/wall.vmat", "missing-texture")
    os.renames(PLANKS, "assets/textures/wood/planks.vtex")
    os.renames("assets/textures/plaster.vtex", "assets/textures/moss.vtex")
    neovim.shows("assets/materials/wall.vmat")
    neovim.press("/planks<CR>:lua vim.lsp.buf.rename('boards')<CR>")
    neovim.until("vim.uv.fs_stat('assets/textures/wood/boards.vtex')")
    neovim.press(":silent wall<CR>")
    assert not os.path.exists(PLANKS)
    assert '"boards"' in game.read(CRATE)
    assert game.findings(CRATE, "assets/textures") == []
    neovim.shows(PLANKS)


@pytest.mark.parametrize(
    ("name", "text", "filetype"),
    [
        ("new.shader", '{"kind": "shadergraph"}', "shadergraph"),
        ("runtree/brick", "material:\n  material_type: 2\n", "tml"),
        ("a.material", "material:\n  material_type: 2\n", "tml"),
    ],
)
def test_our_files_get_our_file_types(project, neovim, name, text, filetype):
    project.write({name: text})
    neovim.open(name)
    assert neovim.lua("vim.bo.filetype") == filetype


def test_wgsl_is_coloured_if_it_is_ours_and_no_plugin_does_it(game, neovim):
    colouring = "vim.treesitter.highlighter.active[vim.fn.bufnr()]"
    game.write({"bevy.wgsl": "#import a::b\n@fragment fn f() {}\n"})
    game.write({f"{name}.wgsl": "// @shader post\n" for name in "abc"})
    neovim.press(":edit bevy.wgsl<CR>")
    neovim.open("a.wgsl")
    neovim.until(f"{colouring}.tree:lang() == 'matls_wgsl'")
    neovim.press(":let g:matls_treesitter = v:false | buffer bevy.wgsl<CR>")
    assert not neovim.lua(f"vim.b.current_syntax or {colouring} ~= nil")
    neovim.open("b.wgsl")
    neovim.until("vim.fn.synIDattr(vim.fn.synID(1, 5, 1), 'name') == 'wgslDirective'")

    game.write({"theirs/syntax/wgsl.vim": "let b:current_syntax = 'theirs'\n"})
    neovim.press(":unlet g:matls_treesitter | set runtimepath+=theirs<CR>")
    neovim.open("c.wgsl")
    assert neovim.lua(f"{colouring} == nil and vim.b.current_syntax") == "theirs"


@pytest.mark.parametrize("language", sorted(set(lists()["languages"]) - {"tml"}))
def test_json_is_indented_as_it_is_typed(project, neovim, language):
    neovim.press(f":edit typed | set filetype={language} shiftwidth=2 expandtab<CR>i")
    neovim.type('{\n"layers": [\n{\n"a": "[{\\"",\n"b": 2\n}\n]\n}')
    neovim.save()
    meant = {"layers": [{"a": '[{"', "b": 2}]}
    assert project.read("typed") == json.dumps(meant, indent=2) + "\n"


def test_wgsl_is_indented_as_its_file_is(game, neovim):
    head, tail = "// @shader post\nfn effect(c: vec4f, uv: vec2f) -> vec4f {\n", "  return c;\n}\n"
    game.write({"a.wgsl": head + tail})
    neovim.open("a.wgsl")
    neovim.press("2Go")
    neovim.type("if (uv.x > 0.5) { // (\nreturn 1 - c;\n}")
    neovim.save()
    assert (
        game.read("a.wgsl") == f"{head}  if (uv.x > 0.5) {{ // (\n    return 1 - c;\n  }}\n{tail}"
    )


def test_other_tools_files_keep_their_file_types(game, neovim):
    others = {"valve.vmat": 'Layer0\n{\n shader "a.vfx"\n}\n', "a.shader": "shader_type spatial;"}
    game.write(others)
    for name in others:
        neovim.press(f":edit {name}<CR>")
    neovim.open(CRATE)
    buffers = [f"vim.fn.bufnr('{name}')" for name in others]
    assert [neovim.lua(f"vim.bo[{each}].filetype") for each in buffers] == ["", "gdshader"]
    assert not any(neovim.lua(f"vim.lsp.get_clients({{ bufnr = {each} }})[1]") for each in buffers)


def test_the_repository_installs_as_a_plugin_and_says_what_to_download(project, tmp_path):
    clone = tmp_path / "matls"
    for name in ("plugin", "editors/nvim"):
        shutil.copytree(REPOSITORY / name, clone / name)
    shutil.copytree(
        REPOSITORY / "matls", clone / "matls", ignore=lambda _, names: set(names) - {"__init__.py"}
    )
    git = ["git", "-C", clone, "-c", "user.name=a", "-c", "user.email=a@example.com"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "all"]):
        subprocess.run([*git, *step], check=True)
    project.write({"init.lua": f"vim.pack.add({{ 'file://{clone}' }}, {{ confirm = false }})"})
    homes = {f"XDG_{each}_HOME": str(tmp_path / each) for each in ("DATA", "CONFIG", "STATE")}
    environment = os.environ | homes | {"HOME": str(tmp_path), "PATH": os.defpath}

    def health():
        command = [shutil.which("nvim"), "--headless", "-u", "init.lua", "+checkhealth matls"]
        subprocess.run([*command, "+w! health", "+qa!"], env=environment, timeout=60, check=True)
        return project.read("health")

    assert re.search(rf"Download matls-{__version__}-linux-\w+\.tar\.gz from", health())
    unpacked = tmp_path / "DATA/nvim/matls"
    assert f"Unpack it in {unpacked.parent}," in health()
    unpacked.mkdir()
    (unpacked / "matls").write_text("#!/no/such/python\n")
    (unpacked / "matls").chmod(0o755)
    assert f"{unpacked}/matls does not run" in health()
    (unpacked / "matls").unlink()
    (unpacked / "matls").symlink_to(Path(sys.executable).with_name("matls"))
    assert f"matls {__version__} at {unpacked}" in health()
