// Starts and stops the language client.
import * as os from "node:os";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { Echoes, Suggestions, withoutEchoes } from "./echoes";
import { COLOURED, FORMATTED, OUTLINED, SHOWN, mayBeOurs } from "./files";
import { saveBeforeRemovingMark } from "./fixes";
import { locate } from "./locate";

const INSTALL =
  "The matls program was not found, and this build of the extension has none inside. Install the .vsix that is " +
  "made for your system, or set matls.path; then run “matls: Restart Server”.";

export interface Identity {
  owner: "matls" | "other" | "undecided";
  language: string | null;
  /** It is ours only because a matlint.toml says so. */
  declared?: boolean;
  /** The editor's JSON service would repeat or contradict us. */
  alone?: boolean;
}

export class Server {
  readonly log = vscode.window.createOutputChannel("matls", { log: true });
  private client: LanguageClient | undefined;
  private lastChange: Promise<void> = Promise.resolve();
  private isWanted = false;

  readonly echoes = new Echoes();

  private readonly changed = new vscode.EventEmitter<void>();
  /** It has started, or its settings have changed, so `identify` may answer otherwise. */
  readonly onChanged = this.changed.event;

  private readonly previewStale = new vscode.EventEmitter<{ ticket: number }>();
  readonly onPreviewStale = this.previewStale.event;

  constructor(private readonly context: vscode.ExtensionContext) {}

  /** Undefined while no server runs. */
  async ask<T>(method: string, document: vscode.TextDocument, params: object): Promise<T | undefined> {
    if (!this.client?.isRunning()) {
      return undefined;
    }
    const uri = this.client.code2ProtocolConverter.asUri(document.uri);
    return this.client.sendRequest<T>(method, { uri, ...params });
  }

  /** A rule's page, as Markdown. */
  async explain(code: string): Promise<string | undefined> {
    await this.lastChange;
    return (await this.client?.sendRequest<string | null>("matls/explain", { code })) ?? undefined;
  }

  identify(document: vscode.TextDocument): Promise<Identity | undefined> {
    const needsText = !vscode.languages.match(SHOWN, document) && mayBeOurs(document);
    const params = needsText ? { text: document.getText() } : {};
    return this.ask<Identity>("matls/identify", document, params).catch(() => undefined);
  }

  startOnce(): void {
    if (!this.isWanted) {
      void this.restart(false);
    }
  }

  /** Restarts queue up, so two can never leave two servers running. */
  restart(askedByUser: boolean): Promise<void> {
    this.isWanted = true;
    this.lastChange = this.lastChange
      .then(() => this.stop())
      .then(() => this.start(askedByUser))
      .catch((error: unknown) => this.log.error(String(error)));
    return this.lastChange;
  }

  restartIfWanted(): void {
    if (this.isWanted) {
      void this.restart(false);
    }
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    this.echoes.forget();
    await client?.dispose().catch((error: unknown) => this.log.warn(String(error)));
  }

  private async start(askedByUser: boolean): Promise<void> {
    const setting = vscode.workspace.getConfiguration("matls").get("path", "");
    const found = locate({
      setting,
      folders: (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath),
      trusted: vscode.workspace.isTrusted,
      home: os.homedir(),
      extension: this.context.extensionPath,
      env: process.env,
    });
    if (found === undefined) {
      await this.reportMissing(setting ? `matls.path is “${setting}”, which cannot be run.` : INSTALL, askedByUser);
      return;
    }
    await this.context.globalState.update("told", undefined);
    this.log.info(`Starting ${found.command}, because ${found.reason}.`);
    // Not in the workspace, where Python might find modules of the workspace's choosing.
    const program = { command: found.command, args: ["--stdio"], options: { cwd: this.context.extensionPath } };
    this.client = new LanguageClient("matls", "matls", program, {
      documentSelector: SHOWN,
      outputChannel: this.log,
      initializationOptions: { editor: "vscode" },
      middleware: {
        provideCompletionItem: (document, position, context, token, next) =>
          askAgainIfOvertaken(document, () => withoutEchoes(document, position, context, () => next(document, position, context, token))),
        executeCommand: saveBeforeRemovingMark,
        handleDiagnostics: this.echoes.handle,
      },
    });
    narrow(this.client);
    this.client.onNotification("matls/previewStale", (params: { ticket: number }) => this.previewStale.fire(params));
    this.client.onNotification("matls/settingsChanged", () => this.changed.fire());
    try {
      await this.client.start();
    } catch (error) {
      const advice = "Install it again, or remove it to use another; then run “matls: Restart Server”.";
      await this.reportMissing(`${found.command} does not run (${String(error)}). ${advice}`, askedByUser);
      return;
    }
    this.changed.fire();
  }

  private async reportMissing(message: string, askedByUser: boolean): Promise<void> {
    this.log.error(message);
    if (askedByUser || this.context.globalState.get("told") !== message) {
      await this.context.globalState.update("told", message);
      void vscode.window.showWarningMessage(message);
    }
  }
}

/**
 * A later keystroke can reach the server before the request does. The ranges then belong to the
 * newer text and would eat what follows the cursor, so the editor is made to ask again.
 */
async function askAgainIfOvertaken(document: vscode.TextDocument, ask: () => Promise<Suggestions>): Promise<Suggestions> {
  const version = document.version;
  const list = await ask();
  if (list && !Array.isArray(list) && document.version !== version) {
    list.isIncomplete = true;
  }
  return list;
}

/** Keeps some features away from the files that the editor already serves. */
function narrow(client: LanguageClient): void {
  const features = [
    [client.getFeature("textDocument/formatting"), FORMATTED],
    [client.getFeature("textDocument/rangeFormatting"), FORMATTED],
    [client.getFeature("textDocument/foldingRange"), OUTLINED],
    [client.getFeature("textDocument/selectionRange"), OUTLINED],
    [client.getFeature("textDocument/documentSymbol"), OUTLINED],
    [client.getFeature("textDocument/documentColor"), COLOURED],
  ] as const;
  for (const [feature, selector] of features) {
    const initialize = feature.initialize.bind(feature);
    feature.initialize = (capabilities) => initialize(capabilities, selector);
  }
}
