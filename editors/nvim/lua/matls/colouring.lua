-- Tree-sitter colouring, with the parsers that are built into matls: nothing to compile.
-- Where they cannot be loaded, the files in syntax/ do the colouring.
local M = {}

local library ---@type string|false|nil

local function find_library()
  if library == nil then
    library = require('matls.program').answer('--grammars') or false
  end
  return library
end

--- Whether the parser for `language` is ready.
function M.load(language)
  local path = find_library()
  local called, loaded = pcall(vim.treesitter.language.add, language, { path = path or nil })
  return called and loaded == true
end

local function start_parser(buffer, language)
  local is_usable = vim.g.matls_treesitter ~= false and M.load(language)
  if is_usable then
    vim.treesitter.start(buffer, language)
  end
  return is_usable
end

--- Gives way to the parser or the syntax file of any WGSL plugin.
local function start_wgsl(buffer, running)
  if vim.bo[buffer].commentstring == '' then
    vim.bo[buffer].commentstring = '// %s'
  end
  if vim.bo[buffer].indentexpr == '' and not vim.bo[buffer].cindent and vim.g.did_indent_on then
    require('matls.indent').use_brackets(buffer)
    require('matls.indent').follow_the_file(buffer)
  end
  if not (running or vim.b[buffer].current_syntax or start_parser(buffer, 'matls_wgsl')) then
    vim.bo[buffer].syntax = 'matwgsl'
  end
end

--- For a buffer that is known to be ours.
function M.start(buffer)
  local filetype, highlighter = vim.bo[buffer].filetype, vim.treesitter.highlighter.active[buffer]
  local running = highlighter and highlighter.tree:lang()
  if filetype == 'wgsl' then
    start_wgsl(buffer, running)
  elseif running ~= 'matls_json' and vim.list_contains(require('matls.files').json_filetypes, filetype) then
    if start_parser(buffer, 'matls_json') then
      vim.treesitter.language.register('matls_json', filetype)
    end
  end
end

return M
