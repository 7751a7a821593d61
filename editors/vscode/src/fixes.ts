// The parts of a fix that only the editor can do.
import * as vscode from "vscode";
import { Middleware } from "vscode-languageclient/node";

const open = (uri: string): Thenable<vscode.TextDocument> => vscode.workspace.openTextDocument(vscode.Uri.parse(uri));

export async function finishFix(files: { save: string[]; show?: string | null }): Promise<void> {
  for (const uri of files.save) {
    await (await open(uri)).save();
  }
  if (files.show) {
    await vscode.window.showTextDocument(await open(files.show));
  }
}

/** The server takes the mark off the file on disk, so unsaved work must be there first. */
export const saveBeforeRemovingMark: Middleware["executeCommand"] = async (command, parameters, next) => {
  if (command === "matls.removeByteOrderMark") {
    await (await open(String(parameters[0]))).save();
  }
  return (await next(command, parameters)) as unknown;
};
