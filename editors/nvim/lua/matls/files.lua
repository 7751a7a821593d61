-- The files that are worth asking the server about. It decides which are really its own.
local M = {}

M.json_filetypes = { 'vmat', 'vtex', 'veduta', 'shadergraph' }
M.filetypes = vim.list_extend({ 'tml' }, M.json_filetypes)
M.root_markers = { 'veduta.json', 'project.godot', 'matlint.toml', 'game.ini', '.git' }

local endings = {
  '.vmat', '.vtex', '.vmodel', '.vscene', '.vprefab', '.vworld', '.vmap', '.vscenario', 'veduta.json',
  'material.json', 'tags.json', 'material.schema.json', '.wgsl', '.shader',
  '.material', '.tml', '.scene', '.prefab', '.atlas', '.luscene.json',
}

local function opens_a_material(buffer)
  local first = vim.iter(vim.api.nvim_buf_get_lines(buffer, 0, 50, false)):find(function(line)
    return line:match('^%s*[^#%s]')
  end)
  return (first or ''):match('^material *:') ~= nil
end

function M.may_be_ours(buffer)
  local name = vim.fs.basename(vim.api.nvim_buf_get_name(buffer)):lower()
  if name == '' or vim.bo[buffer].buftype ~= '' then
    return false
  elseif not name:find('.', 1, true) then
    return opens_a_material(buffer)
  end
  return vim.iter(endings):any(function(ending)
    return vim.endswith(name, ending)
  end)
end

return M
