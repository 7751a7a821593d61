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

M.CONFIGURATION = 'matlint.toml'

--- Whether a matlint.toml above the file declares formats, which may list it whatever its name.
function M.may_be_listed(buffer)
  local name = vim.api.nvim_buf_get_name(buffer)
  if name == '' or vim.bo[buffer].buftype ~= '' then
    return false
  end
  local found = vim.fs.find(M.CONFIGURATION, { path = vim.fs.dirname(name), upward = true, limit = math.huge })
  return vim.iter(found):any(function(path)
    local is_read, lines = pcall(vim.fn.readfile, path)
    return is_read and table.concat(lines):find('schemas', 1, true) ~= nil
  end)
end

return M
