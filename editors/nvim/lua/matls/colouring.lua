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

--- For a buffer that is known to be ours.
function M.start(buffer)
  local filetype = vim.bo[buffer].filetype
  local is_json = vim.list_contains(require('matls.files').json_filetypes, filetype)
  local language = is_json and 'matls_json' or filetype == 'wgsl' and 'matls_wgsl'
  local running = vim.treesitter.highlighter.active[buffer]
  if not language or vim.g.matls_treesitter == false or (running and running.tree:lang() == language) then
    return
  elseif M.load(language) then
    if is_json then
      vim.treesitter.language.register(language, filetype)
    end
    vim.treesitter.start(buffer, language)
  end
end

return M
