-- Lets plugin managers install the whole repository. The plugin itself is in editors/nvim.
local top = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h')
vim.opt.runtimepath:append(top .. '/editors/nvim')
dofile(top .. '/editors/nvim/plugin/matls.lua')
