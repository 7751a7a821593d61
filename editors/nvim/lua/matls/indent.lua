local M = {}

--- In TML the indent is the meaning, so a line that has text keeps its own.
function M.tml(line)
  local above = vim.fn.prevnonblank(line - 1)
  if above == 0 or vim.fn.getline(line):find('%S') then
    return -1
  end
  local text = vim.fn.getline(above)
  local opens = text:find('^%s*[%w_]+ *:%s*$') or text:find('^%s*[%w_]+ *:%s*#') or text:find('^%s*%- ')
  local first = vim.fn.match(vim.fn.getline(1, above), '^ \\+[^# ]')
  local unit = first >= 0 and vim.fn.indent(first + 1) or vim.fn.shiftwidth()
  return vim.fn.indent(above) + (opens and unit or 0)
end

--- The line's brackets, less those in strings and comments.
local function brackets_in(line)
  return (vim.fn.getline(line):gsub('\\.', ''):gsub('"[^"]*"', ''):gsub('//.*', ''):gsub('[^][(){}]', ''))
end

--- For JSON and WGSL. Neovim's own rules for JSON count the brackets inside strings.
function M.by_brackets(line)
  local closes = vim.fn.getline(line):find('^%s*[])}]') ~= nil
  local unmatched, above = closes and 1 or 0, vim.fn.prevnonblank(line - 1)
  while above > 0 do
    for bracket in brackets_in(above):reverse():gmatch('.') do
      unmatched = unmatched + (bracket:find('[])}]') and 1 or -1)
      if unmatched < 0 or (closes and unmatched == 0) then
        return vim.fn.indent(above) + (closes and 0 or vim.fn.shiftwidth())
      end
    end
    if unmatched == 0 then
      return vim.fn.indent(above)
    end
    above = vim.fn.prevnonblank(above - 1)
  end
  return 0
end

function M.use_brackets(buffer)
  vim.bo[buffer].indentexpr = "v:lua.require'matls.indent'.by_brackets(v:lnum)"
  vim.bo[buffer].indentkeys = '0},0],0),!^F,o,O'
  vim.b[buffer].undo_indent = 'setlocal indentexpr< indentkeys<'
end

--- New lines are indented as the file's are. Neovim's default would put tabs among its spaces.
function M.follow_the_file(buffer)
  local configured = vim.b[buffer].editorconfig
  if type(configured) == 'table' and (configured.indent_style or configured.indent_size) then
    return
  end
  local unit = vim.iter(vim.api.nvim_buf_get_lines(buffer, 0, 50, false)):map(function(line)
    return line:match('^(%s+)["%a]')
  end):next()
  if unit then
    local has_tab = unit:find('\t') ~= nil
    vim.bo[buffer].expandtab, vim.bo[buffer].shiftwidth = not has_tab, has_tab and 0 or #unit
  end
end

return M
