-- Says which standalone archive goes with this plugin and this machine.
local M = {}

local top = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h:h:h:h')

function M.version()
  local read, lines = pcall(vim.fn.readfile, top .. '/matls/__init__.py')
  return read and table.concat(lines):match('__version__ = "(.-)"') or nil
end

local function archive()
  local system = ({ Windows = 'win32', OSX = 'darwin' })[jit.os] or 'linux'
  local processor = system ~= 'win32' and jit.arch == 'arm64' and 'arm64' or 'x64'
  local ending = system == 'win32' and 'zip' or 'tar.gz'
  return ('matls-%s-%s-%s.%s'):format(M.version() or 'VERSION', system, processor, ending)
end

local function source()
  local origin = vim.fn.executable('git') == 1 and vim.fn.system({ 'git', '-C', top, 'remote', 'get-url', 'origin' })
  local repository = (origin or ''):match('github%.com[:/](%S+)')
  if repository and M.version() then
    return ('https://github.com/%s/releases/tag/v%s'):format(repository:gsub('%.git$', ''), M.version())
  end
  return 'the Releases page of the repository that this plugin came from'
end

function M.steps()
  return {
    ('Download %s from %s'):format(archive(), source()),
    ('Unpack it in %s, where it makes the folder "matls", and restart Neovim'):format(require('matls.program').folder),
    'Or set vim.g.matls_path to a matls that you have',
  }
end

return M
