// Opens the preview, offers its button on our files, and turns it to whichever of them is active.
import * as vscode from "vscode";
import { Server } from "../server";
import { Panel } from "./panel";

export class Preview {
  private panel: Panel | undefined;
  private readonly ours = new Map<string, vscode.Uri>();

  constructor(
    private readonly server: Server,
    private readonly extension: vscode.Uri,
  ) {}

  /** The button names its own editor's file, which need not be the active one. */
  open(uri?: vscode.Uri): void {
    const named = vscode.window.visibleTextEditors.find((each) => each.document.uri.toString() === uri?.toString());
    const editor = named ?? vscode.window.activeTextEditor;
    if (this.panel) {
      this.panel.view.reveal(undefined, true);
    } else if (editor) {
      this.server.startOnce();
      this.panel = new Panel(this.server, this.extension, () => (this.panel = undefined));
    } else {
      void vscode.window.showInformationMessage("Open a material, a texture or a shader to preview it.");
    }
    if (editor) {
      this.panel?.follower.follow(editor);
    }
  }

  /** Hears the server's verdict on each document that is opened, edited or made active. */
  identified(document: vscode.TextDocument, isOurs: boolean): void {
    const key = document.uri.toString();
    if (isOurs !== this.ours.has(key)) {
      if (!this.ours.delete(key)) {
        this.ours.set(key, document.uri);
      }
      void vscode.commands.executeCommand("setContext", "matls.ours", [...this.ours.values()]);
    }
    const editor = vscode.window.activeTextEditor;
    if (isOurs && editor?.document === document && this.panel?.follower.document !== document) {
      this.panel?.follower.follow(editor);
    }
  }

  dispose(): void {
    this.panel?.view.dispose();
  }
}
