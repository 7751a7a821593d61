// Which files the server is shown. It decides by their content which are really its own.
import * as vscode from "vscode";

const JSON_LANGUAGES = ["vmat", "vtex", "veduta", "shadergraph"];
const OWN_LANGUAGES = [...JSON_LANGUAGES, "tml"];

// By pattern too, because other extensions may give these files a language of theirs.
const JSON_FILES = "**/{veduta.json,material.json,*.luscene.json}";
const OTHER_FILES =
  "**/*.{vmat,vtex,vmodel,vscene,vprefab,vworld,vmap,vscenario,wgsl,shader,material,tml,atlas,scene,prefab}";
// These matter only beside the others, so they do not start the server.
const SUPPORTING_FILES = "**/{tags.json,material.schema.json,matlint.toml,*.tres}";

export const WORTH_STARTING = [
  ...OWN_LANGUAGES.map((language) => ({ language })),
  ...[JSON_FILES, OTHER_FILES].map((pattern) => ({ scheme: "file", pattern })),
];
export const SHOWN = [
  ...WORTH_STARTING,
  { scheme: "file", pattern: SUPPORTING_FILES },
  { scheme: "untitled", language: "wgsl" },
];

/** Files that stay `json` keep the editor's own formatter and outline. */
export const FORMATTED = JSON_LANGUAGES.map((language) => ({ language }));
export const OUTLINED = [...OWN_LANGUAGES.map((language) => ({ language })), { pattern: "**/*.wgsl" }];

export async function workspaceHasMaterials(): Promise<boolean> {
  const signs = "**/{veduta.json,material.json,*.vmat,*.vtex,*.wgsl,*.shader,*.ldk,*.material,*.luscn,*.luscene.json}";
  return (await vscode.workspace.findFiles(signs, "**/node_modules/**", 1)).length > 0;
}

/** The editor calls every `.shader` ShaderLab, which never opens with a brace. */
export async function recogniseGraph(document: vscode.TextDocument): Promise<void> {
  const start = document.getText(new vscode.Range(0, 0, 20, 0));
  if (document.languageId === "shaderlab" && /^\s*\{/.test(start)) {
    await vscode.languages.setTextDocumentLanguage(document, "shadergraph");
  }
}
