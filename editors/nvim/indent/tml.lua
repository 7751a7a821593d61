vim.bo.indentexpr = "v:lua.require'matls.indent'.tml(v:lnum)"
vim.bo.indentkeys = 'o,O'
vim.b.undo_indent = 'setlocal indentexpr< indentkeys<'
