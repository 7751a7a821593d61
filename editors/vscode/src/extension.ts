import * as vscode from "vscode";
import { whenConfigurationChanges, workspaceDeclares } from "./declarations";
import { whenMaterialsAppear } from "./files";
import { Ownership } from "./ownership";
import { Server } from "./server";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = (running = new Server(context));
  const ownership = new Ownership(server);
  const opened = (document: vscode.TextDocument): void => void ownership.consider(document);
  context.subscriptions.push(
    server.log,
    vscode.commands.registerCommand("matls.restart", () => server.restart(true)),
    vscode.commands.registerCommand("matls.showLog", () => server.log.show()),
    vscode.workspace.onDidOpenTextDocument(opened),
    vscode.workspace.onDidChangeTextDocument(({ document }) => ownership.edited(document)),
    vscode.window.onDidChangeActiveTextEditor((editor) => editor && opened(editor.document)),
    vscode.workspace.onDidCloseTextDocument((document) => server.echoes.expect(document, false)),
    server.onChanged(() => vscode.workspace.textDocuments.forEach(opened)),
    whenConfigurationChanges(() => {
      ownership.considerAll();
      void workspaceDeclares().then((declares) => declares && server.startOnce());
    }),
    whenMaterialsAppear(() => server.startOnce()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restartIfWanted()),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("matls.path")) {
        server.restartIfWanted();
      }
    }),
  );
  vscode.workspace.textDocuments.forEach(opened);
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
