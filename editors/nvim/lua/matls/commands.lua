-- The parts of a fix that only the editor can do.
local function write(buffer, options)
  vim.api.nvim_buf_call(buffer, function()
    vim.cmd(options .. 'silent write ++p')
  end)
end

return {
  ['matls.finishFix'] = function(command)
    local files = command.arguments[1]
    for _, uri in ipairs(files.save) do
      write(vim.uri_to_bufnr(uri), '')
    end
    if type(files.show) == 'string' then
      vim.cmd.split(vim.fn.fnameescape(vim.uri_to_fname(files.show)))
    end
  end,
  ['matls.removeByteOrderMark'] = function(command)
    write(vim.uri_to_bufnr(command.arguments[1]), 'setlocal nobomb | ')
  end,
}
