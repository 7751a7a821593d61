// Keeps the preview of one document up to date, with at most one request in flight.
import * as path from "node:path";
import * as vscode from "vscode";
import { Server } from "../server";
import { Drawing, Reply, Shown, Write } from "./protocol";
import { writeBack } from "./writing";

export class Follower {
  document: vscode.TextDocument | undefined;
  layerAlone = false;
  private position = new vscode.Position(0, 0);
  private lastGood: Drawing | undefined;
  private writes: Write[] = [];
  private ticket = 0;
  private isBusy = false;
  private isStale = false;

  constructor(
    private readonly server: Server,
    private readonly isSeen: () => boolean,
    private readonly show: (shown: Shown) => void,
  ) {}

  follow({ document, selection }: vscode.TextEditor): void {
    if (document.uri.toString() !== this.document?.uri.toString()) {
      [this.lastGood, this.writes] = [undefined, []];
    }
    [this.document, this.position] = [document, selection.active];
    void this.refresh();
  }

  /** It waits for the next answer, whose ranges are those of the present text. */
  write(write: Write): void {
    if (write.uri === this.document?.uri.toString()) {
      this.writes.push(write);
      void this.refresh();
    }
  }

  /** An older ticket's answer has been asked for again already. */
  expire(ticket: number): void {
    if (ticket === this.ticket) {
      void this.refresh();
    }
  }

  async refresh(): Promise<void> {
    this.isStale = true;
    if (this.isBusy) {
      return;
    }
    this.isBusy = true;
    try {
      while (this.isStale && this.document && this.isSeen()) {
        this.isStale = false;
        await this.draw(this.document);
      }
    } finally {
      this.isBusy = false;
    }
  }

  private async draw(followed: vscode.TextDocument): Promise<void> {
    // The panel may outlive the file's tab.
    const document = this.writes.length ? await vscode.workspace.openTextDocument(followed.uri) : followed;
    const { version, uri } = document;
    const { line, character } = this.position;
    const params = { position: { line, character }, layerAlone: this.layerAlone, ticket: ++this.ticket };
    const reply = await this.server.ask<Reply>("matls/preview", document, params).then(
      (answer) => answer ?? { reason: "The server is not running." },
      (error: unknown) => ({ reason: `The server failed: ${String(error)}` }),
    );
    if (followed !== this.document) {
      return;
    }
    const reason = "reason" in reply ? reply.reason : undefined;
    this.lastGood = "reason" in reply ? this.lastGood : reply;
    const file = path.posix.basename(uri.path);
    this.show({ uri: uri.toString(), file, layerAlone: this.layerAlone, drawing: this.lastGood, reason });
    const write = document.version === version ? this.writes.shift() : undefined;
    if (write) {
      await writeBack(document, "program" in reply ? reply.program.controls : [], write);
    }
    this.isStale ||= this.writes.length > 0;
  }
}
