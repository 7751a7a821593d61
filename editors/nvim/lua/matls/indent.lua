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

return M
