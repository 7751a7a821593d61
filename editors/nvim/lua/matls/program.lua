local M = {}

--- The matls program: `vim.g.matls_path`, or on PATH, or where uv and pipx install.
function M.find()
  local candidates = vim.g.matls_path and { vim.g.matls_path } or { 'matls', '~/.local/bin/matls' }
  for _, candidate in ipairs(candidates) do
    local found = vim.fn.exepath(vim.fs.normalize(candidate))
    if found ~= '' then
      return found
    end
  end
end

return M
