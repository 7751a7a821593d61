import * as vscode from "vscode";
import { whenConfigurationChanges, workspaceDeclares } from "./declarations";
import { whenMaterialsAppear } from "./files";
import { finishFix } from "./fixes";
import { Ownership, knowClosingPairs } from "./ownership";
import { Preview } from "./preview";
import { rulePages } from "./rules";
import { Server } from "./server";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = (running = new Server(context));
  const preview = new Preview(server, context.extensionUri);
  const ownership = new Ownership(server, (document, isOurs) => preview.identified(document, isOurs));
  const opened = (document: vscode.TextDocument): void => void ownership.consider(document);
  context.subscriptions.push(
    server.log,
    preview,
    rulePages(server),
    knowClosingPairs(),
    vscode.commands.registerCommand("matls.preview", (uri?: vscode.Uri) => preview.open(uri)),
    vscode.commands.registerCommand("matls.restart", () => server.restart(true)),
    vscode.commands.registerCommand("matls.showLog", () => server.log.show()),
    vscode.commands.registerCommand("matls.finishFix", finishFix),
    vscode.workspace.onDidOpenTextDocument(opened),
    vscode.workspace.onDidChangeTextDocument(({ document }) => ownership.edited(document)),
    vscode.window.onDidChangeActiveTextEditor((editor) => editor && opened(editor.document)),
    vscode.languages.onDidChangeDiagnostics(({ uris }) => uris.forEach(server.echoes.review)),
    vscode.extensions.onDidChange(() => ownership.considerAll()),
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
