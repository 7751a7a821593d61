local files = require('matls.files')

local extension = { vmat = 'vmat', vtex = 'vtex', tml = 'tml', shader = files.detect_graph }
for _, each in ipairs({ 'vmodel', 'vscene', 'vprefab', 'vworld', 'vmap', 'vscenario' }) do
  extension[each] = 'veduta'
end

vim.filetype.add({
  extension = extension,
  -- LDK's files share their extensions with other tools, or have none, so the content decides.
  pattern = { ['.*'] = { files.detect_tml, { priority = -math.huge } } },
})
