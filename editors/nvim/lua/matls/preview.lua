-- `:MatlsPreview`: the current file's picture in a split, drawn in text cells by the server.
local M = {}

-- Below the picture, so that it stays still as errors come and go.
local MESSAGE_ROWS = 3
local OWN_SCREEN, CLEAR, NO_WRAP, WRAP = '\27[?1049h', '\27[0m\27[H\27[2J', '\27[?7l', '\27[?7h'

-- The open preview, if there is one.
local view
local ticket = 0

local function window()
  return view and vim.fn.win_findbuf(view.buffer)[1]
end

--- A control character in a name could otherwise steer the terminal.
local function printable(text)
  return vim.fn.substitute(text, [=[[\x01-\x1f\x7f-\x9f]]=], ' ', 'g')
end

local function room()
  local size = vim.fn.getwininfo(window())[1]
  return size.width, math.max(size.height - MESSAGE_ROWS, 2)
end

local function show(reason)
  local good, columns, rows = view.good, room()
  local title = good and good.name or vim.fs.basename(vim.api.nvim_buf_get_name(view.source))
  local notes = (good and good.approximate and ' (approximate)' or '') .. (view.layer_alone and ' (layer alone)' or '')
  vim.wo[window()][0].winbar = printable(title):gsub('%%', '%%%%') .. notes
  local message = reason and (good and 'Showing the last good picture. ' or '') .. reason
    or (vim.o.termguicolors and '' or "The colours need 'termguicolors'.")
  local lines = vim.list_slice(good and good.lines or {}, 1, rows)
  table.insert(lines, WRAP .. vim.fn.strcharpart(printable(message), 0, columns * MESSAGE_ROWS - 1))
  local screen = CLEAR .. NO_WRAP .. table.concat(lines, '\r\n')
  if screen .. columns ~= view.shown then
    view.shown = screen .. columns
    vim.api.nvim_chan_send(view.channel, screen)
  end
end

local function position(client)
  if vim.api.nvim_get_current_buf() == view.source then
    view.position = vim.lsp.util.make_position_params(0, client.offset_encoding).position
  end
  return view.position
end

--- At most one request is in flight. What happens meanwhile is drawn by the next.
local function refresh()
  if not window() or not vim.api.nvim_buf_is_valid(view.source) then
    return
  end
  local asking, source = view, view.source
  local client = vim.lsp.get_clients({ name = 'matls', bufnr = source })[1]
  if not client then
    return show('matls is not serving this file.')
  elseif view.awaited == client then
    view.is_stale = true
    return
  end
  ticket = ticket + 1
  view.awaited, view.is_stale = client, false
  local params = {
    uri = vim.uri_from_bufnr(source),
    position = position(client),
    layerAlone = view.layer_alone,
    cells = { room() },
    ticket = ticket,
  }
  client:request('matls/preview', params, function(fault, reply)
    asking.awaited = nil
    if asking == view and source == view.source and window() and vim.api.nvim_buf_is_valid(source) then
      view.good = reply and reply.lines and reply or view.good
      show(fault and 'The server failed: ' .. fault.message or reply.reason)
    end
    if asking.is_stale then
      refresh()
    end
  end, source)
end

local function follow(buffer)
  if buffer ~= view.source then
    view.source, view.good, view.position = buffer, nil, nil
  end
  refresh()
end

local function listen()
  local group = vim.api.nvim_create_augroup('matls.preview', {})
  local function on(events, callback, buffer)
    vim.api.nvim_create_autocmd(events, { group = group, buffer = buffer, callback = callback })
  end
  on({ 'BufEnter', 'LspAttach', 'TextChanged', 'TextChangedI', 'TextChangedP', 'CursorMoved', 'CursorMovedI' }, function(event)
    if event.buf == view.source or (event.buf == vim.api.nvim_get_current_buf() and vim.b.matls_owner == 'matls') then
      follow(event.buf)
    end
  end)
  on('WinResized', refresh)
  on('BufWipeout', function()
    view = nil
    vim.api.nvim_del_augroup_by_id(group)
  end, view.buffer)
  vim.lsp.handlers['matls/previewStale'] = function(_, params)
    if params.ticket == ticket then
      refresh()
    end
  end
end

local function split(modifiers)
  local buffer = vim.api.nvim_create_buf(false, true)
  local opened = vim.api.nvim_open_win(buffer, false, { split = modifiers.horizontal and 'below' or 'right' })
  local channel = vim.api.nvim_open_term(buffer, {})
  vim.bo[buffer].bufhidden = 'wipe'
  vim.api.nvim_buf_set_name(buffer, 'matls://preview')
  local plain = { number = false, relativenumber = false, signcolumn = 'no', foldcolumn = '0', statuscolumn = '', cursorline = false, colorcolumn = '', winbar = ' ' }
  for name, value in pairs(plain) do
    vim.wo[opened][0][name] = value
  end
  vim.keymap.set('n', 'q', '<Cmd>close<CR>', { buffer = buffer })
  vim.api.nvim_chan_send(channel, OWN_SCREEN)
  return { buffer = buffer, channel = channel }
end

function M.open(layer_alone, modifiers)
  local current = vim.api.nvim_get_current_buf()
  if view and vim.fn.bufwinid(view.buffer) == -1 then
    vim.api.nvim_buf_delete(view.buffer, { force = true }) -- It is in another tab page.
  end
  if not view then
    view = split(modifiers)
    listen()
  end
  view.layer_alone = layer_alone
  follow(current == view.buffer and view.source or current)
end

return M
