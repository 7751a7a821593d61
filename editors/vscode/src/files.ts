// Which files the server is shown. It decides by their content which are really its own.
import * as vscode from "vscode";
import { workspaceDeclares } from "./declarations";
import { languages as OWN_LANGUAGES, main, signs, supporting } from "./file-types";

const JSON_LANGUAGES = OWN_LANGUAGES.filter((each) => each !== "tml");

function glob(endings: string[]): string {
  return `**/{${endings.map((each) => (each.startsWith(".") ? `*${each}` : each)).join(",")}}`;
}

const WORTH_STARTING = [...OWN_LANGUAGES.map((language) => ({ language })), { scheme: "file", pattern: glob(main) }];
export const SHOWN = [
  ...WORTH_STARTING,
  { scheme: "file", pattern: glob(supporting) },
  // Any of them may be listed in a matlint.toml, and must keep its language.
  ...["json", "jsonc"].map((language) => ({ scheme: "file", language })),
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
    const materials = await vscode.workspace.findFiles(glob(signs), "**/node_modules/**", 1);
    if (materials.length > 0 || (await workspaceDeclares())) {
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
