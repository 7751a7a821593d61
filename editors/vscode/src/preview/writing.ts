// Writes a knob's value into its line, as an edit that can be undone.
import * as vscode from "vscode";
import { Control, Write } from "./protocol";

/** A number that is unchanged keeps its spelling. */
export async function writeBack(document: vscode.TextDocument, controls: Control[], write: Write): Promise<void> {
  const control = controls.find((each) => each.name === write.name);
  const fits = control?.ranges.length === write.values.length && write.values.every(Number.isFinite);
  const edit = new vscode.WorkspaceEdit();
  control?.ranges.forEach(({ start, end }, index) => {
    if (write.values[index] !== control.values[index]) {
      const range = new vscode.Range(start.line, start.character, end.line, end.character);
      edit.replace(document.uri, range, String(write.values[index]));
    }
  });
  if (!fits || !(await vscode.workspace.applyEdit(edit))) {
    void vscode.window.showWarningMessage("The knob was not written: the file has changed, or cannot be edited.");
  }
}
