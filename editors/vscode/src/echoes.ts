// Holds back the faults of syntax in a listed file that the editor's JSON service reports as well.
import * as vscode from "vscode";

const SYNTAX = ["invalid-json", "missing-comma", "duplicate-key"];
const SAID_IN: Record<string, string[]> = { json: [...SYNTAX, "trailing-comma", "json-comment"], jsonc: SYNTAX };

type Publish = (uri: vscode.Uri, diagnostics: vscode.Diagnostic[]) => void;

export class Echoes {
  private readonly shared = new Map<string, vscode.TextDocument>();
  /** Shows a file's last diagnostics again, since they may come before we know whose it is. */
  private readonly again = new Map<string, () => void>();

  readonly handle = (uri: vscode.Uri, diagnostics: vscode.Diagnostic[], publish: Publish): void => {
    const key = uri.toString();
    const show = (): void => publish(uri, diagnostics.filter((each) => !isEcho(each, this.shared.get(key))));
    if (diagnostics.length > 0) {
      this.again.set(key, show);
    } else {
      this.again.delete(key);
    }
    show();
  };

  /** Says whether the JSON service speaks of this document too. */
  expect(document: vscode.TextDocument, isShared: boolean): void {
    const key = document.uri.toString();
    if (isShared === this.shared.has(key)) {
      return;
    } else if (isShared) {
      this.shared.set(key, document);
    } else {
      this.shared.delete(key);
    }
    this.again.get(key)?.();
  }
}

/** The service says nothing of an empty file, or when it is turned off. */
function isEcho({ code }: vscode.Diagnostic, document: vscode.TextDocument | undefined): boolean {
  const name = String(typeof code === "object" ? code.value : code);
  return (
    document !== undefined &&
    (SAID_IN[document.languageId] ?? []).includes(name) &&
    vscode.workspace.getConfiguration("json").get("validate.enable", true) &&
    /\S/.test(document.getText())
  );
}
