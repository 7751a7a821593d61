// Where a matlint.toml declares formats of the team's own, whose files may have any name.
import * as path from "node:path";
import * as vscode from "vscode";

const NAME = "matlint.toml";
const MOST_READ = 100;

export function isConfiguration(uri: vscode.Uri): boolean {
  return path.posix.basename(uri.path) === NAME;
}

async function declares(uri: vscode.Uri): Promise<boolean> {
  const open = vscode.workspace.textDocuments.find((each) => each.uri.toString() === uri.toString());
  try {
    return (open?.getText() ?? Buffer.from(await vscode.workspace.fs.readFile(uri))).includes("schemas");
  } catch {
    return false;
  }
}

async function anyDeclares(uris: vscode.Uri[]): Promise<boolean> {
  return (await Promise.all(uris.map(declares))).includes(true);
}

export async function isBelowDeclarations(document: vscode.TextDocument): Promise<boolean> {
  const above: vscode.Uri[] = [];
  for (let inner = document.uri.fsPath; inner !== path.dirname(inner); inner = path.dirname(inner)) {
    above.push(vscode.Uri.file(path.join(path.dirname(inner), NAME)));
  }
  return document.uri.scheme === "file" && anyDeclares(above);
}

export async function workspaceDeclares(): Promise<boolean> {
  return anyDeclares(await vscode.workspace.findFiles(`**/${NAME}`, "**/node_modules/**", MOST_READ));
}

/** A running server says so itself. This is for the declaration that is to start it. */
export function whenConfigurationChanges(changed: () => void): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(`**/${NAME}`);
  return vscode.Disposable.from(watcher, watcher.onDidCreate(changed), watcher.onDidChange(changed));
}
