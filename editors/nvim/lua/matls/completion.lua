-- Finishes what Neovim's own menu begins. That replaces only the text before the cursor, and
-- writes a snippet only after CTRL-Y, and only if no key arrives before the server's next reply.
local M = {}

local UNASKED = 'menuone,noselect,popup'

local function chosen()
  local from = vim.tbl_get(vim.v.completed_item, 'user_data', 'nvim', 'lsp') or {}
  local client = from.client_id and vim.lsp.get_client_by_id(from.client_id)
  if client and client.name == 'matls' then
    return from.completion_item, client
  end
end

--- The text of a snippet with its defaults, in two parts: up to its first stop, and after it.
local function plain(snippet, margin)
  local function text(part)
    return (part:gsub('\n', '\n' .. margin):gsub('%${%d+:([^}]*)}', '%1'):gsub('%$%d+', ''):gsub('\\([\\$}])', '%1'))
  end
  local stop = not snippet:find('\n') and snippet:find('$1', 1, true) or #snippet + 1
  return text(snippet:sub(1, stop - 1)), text(snippet:sub(stop))
end

local function insert(before, after)
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  local lines = vim.split(before, '\n')
  vim.api.nvim_buf_set_text(0, row - 1, column, row - 1, column, vim.split(before .. after, '\n'))
  vim.api.nvim_win_set_cursor(0, { row + #lines - 1, (#lines == 1 and column or 0) + #lines[#lines] })
end

--- Opens the menu with nothing chosen, whatever 'completeopt' says: the user did not ask for it.
local function suggest_values()
  if vim.fn.mode() ~= 'i' or vim.fn.pumvisible() == 1 or vim.fn.getchar(1) ~= 0 then
    return
  end
  local buffer, options = vim.api.nvim_get_current_buf(), vim.bo.completeopt
  local function restore()
    vim.bo[buffer].completeopt = options
  end
  if options ~= UNASKED then
    vim.bo.completeopt = UNASKED
    vim.api.nvim_create_autocmd('InsertLeave', { buffer = buffer, once = true, callback = restore })
  end
  vim.api.nvim_feedkeys(vim.keycode('<C-x><C-o>'), 'n', false)
end

-- With the default options an only match is written with no menu, and any key accepts it.
local had_menu = false

function M.note_menu()
  had_menu = true
end

function M.finish()
  local item, client = chosen()
  local reason = vim.v.event.reason
  local is_picked = reason == 'accept' and had_menu
  had_menu = false
  if not item or reason == 'cancel' then
    return
  end
  vim.v.completed_item = vim.empty_dict() -- Or Neovim would write the snippet a second time.
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  -- Whoever types on does so from the word that was shown.
  local word = not is_picked and type(item.data.word) == 'table' and item.data.word
  local line, edit, tail = vim.api.nvim_get_current_line(), item.textEdit, (word or item.data).tail
  local start = vim.str_byteindex(line, client.offset_encoding, edit.range.start.character, false)
  local stop = column + (vim.startswith(line:sub(column + 1), tail) and #tail or 0)
  vim.api.nvim_buf_set_text(0, row - 1, start, row - 1, stop, {})
  vim.api.nvim_win_set_cursor(0, { row, start })
  vim.lsp.util.apply_text_edits(item.additionalTextEdits or {}, vim.fn.bufnr(), client.offset_encoding)
  -- Neovim ends the last line itself.
  local text = row == vim.fn.line('$') and edit.newText:gsub('\n$', '') or edit.newText
  if word then
    insert(word.text, '')
  elseif item.insertTextFormat ~= vim.lsp.protocol.InsertTextFormat.Snippet then
    insert(text, '')
  elseif is_picked then
    vim.snippet.expand(text)
  else
    insert(plain(text, line:match('^%s*')))
  end
  if is_picked and item.data.more then
    vim.schedule(suggest_values)
  end
end

return M
