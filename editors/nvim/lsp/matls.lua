local files = require('matls.files')

return {
  cmd = { require('matls.program').find() or 'matls' },
  init_options = { editor = 'neovim' },
  commands = require('matls.commands'),
  handlers = {
    ['matls/settingsChanged'] = function()
      require('matls.ownership').consider_all()
    end,
  },
  -- There is no list of file types, since most of them are shared with other tools.
  root_dir = function(buffer, attach)
    if vim.b[buffer].matls_owner or vim.list_contains(files.filetypes, vim.bo[buffer].filetype) then
      attach(vim.fs.root(buffer, files.root_markers))
    end
  end,
}
