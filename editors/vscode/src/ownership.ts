// Gives a document our language once the server says that it is ours. Other tools' keep theirs.
import * as vscode from "vscode";
import { mayBeOurs } from "./files";
import { Server } from "./server";

const PAUSE_MS = 150;

export class Ownership {
  /** The language that each document had before ours. One that is here is not changed again. */
  private readonly former = new WeakMap<vscode.TextDocument, string>();
  private readonly timers = new WeakMap<vscode.TextDocument, NodeJS.Timeout>();

  constructor(
    private readonly server: Server,
    private readonly identified: (document: vscode.TextDocument, isOurs: boolean) => void,
  ) {}

  async consider(document: vscode.TextDocument): Promise<void> {
    if (!mayBeOurs(document)) {
      return;
    }
    this.server.startOnce();
    const answer = document.uri.scheme === "file" ? await this.server.identify(document) : undefined;
    const former = this.former.get(document);
    this.identified(document, answer?.owner === "matls");
    if (document.isClosed) {
      return;
    } else if (answer?.language && former === undefined && !document.languageId.startsWith("json")) {
      this.former.set(document, document.languageId);
      await vscode.languages.setTextDocumentLanguage(document, answer.language);
    } else if (answer?.owner === "other" && former !== undefined) {
      this.former.delete(document);
      await vscode.languages.setTextDocumentLanguage(document, former);
    }
  }

  considerAfterAPause(document: vscode.TextDocument): void {
    clearTimeout(this.timers.get(document));
    this.timers.set(document, setTimeout(() => void this.consider(document), PAUSE_MS));
  }
}
