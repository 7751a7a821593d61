-- Which buffers the server is shown. It decides by their content which are really its own.
local M = {}

M.json_filetypes = { 'vmat', 'vtex', 'veduta', 'shadergraph' }
M.filetypes = vim.list_extend({ 'json', 'wgsl', 'tml' }, M.json_filetypes)
M.root_markers = { 'veduta.json', 'project.godot', 'matlint.toml', 'game.ini', '.git' }

local json_names = { 'veduta.json', 'material.json', 'tags.json', 'material.schema.json' }
local tml_roots = { 'material', 'texture_atlas', 'scene', 'prefab' }
local tml_extensions = { 'material', 'atlas', 'scene', 'prefab' }

--- Most JSON has nothing to do with materials, and should not start a server.
function M.may_be_ours(buffer)
  local name = vim.fs.basename(vim.api.nvim_buf_get_name(buffer))
  return vim.bo[buffer].filetype ~= 'json'
    or vim.list_contains(json_names, name)
    or vim.endswith(name:lower(), '.luscene.json')
    or name:match('%.v%l+$') ~= nil
end

local function first_statement(buffer)
  for _, line in ipairs(buffer and buffer > 0 and vim.api.nvim_buf_get_lines(buffer, 0, 50, false) or {}) do
    if line:match('^%s*[^#%s]') then
      return line
    end
  end
  return ''
end

local function has_above(path, names)
  return vim.fs.find(names, { upward = true, path = vim.fs.dirname(vim.fs.abspath(path)) })[1] ~= nil
end

--- A new file has no content to go by, so its place decides.
function M.detect_tml(path, buffer)
  local first = first_statement(buffer)
  local is_new = first == '' and vim.list_contains(tml_extensions, vim.fn.fnamemodify(path, ':e'))
  local root = first:match('^([%w_]+) *:%s*%f[#%z]')
  if vim.list_contains(tml_roots, root) or (is_new and has_above(path, { 'game.ini', 'runtree' })) then
    return 'tml'
  end
end

--- A graph is JSON. Anything else stays what Neovim calls it: a Godot shader.
function M.detect_graph(path, buffer)
  local first = first_statement(buffer)
  local is_new = first == '' and not has_above(path, { 'project.godot' })
  return (is_new or first:match('^%s*{')) and 'shadergraph' or 'gdshader'
end

return M
