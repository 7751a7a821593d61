// Our shaders get a language of ours, but only for want of a WGSL extension.
import * as vscode from "vscode";
import { Identity } from "./server";

const OURS = "matwgsl";

export async function dressShader(document: vscode.TextDocument, owner: Identity["owner"]): Promise<void> {
  const usual = (await vscode.languages.getLanguages()).includes("wgsl") ? "wgsl" : "plaintext";
  if (document.languageId === OURS && (owner === "other" || usual === "wgsl")) {
    await vscode.languages.setTextDocumentLanguage(document, usual);
  } else if (document.languageId === "plaintext" && owner === "matls" && usual !== "wgsl") {
    await vscode.languages.setTextDocumentLanguage(document, OURS);
  }
}
