-- Generated from the table of engines by `python -m scripts.generate_docs`.
return {
  languages = { 'vmat', 'vtex', 'veduta', 'shadergraph', 'nacatamalon', 'tml', 'matjson' },
  main = { '.vmat', '.vtex', '.vmodel', '.vscene', '.vprefab', '.vworld', '.vmap', '.vscenario', 'veduta.json', 'material.json', '.wgsl', '.shader', '.scene', '.box', '.scene.json', 'project.json', '.material', '.tml', '.scene', '.prefab', '.atlas', '.luscene.json' },
  supporting = { 'tags.json', 'material.schema.json', '.tres', 'matlint.toml' },
  signs = { '.vmat', '.vtex', 'veduta.json', 'material.json', '.wgsl', '.shader', '.material', '.ldk', '.luscn', '.luscene.json' },
  markers = { 'veduta.json', 'matlint.toml' },
}
