local download = require('matls.download')
local program = require('matls.program')

local M = {}

function M.check()
  vim.health.start('matls')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('Neovim 0.11 or newer is needed')
  end
  local path, version = program.find(), program.answer('--version')
  if not version then
    return vim.health.error(path and path .. ' does not run' or 'the matls program was not found', download.steps())
  end
  vim.health.ok(('%s at %s'):format(version, path))
  if download.version() and version ~= 'matls ' .. download.version() then
    vim.health.warn('this plugin is made for matls ' .. download.version(), download.steps())
  end
  for _, language in ipairs({ 'matls_json', 'matls_wgsl' }) do
    if require('matls.colouring').load(language) then
      vim.health.ok('the tree-sitter parser ' .. language .. ' loads')
    else
      vim.health.info('the tree-sitter parser ' .. language .. ' does not load; syntax files are used')
    end
  end
  local clients = vim.lsp.get_clients({ name = 'matls' })
  for _, client in ipairs(clients) do
    vim.health.ok('running for ' .. (client.root_dir or 'single files'))
  end
  if #clients == 0 then
    vim.health.info('not running: it starts with the first material file')
  end
end

return M
