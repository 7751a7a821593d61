// Holds back what the editor's JSON service says as well. Nothing lets us silence the service in one file.
import * as vscode from "vscode";

const JSON_LANGUAGES = ["json", "jsonc"];
const SYNTAX = ["invalid-json", "missing-comma", "duplicate-key", "trailing-comma", "json-comment"];
/** No key types this, so it marks the question that is meant for the other providers. */
const TO_THE_OTHERS = "\0";

type Publish = (uri: vscode.Uri, diagnostics: vscode.Diagnostic[]) => void;
export type Suggestions = vscode.CompletionItem[] | vscode.CompletionList | null | undefined;

/** A fault is held back only while the service shows it, so none is ever lost. */
export class Echoes {
  private readonly files = new Map<string, { all: vscode.Diagnostic[]; shown?: vscode.Diagnostic[]; publish: Publish }>();

  readonly handle = (uri: vscode.Uri, all: vscode.Diagnostic[], publish: Publish): void => {
    if (all.some(isOfSyntax)) {
      this.files.set(uri.toString(), { all, publish });
      this.review(uri);
    } else {
      this.files.delete(uri.toString());
      publish(uri, all);
    }
  };

  /** For when anyone's diagnostics of the file have changed, which includes ours. */
  readonly review = (uri: vscode.Uri): void => {
    const file = this.files.get(uri.toString());
    if (!file) {
      return;
    }
    const document = vscode.workspace.textDocuments.find((each) => each.uri.toString() === uri.toString());
    const theirs = vscode.languages.getDiagnostics(uri).filter(({ source }) => JSON_LANGUAGES.includes(source ?? ""));
    const shown = file.all.filter((ours) => !(document && theirs.some((each) => isEcho(ours, each, document))));
    if (shown.length !== file.shown?.length || shown.some((each, index) => each !== file.shown?.[index])) {
      file.shown = shown;
      file.publish(uri, shown);
    }
  };

  /** A server that has stopped has no faults to bring back. */
  forget(): void {
    this.files.clear();
  }
}

function isOfSyntax({ code }: vscode.Diagnostic): boolean {
  return SYNTAX.includes(String(typeof code === "object" ? code.value : code));
}

/** A missing comma may be marked on either side of the gap. Their warning does not stand for our error. */
function isEcho(ours: vscode.Diagnostic, theirs: vscode.Diagnostic, document: vscode.TextDocument): boolean {
  const [first, second] = ours.range.start.isBefore(theirs.range.start) ? [ours, theirs] : [theirs, ours];
  const isNear =
    first.range.end.line >= second.range.start.line ||
    !/\S/.test(document.getText(new vscode.Range(first.range.end, second.range.start)));
  return isOfSyntax(ours) && theirs.severity <= ours.severity && isNear;
}

/** Leaves out our suggestions that would write just what one of the service's does. */
export async function withoutEchoes(
  document: vscode.TextDocument,
  position: vscode.Position,
  context: vscode.CompletionContext,
  ask: () => vscode.ProviderResult<Suggestions>,
): Promise<Suggestions> {
  const list = context.triggerCharacter === TO_THE_OTHERS ? undefined : await ask();
  if (list && !Array.isArray(list) && list.items.length > 0 && JSON_LANGUAGES.includes(document.languageId)) {
    const others = await vscode.commands.executeCommand<vscode.CompletionList>(
      "vscode.executeCompletionItemProvider", document.uri, position, TO_THE_OTHERS,
    );
    // The editor offers the file's words only when nobody else has anything.
    const offered = new Set(others.items.filter(({ kind }) => kind !== vscode.CompletionItemKind.Text).map(written));
    list.items = list.items.filter((each) => !offered.has(written(each)));
  }
  return list;
}

function written({ insertText }: vscode.CompletionItem): string | undefined {
  return (typeof insertText === "object" ? insertText.value : insertText)?.trim().replace(/,$/, "");
}
