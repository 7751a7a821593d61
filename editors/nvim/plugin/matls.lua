if vim.g.loaded_matls or vim.fn.has('nvim-0.11') == 0 then
  return
end
vim.g.loaded_matls = true

local files = require('matls.files')

vim.api.nvim_create_autocmd('FileType', {
  group = vim.api.nvim_create_augroup('matls', {}),
  pattern = vim.list_extend({ 'wgsl' }, files.json_filetypes),
  callback = function(event)
    local colouring = require('matls.colouring')
    if event.match ~= 'wgsl' then
      colouring.start(event.buf, 'matls_json')
    elseif colouring.has_shader_header(event.buf) then
      colouring.start(event.buf, 'matls_wgsl')
    end
  end,
})

vim.lsp.enable('matls')
