-- Mends the project of conftest.py with the plugin as users get it, asserting each step.
local function wait(what, condition)
  assert(vim.wait(30000, condition, 20), 'timed out waiting for ' .. what)
end

local function same(found, wanted)
  assert(vim.deep_equal(found, wanted), vim.inspect(found) .. ' is not ' .. vim.inspect(wanted))
end

local function open(path)
  vim.cmd.edit(path)
  wait('the server', function()
    local client = vim.lsp.get_clients({ bufnr = 0, name = 'matls' })[1]
    return client and client.initialized
  end)
  return vim.lsp.get_clients({ bufnr = 0, name = 'matls' })[1]
end

local function go_after(text)
  assert(vim.fn.search('\\V' .. text .. '\\zs', 'w') > 0, 'no ' .. text)
end

local function ask(client, method)
  local at = vim.lsp.util.make_position_params(0, client.offset_encoding)
  return assert(client:request_sync(method, at, 30000, 0)).result
end

local function problems(buffer)
  return vim.diagnostic.get(buffer or 0, { severity = { min = vim.diagnostic.severity.WARN } })
end

local function underlined(count)
  wait(count .. ' problems', function() return #problems() == count end)
  return vim.tbl_map(function(each)
    return vim.api.nvim_buf_get_text(0, each.lnum, each.col, each.end_lnum, each.end_col, {})[1]
  end, problems())
end

local function quick_fix(title)
  local before = vim.b.changedtick
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title == title end })
  wait(title, function() return vim.b.changedtick ~= before end)
end

local function colour_of(text)
  vim.fn.search('\\V' .. text, 'w')
  vim.treesitter.highlighter.active[vim.fn.bufnr()].tree:parse(true)
  local captures = vim.treesitter.get_captures_at_cursor(0)
  return captures[#captures]
end

local function working_day()
  local client = open('assets/materials/leaf.vmat')
  same(vim.bo.filetype, 'vmat')
  same(underlined(2), { '"é🌿"', '"transparent"' })
  same(colour_of('"alpha"'), 'property')
  assert(ask(client, 'textDocument/hover').contents.value:find('What transparency does'))
  quick_fix('Change to "blend"')
  same(underlined(1), { '"é🌿"' })
  quick_fix('Remove "é🌿"')
  same(vim.fn.getline(3), '  "alpha": "blend"')

  open('assets/materials/fence.vmat')
  vim.cmd([[3s/""/"planks"/]])

  open('shaders/glow.wgsl')
  same(underlined(1), { 'vec3f' })
  same(colour_of('return'):match('^keyword'), 'keyword')
  vim.cmd([[2s/vec3f/vec3<f32>/]])
  underlined(0)

  -- This file is never opened, and Neovim tells the server nothing of the new texture.
  local wall = vim.fn.bufadd('assets/materials/wall.vmat')
  wait('the missing texture', function() return #problems(wall) == 1 end)
  assert(vim.uv.fs_copyfile('assets/textures/plaster.vtex', 'assets/textures/moss.vtex'))
  wait('the warning to go', function() return #problems(wall) == 0 end)

  open('assets/materials/crate.vmat')
  go_after('"texture": "pl')
  vim.lsp.buf.rename('boards')
  wait('the rename', function() return vim.uv.fs_stat('assets/textures/boards.vtex') ~= nil end)
  vim.cmd('silent wall')
  wait('a clean project', function()
    return #vim.diagnostic.get(nil, { severity = { min = vim.diagnostic.severity.WARN } }) == 0
  end)

  vim.cmd('checkhealth matls')
  wait('the health report', function() return vim.fn.search('matls_wgsl loads', 'nw') > 0 end)
  same(vim.fn.search('ERROR', 'nw'), 0)
end

vim.schedule(function()
  local passed, fault = xpcall(working_day, debug.traceback)
  io.stderr:write(passed and '' or fault .. '\n')
  vim.cmd(passed and 'qall!' or 'cquit! 1')
end)
