// Shows the page of the rule whose code was clicked.
import * as path from "node:path";
import * as vscode from "vscode";
import { Server } from "./server";

const SCHEME = "matls-rule";

export function rulePages(server: Server): vscode.Disposable {
  const provideTextDocumentContent = async (uri: vscode.Uri): Promise<string> =>
    (await server.explain(path.posix.basename(uri.path, ".md"))) ?? "matls is not running, or has no such rule.";
  const show = (code: string): Thenable<unknown> =>
    vscode.commands.executeCommand("markdown.showPreviewToSide", vscode.Uri.from({ scheme: SCHEME, path: `/${code}.md` }));
  return vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, { provideTextDocumentContent }),
    vscode.commands.registerCommand("matls.explain", show),
  );
}
