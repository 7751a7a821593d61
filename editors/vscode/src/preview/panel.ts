// The panel beside the editor, for as long as it is open.
import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { Server } from "../server";
import { Follower } from "./follower";
import { Shown, Wish } from "./protocol";

/** Nothing of the user's goes in here: it all arrives in messages. */
function page(webview: vscode.Webview, folder: vscode.Uri): string {
  const address = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString();
  const nonce = randomUUID();
  const policy = `default-src 'none'; img-src data:; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'`;
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<link rel="stylesheet" nonce="${nonce}" href="${address("style.css")}">
</head>
<body><script nonce="${nonce}" src="${address("main.js")}"></script></body>
</html>`;
}

export class Panel {
  readonly view: vscode.WebviewPanel;
  readonly follower: Follower;
  private lastPosted = "";

  constructor(server: Server, extension: vscode.Uri, onClosed: () => void) {
    const folder = vscode.Uri.joinPath(extension, "dist", "webview");
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    const options = { enableScripts: true, enableForms: false, localResourceRoots: [folder] };
    const view = (this.view = vscode.window.createWebviewPanel("matls.preview", "Preview", place, options));
    let isOpen = true;
    const follower = (this.follower = new Follower(
      server,
      () => isOpen && view.visible,
      (shown) => isOpen && this.post(shown),
    ));
    const listeners = vscode.Disposable.from(
      view.webview.onDidReceiveMessage((wish: Wish) => this.grant(wish)),
      view.onDidChangeViewState(() => follower.refresh()),
      server.onChanged(() => follower.refresh()),
      server.onPreviewStale(({ ticket }) => follower.expire(ticket)),
      // The language client holds edits back for a moment, but sends them ahead of a request.
      vscode.workspace.onDidChangeTextDocument(({ document }) => document === follower.document && follower.refresh()),
      vscode.window.onDidChangeTextEditorSelection(
        ({ textEditor }) => textEditor.document === follower.document && follower.follow(textEditor),
      ),
    );
    view.onDidDispose(() => {
      isOpen = false;
      listeners.dispose();
      onClosed();
    });
    view.webview.html = page(view.webview, folder);
  }

  private grant(wish: Wish): void {
    if (wish.type === "write") {
      return this.follower.write(wish);
    } else if (wish.type === "layerAlone") {
      this.follower.layerAlone = wish.isOn;
    } else {
      // The page is loaded afresh each time that it comes into view.
      this.lastPosted = "";
    }
    void this.follower.refresh();
  }

  private post(shown: Shown): void {
    const text = JSON.stringify(shown);
    if (text !== this.lastPosted) {
      this.lastPosted = text;
      this.view.title = `Preview ${shown.file}`;
      void this.view.webview.postMessage(shown);
    }
  }
}
