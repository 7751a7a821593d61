// Which files the server is shown. It decides by their content which are really its own.
import * as vscode from "vscode";

const JSON_LANGUAGES = ["vmat", "vtex", "veduta", "shadergraph"];
const OWN_LANGUAGES = [...JSON_LANGUAGES, "tml"];

const JSON_FILES = "**/{veduta.json,material.json,*.luscene.json}";
const OTHER_FILES =
  "**/*.{vmat,vtex,vmodel,vscene,vprefab,vworld,vmap,vscenario,wgsl,shader,material,tml,atlas,scene,prefab}";
// These matter only beside the others, so they do not start the server.
const SUPPORTING_FILES = "**/{tags.json,material.schema.json,matlint.toml,*.tres}";
const SIGNS = "**/{veduta.json,material.json,*.vmat,*.vtex,*.wgsl,*.shader,*.ldk,*.material,*.luscn,*.luscene.json}";

const WORTH_STARTING = [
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
/** The editor stops drawing its own swatches in any file that has a provider, as JSON has. */
export const COLOURED = [...OWN_LANGUAGES, "json", "jsonc"].map((language) => ({ language }));

/** An LDK material may have no extension at all. */
export function mayBeOurs(document: vscode.TextDocument): boolean {
  if (vscode.languages.match(WORTH_STARTING, document)) {
    return true;
  }
  const isBare = document.uri.scheme === "file" && !/\.[^/]*$/.test(document.uri.path);
  return isBare && /^material *:/m.test(document.getText(new vscode.Range(0, 0, 50, 0)));
}

/** Calls `found` once, as soon as the workspace holds a file that may be a material. */
export function whenMaterialsAppear(found: () => void): vscode.Disposable {
  // A folder that is moved in gives one event, and none for its files.
  const watcher = vscode.workspace.createFileSystemWatcher("**/*", false, true, true);
  let timer: NodeJS.Timeout | undefined;
  const look = async (): Promise<void> => {
    timer = undefined;
    if ((await vscode.workspace.findFiles(SIGNS, "**/node_modules/**", 1)).length > 0) {
      watching.dispose();
      found();
    }
  };
  const lookSoon = (): void => {
    timer ??= setTimeout(() => void look(), 2000);
  };
  const watching = vscode.Disposable.from(
    watcher,
    watcher.onDidCreate(lookSoon),
    vscode.workspace.onDidChangeWorkspaceFolders(lookSoon),
    { dispose: () => clearTimeout(timer) },
  );
  void look();
  return watching;
}
