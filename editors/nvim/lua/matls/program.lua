local M = {}

--- Where the standalone archive is to be unpacked.
M.folder = vim.fs.normalize(vim.fn.stdpath('data'))

--- The matls program: `vim.g.matls_path`, or on PATH, or the standalone one, or uv's or pipx's.
function M.find()
  local usual = { 'matls', M.folder .. '/matls/matls', '~/.local/bin/matls' }
  for _, candidate in ipairs(vim.g.matls_path and { vim.g.matls_path } or usual) do
    local found = vim.fn.exepath(vim.fs.normalize(candidate))
    if found ~= '' then
      return found
    end
  end
end

--- What the program prints for an option, or nil. Starting it throws if its Python has been removed.
function M.answer(option)
  local started, process = pcall(vim.system, { M.find() or '', option }, { text = true })
  local result = started and process:wait(5000)
  return result and result.code == 0 and vim.trim(result.stdout) or nil
end

return M
