"""A team's own format in both editors, neither of which has a setting for it."""

from pathlib import Path

import pytest

from tests.support import EXAMPLES

DRAFT, BRICK, LATE = (
    f"materials/{each}" for each in ("draft.forge", "walls/brick.forge", "late.surface")
)


@pytest.fixture
def forge(project):
    config = project.copy(EXAMPLES / "forge").read("matlint.toml")
    return project.write(
        {
            "matlint.toml": config.replace("files = [", 'files = ["materials/*.json", '),
            DRAFT: '{"shader": "litt",\n "parent": ""}\n',
            LATE: '{"shader": "lit", "blend": "glossy"}\n',
            "materials/moss.json": '{"shader": "lit"\n "textures": {"albedo": "plastr.png"}}\n',
        }
    )


def assert_the_work_is_on_disk(forge):
    assert forge.read(DRAFT) == '{"shader": "lit",\n "parent": "common/plain.forge"}\n'
    assert '"../common/plain.forge"' in forge.read(BRICK)
    assert not Path("materials/base.forge").exists()
    assert {each["file"] for each in forge.findings()} == {"materials/moss.json"}


def test_in_neovim(forge, neovim):
    neovim.open(DRAFT)
    neovim.shows(DRAFT, "missing-file", "bad-spelling")
    assert neovim.lua("vim.bo.filetype") == "matjson"
    neovim.press("gg0fixx")
    neovim.press("ii<Cmd>call cursor(2, 13)<CR>")
    neovim.pick("base.forge")
    neovim.save()
    neovim.shows(DRAFT)

    neovim.open(BRICK)
    neovim.press("3G$5h:lua vim.lsp.buf.rename('../common/plain')<CR>")
    neovim.until("vim.uv.fs_stat('materials/common/plain.forge') ~= nil")
    neovim.press(":silent wall<CR>")

    neovim.open("materials/moss.json")
    neovim.shows("materials/moss.json", "missing-comma", "missing-file")
    assert neovim.lua("vim.bo.filetype") == "json"

    neovim.press(f":edit {LATE}<CR>")
    config = forge.read("matlint.toml")
    forge.write({"matlint.toml": config.replace("files = [", 'files = ["*.surface", ')})
    neovim.until("vim.b.matls_owner == 'matls' and vim.bo.filetype == 'matjson'")
    neovim.shows(LATE, "unknown-value")
    schema = "tools/material.schema.json"
    forge.write({schema: forge.read(schema).replace('"additive"', '"glossy"')})
    neovim.shows(LATE)
    forge.write({"matlint.toml": config})
    neovim.until("vim.bo.filetype == '' and #vim.lsp.get_clients({ bufnr = 0 }) == 0")
    assert_the_work_is_on_disk(forge)


def test_in_vscode(forge, play):
    play(script="declared")
    assert_the_work_is_on_disk(forge)
