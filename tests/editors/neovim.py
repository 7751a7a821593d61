"""A real Neovim with the plugin as users get it, driven by keys."""

import re
import shutil
import subprocess
import time

import pynvim

from tests.support import REPOSITORY

PLUGIN = REPOSITORY / "editors/nvim"
_ENABLE = """
vim.o.completeopt = 'menuone,noselect,popup'
local autotrigger = ...
vim.api.nvim_create_autocmd('LspAttach', { callback = function(event)
  vim.lsp.completion.enable(true, event.data.client_id, event.buf, { autotrigger = autotrigger })
end })
"""
# Neovim takes no request while its own prompt is up, so this reads the list and types the number.
_ANSWER = """
local title, select = ..., vim.ui.select
vim.g.answered = nil
vim.ui.select = function(items, options, chosen)
  vim.ui.select = select
  local titles = vim.tbl_map(options.format_item, items)
  local number = vim.iter(ipairs(titles)):find(function(_, it) return vim.startswith(it, title) end)
  vim.api.nvim_input(assert(number, table.concat(titles, '; ')) .. '<CR>')
  select(items, options, chosen)
  vim.g.answered = true
end
"""


def installed_version():
    if not shutil.which("nvim"):
        return ()
    banner = subprocess.run(["nvim", "--version"], capture_output=True, text=True, check=True)
    return tuple(map(int, re.search(r"v(\d+)\.(\d+)", banner.stdout).groups()))


class Neovim:
    def __init__(self, environment):
        variables = [f"{name}={environment[name]}" for name in ("PATH", "XDG_STATE_HOME")]
        options = ["--embed", "--headless", "--clean", "-n", "--cmd", f"set rtp^={PLUGIN}"]
        self.api = pynvim.attach("child", argv=["env", *variables, "nvim", *options])

    def quit(self):
        self.api.input("<Esc>:qall!<CR>")
        self.api.close()

    def enable_completion(self, *, autotrigger):
        self.api.exec_lua(_ENABLE, autotrigger)

    def lua(self, expression):
        return self.api.exec_lua(f"return {expression}")

    def until(self, expression):
        deadline = time.monotonic() + 20
        while not self.lua(expression):
            assert time.monotonic() < deadline, f"never {expression}: {self.api.current.buffer[:]}"
            time.sleep(0.01)

    def press(self, keys):
        self.api.input(keys)
        self.lua("0")  # Neovim answers once it has taken the keys.

    def type(self, text, pause=0.0):
        for character in text:
            self.press({"<": "<lt>", "\n": "<CR>"}.get(character, character))
            time.sleep(pause)

    def open(self, name, owner="matls"):
        self.press(f"<Esc>:edit {name}<CR>")
        is_owned = f"vim.b.matls_owner == '{owner}'" if owner else "vim.b.matls_owner"
        self.until(f"{is_owned} and vim.bo.omnifunc:find('lsp')")

    def save(self):
        self.press("<Esc><Esc>:silent write<CR>")
        self.until("not vim.bo.modified")

    def pick(self, label, then=""):
        if self.lua("vim.fn.pumvisible()"):
            self.press("<C-e>")
        line = self.api.current.line
        self.press("<C-x><C-o>")
        self.until(f"vim.fn.pumvisible() == 1 or vim.fn.getline('.') ~= [==[{line}]==]")
        # With the default options an only match is written with no menu.
        if not self.lua("vim.fn.pumvisible()"):
            self.press("<C-g>u")
            self.type(then)
            return
        labels = [each["abbr"] for each in self.lua("vim.fn.complete_info().items")]
        while self.lua("vim.fn.complete_info().selected") != labels.index(label):
            self.press("<C-n>")
        self.press("<C-y>")

    def choose(self, label):
        """From the menu that is open, or about to be. Returns the number of keys pressed."""
        self.until("vim.fn.pumvisible() == 1")
        labels = [each["abbr"] for each in self.lua("vim.fn.complete_info({'matches'}).matches")]
        moves = labels.index(label) - self.lua("vim.fn.complete_info().selected")
        self.press("<C-n>" * moves + "<C-y>")
        return moves + 1

    def cure(self, title):
        """Applies the quick fix whose title starts so. Returns the number of keys pressed."""
        self.until("#vim.diagnostic.get(0) > 0")
        self.api.exec_lua(_ANSWER, title)
        self.press("<Esc>gra")
        self.until("vim.g.answered")
        self.until("#vim.diagnostic.get(0, { severity = { min = 2 } }) == 0")
        return len(["g", "r", "a", "number", "<CR>"])

    def shows(self, name, *codes):
        """Waits until these are the file's errors and warnings."""
        shown = f"vim.diagnostic.get(vim.fn.bufadd('{name}'), {{ severity = {{ min = 2 }} }})"
        listed = f"vim.iter({shown}):map(function(each) return each.code end):join(' ')"
        self.until(f"{listed} == '{' '.join(codes)}'")
