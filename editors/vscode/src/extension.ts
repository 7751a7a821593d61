import * as vscode from "vscode";
import { WORTH_STARTING, recogniseGraph, workspaceHasMaterials } from "./files";
import { Server } from "./server";

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const server = (running = new Server(context.globalState));
  const opened = (document: vscode.TextDocument): void => {
    void recogniseGraph(document);
    if (vscode.languages.match(WORTH_STARTING, document)) {
      server.startOnce();
    }
  };
  context.subscriptions.push(
    server.log,
    vscode.commands.registerCommand("matls.restart", () => server.restart(true)),
    vscode.commands.registerCommand("matls.showLog", () => server.log.show()),
    vscode.workspace.onDidOpenTextDocument(opened),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restartIfWanted()),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("matls.path")) {
        server.restartIfWanted();
      }
    }),
  );
  vscode.workspace.textDocuments.forEach(opened);
  if (await workspaceHasMaterials()) {
    server.startOnce();
  }
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
