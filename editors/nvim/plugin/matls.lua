if vim.g.loaded_matls or vim.fn.has('nvim-0.11') == 0 then
  return
end
vim.g.loaded_matls = true

local group = vim.api.nvim_create_augroup('matls', {})

local function on(events, module, name, pattern)
  vim.api.nvim_create_autocmd(events, {
    group = group,
    pattern = pattern,
    callback = function(event)
      require(module)[name](event.buf)
    end,
  })
end

on({ 'BufReadPost', 'BufNewFile', 'BufFilePost' }, 'matls.ownership', 'consider_afresh')
on({ 'TextChanged', 'TextChangedI', 'BufWritePost' }, 'matls.ownership', 'consider_after_a_pause')
on('BufWritePost', 'matls.ownership', 'consider_all', require('matls.files').CONFIGURATION)
on('FocusGained', 'matls.ownership', 'consider_all')
on('FileType', 'matls.colouring', 'start', require('matls.files').json_filetypes)
on('FileType', 'matls.indent', 'follow_the_file', require('matls.files').json_filetypes)
on('CompleteChanged', 'matls.completion', 'note_menu')
on('CompleteDone', 'matls.completion', 'finish')

vim.api.nvim_create_user_command('MatlsPreview', function(command)
  require('matls.preview').open(command.bang, command.smods)
end, { bang = true, bar = true, desc = 'Show the material in a split; with !, the layer under the cursor alone' })

vim.lsp.enable('matls')
-- A plugin manager may load this after the first file.
vim.iter(vim.api.nvim_list_bufs()):each(require('matls.ownership').consider_afresh)
