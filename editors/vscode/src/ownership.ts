// Gives a document our language once the server says that it is ours. Other tools' keep theirs.
import * as vscode from "vscode";
import jsonLanguage from "../languages/json.json";
import { isBelowDeclarations, isConfiguration } from "./declarations";
import { languages } from "./file-types";
import { mayBeOurs } from "./files";
import { Server } from "./server";
import { dressShader } from "./wgsl";

const PAUSE_MS = 150;
/** Shorter text is asked about at each key: the next Enter already depends on its language. */
const BARELY_BEGUN = 200;

/** VS Code reads a language's file only after the first switch to it, and meanwhile doubles closing brackets. */
export function knowClosingPairs(): vscode.Disposable {
  const autoClosingPairs = jsonLanguage.autoClosingPairs.map(({ open, close }) => ({
    open,
    close,
    notIn: [vscode.SyntaxTokenType.String],
  }));
  const ofJson = languages.filter((each) => each !== "tml");
  return vscode.Disposable.from(...ofJson.map((each) => vscode.languages.setLanguageConfiguration(each, { autoClosingPairs })));
}

export class Ownership {
  /** The language that each document had before ours. One that is here is not changed again. */
  private readonly former = new WeakMap<vscode.TextDocument, string>();
  private readonly timers = new WeakMap<vscode.TextDocument, NodeJS.Timeout>();

  constructor(
    private readonly server: Server,
    private readonly identified: (document: vscode.TextDocument, isOurs: boolean) => void,
  ) {}

  async consider(document: vscode.TextDocument): Promise<void> {
    const isKnownSort = mayBeOurs(document);
    if (!isKnownSort && !(await isBelowDeclarations(document))) {
      return;
    }
    this.server.startOnce();
    const answer = document.uri.scheme === "file" ? await this.server.identify(document) : undefined;
    this.identified(document, answer?.owner === "matls");
    if (document.isClosed || answer === undefined) {
      return;
    }
    if (/\.wgsl$/i.test(document.uri.path) && !answer.declared) {
      return dressShader(document, answer.owner);
    }
    const former = this.former.get(document);
    const staysJson = (former ?? document.languageId).startsWith("json") && !answer.alone;
    if (answer.language && former === undefined && !staysJson && (isKnownSort || answer.declared)) {
      this.former.set(document, document.languageId);
      await vscode.languages.setTextDocumentLanguage(document, answer.language);
    } else if ((answer.owner === "other" || staysJson) && former !== undefined) {
      this.former.delete(document);
      await vscode.languages.setTextDocumentLanguage(document, former);
    }
  }

  /** Only a file's name gets it listed, so typing in other languages changes nothing. */
  edited(document: vscode.TextDocument): void {
    if (isConfiguration(document.uri)) {
      this.considerAll();
    } else if (mayBeOurs(document) || document.languageId.startsWith("json")) {
      this.considerAfterAPause(document);
    }
  }

  considerAll(): void {
    vscode.workspace.textDocuments.forEach((each) => this.considerAfterAPause(each));
  }

  private considerAfterAPause(document: vscode.TextDocument): void {
    clearTimeout(this.timers.get(document));
    const length = document.offsetAt(new vscode.Position(document.lineCount, 0));
    this.timers.set(document, setTimeout(() => void this.consider(document), length < BARELY_BEGUN ? 0 : PAUSE_MS));
  }
}
