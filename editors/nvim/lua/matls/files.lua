-- Which buffers the server is shown. It decides by their content which are really its own.
local M = {}

M.json_filetypes = { 'vmat', 'vtex', 'veduta', 'shadergraph' }
M.filetypes = vim.list_extend({ 'json', 'wgsl', 'tml' }, M.json_filetypes)
M.root_markers = { 'veduta.json', 'project.godot', 'matlint.toml', 'game.ini', '.git' }

local json_names = { 'veduta.json', 'material.json', 'tags.json', 'material.schema.json' }
local tml_roots = { 'material', 'texture_atlas', 'scene', 'prefab' }

--- Most JSON has nothing to do with materials, and should not start a server.
function M.may_be_ours(buffer)
  local name = vim.fs.basename(vim.api.nvim_buf_get_name(buffer))
  return vim.bo[buffer].filetype ~= 'json'
    or vim.list_contains(json_names, name)
    or vim.endswith(name:lower(), '.luscene.json')
    or name:match('%.v%l+$') ~= nil
end

local function first_statement(buffer)
  for _, line in ipairs(buffer and vim.api.nvim_buf_get_lines(buffer, 0, 50, false) or {}) do
    if line:match('^%s*[^#%s]') then
      return line
    end
  end
  return ''
end

function M.detect_tml(_, buffer)
  local root = first_statement(buffer):match('^([%w_]+) *:%s*%f[#%z]')
  return vim.list_contains(tml_roots, root) and 'tml' or nil
end

--- A graph is JSON. Anything else stays what Neovim calls it: a Godot shader.
function M.detect_graph(_, buffer)
  return first_statement(buffer):match('^%s*{') and 'shadergraph' or 'gdshader'
end

return M
