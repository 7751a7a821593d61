// Generated from the table of engines by `python -m scripts.generate_docs`.
export const languages = ["vmat", "vtex", "veduta", "shadergraph", "nacatamalon", "tml", "matjson"];
export const main = [".vmat", ".vtex", ".vmodel", ".vscene", ".vprefab", ".vworld", ".vmap", ".vscenario", "veduta.json", "material.json", ".wgsl", ".shader", ".scene", ".box", ".scene.json", "project.json", ".material", ".tml", ".scene", ".prefab", ".atlas", ".luscene.json"];
export const supporting = ["tags.json", "material.schema.json", ".tres", "matlint.toml"];
export const signs = [".vmat", ".vtex", "veduta.json", "material.json", ".wgsl", ".shader", ".material", ".ldk", ".luscn", ".luscene.json"];
export const markers = ["veduta.json", "matlint.toml"];
