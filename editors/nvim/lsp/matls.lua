local files = require('matls.files')

return {
  cmd = { require('matls.program').find() or 'matls' },
  filetypes = files.filetypes,
  root_dir = function(buffer, attach)
    if files.may_be_ours(buffer) then
      attach(vim.fs.root(buffer, files.root_markers))
    end
  end,
}
