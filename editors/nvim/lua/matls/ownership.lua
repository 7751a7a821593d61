-- Asks the server whose file a buffer is. Another tool's keeps its file type, and gets no client.
local files = require('matls.files')

local M = {}

local PAUSE_MS = 150
-- Shorter text is asked about at each key: the next line's indent already depends on its file type.
local BARELY_BEGUN = 200
local TIMEOUT_MS = 30000
local timers = {}

local function client_for(buffer)
  local config = vim.lsp.config.matls
  local is_enabled = not vim.lsp.is_enabled or vim.lsp.is_enabled('matls')
  if not is_enabled or (type(config.cmd) == 'table' and vim.fn.executable(config.cmd[1]) == 0) then
    return nil
  end
  config = vim.deepcopy(config)
  config.root_dir = vim.fs.root(buffer, files.root_markers)
  local id = vim.lsp.start(config, { bufnr = buffer, attach = false })
  return id and vim.lsp.get_client_by_id(id)
end

local function take(buffer, client, answer)
  vim.b[buffer].matls_owner = answer.owner
  if type(answer.language) == 'string' and not vim.b[buffer].matls_former_filetype then
    vim.b[buffer].matls_former_filetype = vim.bo[buffer].filetype
    if not vim.startswith(vim.bo[buffer].filetype, 'json') then
      vim.bo[buffer].filetype = answer.language
    end
  end
  vim.lsp.buf_attach_client(buffer, client.id)
  if answer.owner == 'matls' then
    require('matls.colouring').start(buffer)
  end
end

local function give_back(buffer, client)
  local former = vim.b[buffer].matls_former_filetype
  if vim.b[buffer].matls_owner and vim.lsp.buf_is_attached(buffer, client.id) then
    vim.lsp.buf_detach_client(buffer, client.id)
  end
  vim.b[buffer].matls_owner, vim.b[buffer].matls_former_filetype = nil, nil
  if former then
    vim.treesitter.stop(buffer)
    vim.bo[buffer].filetype = former
  end
end

local function ask(buffer, client, waited)
  if not vim.api.nvim_buf_is_loaded(buffer) or client:is_stopped() or waited > TIMEOUT_MS then
    return
  elseif not client.initialized then
    return vim.defer_fn(function() ask(buffer, client, waited + 10) end, 10)
  end
  local params = { uri = vim.uri_from_bufnr(buffer) }
  local is_known_sort = files.may_be_ours(buffer)
  if is_known_sort and not vim.lsp.buf_is_attached(buffer, client.id) then
    params.text = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), '\n')
  end
  client:request('matls/identify', params, function(_, answer)
    if answer and vim.api.nvim_buf_is_loaded(buffer) then
      local is_ours = answer.owner ~= 'other' and (is_known_sort or answer.declared)
      local act = is_ours and take or give_back
      act(buffer, client, answer)
    end
  end, buffer)
end

function M.consider(buffer)
  local is_worth_asking = vim.api.nvim_buf_is_loaded(buffer)
    and (vim.b[buffer].matls_owner or files.may_be_ours(buffer) or files.may_be_listed(buffer))
  local client = is_worth_asking and client_for(buffer)
  if client then
    ask(buffer, client, 0)
  end
end

--- Reading the file again gives the buffer its first file type back.
function M.consider_afresh(buffer)
  vim.b[buffer].matls_former_filetype = nil
  vim.schedule(function() M.consider(buffer) end)
end

local function after_a_pause(key, act)
  timers[key] = timers[key] or vim.defer_fn(function()
    timers[key] = nil
    act(key)
  end, PAUSE_MS)
end

--- Only a file's name gets it listed, so typing matters only in the sorts that we know.
function M.consider_after_a_pause(buffer)
  if not files.may_be_ours(buffer) then
    return
  elseif vim.api.nvim_buf_get_offset(buffer, vim.api.nvim_buf_line_count(buffer)) < BARELY_BEGUN then
    M.consider(buffer)
  else
    after_a_pause(buffer, M.consider)
  end
end

--- A matlint.toml may have changed.
function M.consider_all()
  after_a_pause('all', function()
    vim.iter(vim.api.nvim_list_bufs()):each(M.consider)
  end)
end

return M
