-- Tree-sitter colouring, with the parsers that are built into matls: nothing to compile.
-- Where they cannot be loaded, the files in syntax/ do the colouring.
local M = {}

local library ---@type string|false|nil

local function find_library()
  if library == nil then
    local program = require('matls.program').find()
    local result = program and vim.system({ program, '--grammars' }, { text = true }):wait(5000)
    library = result and result.code == 0 and vim.trim(result.stdout) or false
  end
  return library
end

--- Whether the parser for `language` is ready.
function M.load(language)
  local path = find_library()
  local called, loaded = pcall(vim.treesitter.language.add, language, { path = path or nil })
  return called and loaded == true
end

function M.start(buffer, language)
  if vim.g.matls_treesitter ~= false and M.load(language) then
    if vim.bo[buffer].filetype ~= 'wgsl' then
      vim.treesitter.language.register(language, vim.bo[buffer].filetype)
    end
    vim.treesitter.start(buffer, language)
  end
end

--- Other people's WGSL is left to whatever colours it now.
function M.has_shader_header(buffer)
  return vim.iter(vim.api.nvim_buf_get_lines(buffer, 0, 50, false)):any(function(line)
    return vim.list_contains({ 'shader', 'uniform', 'wgsl' }, line:match('^%s*//%s*@(%l+)'))
  end)
end

return M
