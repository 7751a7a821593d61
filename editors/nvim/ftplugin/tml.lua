-- A tab is a syntax error in TML.
vim.bo.expandtab = true
vim.bo.shiftwidth = 2
vim.bo.commentstring = '# %s'
vim.b.undo_ftplugin = 'setlocal expandtab< shiftwidth< commentstring<'
