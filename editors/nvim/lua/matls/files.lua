-- The files that are worth asking the server about. It decides which are really its own.
local types = require('matls.file_types')

local M = {}

M.filetypes = types.languages
M.json_filetypes = vim.tbl_filter(function(each) return each ~= 'tml' end, types.languages)
M.root_markers = vim.list_extend(vim.deepcopy(types.markers), { 'project.godot', 'game.ini', '.git' })

local endings = vim.list_extend(vim.deepcopy(types.main), types.supporting)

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
