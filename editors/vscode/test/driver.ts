// Drives real VS Code (code-server, in Chromium) on a folder, with the packaged extension.
import { ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { Locator, Page, chromium } from "playwright-core";

export function required(name: string): string {
  const value = process.env[name];
  if (!value) {
    throw new Error(`${name} is not set; tests/editors/test_vscode.py sets it`);
  }
  return value;
}

export const FOLDER = required("PROJECT");
const SOFTWARE_WEBGPU = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"];

const SUGGESTIONS = ".suggest-widget.visible .monaco-list-row";
const FIXES = ".action-widget .monaco-list-row";

export class Editor {
  constructor(
    readonly page: Page,
    readonly install: (vsix: string) => void,
  ) {}

  /** A file's name, `>A command` or `:line:column`. Keys sent while the focus moves are lost. */
  async pick(text: string, shown: string | RegExp = text.replace(/^>/, "")): Promise<void> {
    const ask = async (): Promise<void> => {
      await this.page.keyboard.press("Control+P");
      await this.page.locator(".quick-input-box input").fill(text, { timeout: 5000 }).catch(() => undefined);
    };
    await this.popUp(ask, this.page.locator(".quick-input-list .monaco-list-row.focused", { hasText: shown }));
    await this.page.keyboard.press("Enter");
    await this.page.locator(".quick-input-widget").waitFor({ state: "hidden" });
  }

  async open(name: string, line: number, column: number): Promise<void> {
    const [base, folder] = [path.basename(name), name.split("/").at(-2) ?? ""];
    await this.pick(`${name}:${line}:${column}`, new RegExp(`${base}.*${folder}`));
    await this.page.locator(".monaco-breadcrumbs", { hasText: folder + base }).waitFor();
    await this.page.locator(".editor-instance .monaco-editor.focused").waitFor();
  }

  /** The editor drops a pop-up's request when anything else happens meanwhile, so this asks again. */
  async popUp(ask: () => Promise<void>, shown: Locator): Promise<void> {
    for (let triesLeft = 10; ; triesLeft--) {
      await ask();
      try {
        return await shown.waitFor({ timeout: 5000 });
      } catch (error) {
        if (!triesLeft) {
          throw error;
        }
        await this.page.keyboard.press("Escape");
      }
    }
  }

  quickFix(title: string): Promise<void> {
    const row = this.page.locator(`${FIXES}.focused`, { hasText: title });
    return this.popUp(() => this.page.keyboard.press("Control+."), row);
  }

  /** Types, and expects the list to open by itself. */
  async suggestion(typed: string, label: string): Promise<void> {
    await this.page.keyboard.type(typed, { delay: 150 });
    await this.page.locator(`${SUGGESTIONS}.focused`, { hasText: label }).waitFor();
    // The list is there from the first letter, and may still be catching up with the last.
    await this.page.waitForTimeout(1000);
  }

  askForSuggestions(): Promise<void> {
    return this.popUp(() => this.page.keyboard.press("Control+Space"), this.page.locator(`${SUGGESTIONS}.focused`));
  }

  /** Walks down the open list to the label and accepts it. Returns the number of keys pressed. */
  choose(label: string): Promise<number> {
    return this.walk(SUGGESTIONS, ".label-name", label, (text) => text.replaceAll('"', "") === label);
  }

  async accept(label: string): Promise<void> {
    await this.page.keyboard.press("Escape");
    await this.askForSuggestions();
    await this.choose(label);
  }

  /** Applies the quick fix whose title starts so. Returns the number of keys pressed. */
  async cure(title: string): Promise<number> {
    await this.popUp(() => this.page.keyboard.press("Control+."), this.page.locator(FIXES, { hasText: title }).first());
    return 1 + (await this.walk(FIXES, ".title", title, (text) => text.startsWith(title)));
  }

  private async walk(rows: string, part: string, wanted: string, isIt: (text: string) => boolean): Promise<number> {
    const { page } = this;
    let keys = 1;
    for (; !isIt(await page.locator(`${rows}.focused ${part}`).innerText()); keys++) {
      if (keys > 40) {
        throw new Error(`${wanted} is not among ${(await page.locator(rows).allInnerTexts()).join()}`);
      }
      await page.keyboard.press("ArrowDown");
    }
    await page.keyboard.press("Enter");
    await page.waitForTimeout(300);
    return keys;
  }

  language(name: string): Promise<void> {
    return this.page.locator('[id="status.editor.mode"]', { hasText: name }).waitFor();
  }

  serverIsUp(): Promise<void> {
    return this.page.locator('[id="status.problems"][aria-label*="Errors"]').waitFor();
  }

  async save(): Promise<void> {
    await this.page.keyboard.press("Control+S");
    await this.page.locator(".tab.active:not(.dirty)").waitFor();
  }

  problem(text: string): Locator {
    return this.page.locator(`.markers-panel .monaco-list-row[aria-label*=${JSON.stringify(text)}]`);
  }

  /** Saves everything until the file on disk holds the text. */
  async saved(name: string, text: string): Promise<void> {
    const file = path.join(FOLDER, name);
    for (let tries = 0; tries < 20; tries++) {
      await this.pick(">File: Save All Files", "Save All");
      await this.page.waitForTimeout(200);
      if (fs.existsSync(file) && fs.readFileSync(file, "utf8").includes(text)) {
        return;
      }
    }
    throw new Error(`${name} never held ${text}: ${fs.readFileSync(file, "utf8")}`);
  }

  async screenshot(name: string): Promise<void> {
    await this.page.waitForTimeout(400);
    await this.page.screenshot({ path: path.join(required("SCREENSHOTS"), `${name}.png`) });
  }
}

async function address(server: ChildProcess): Promise<string> {
  for (;;) {
    const [chunk] = await Promise.race([once(server.stdout ?? server, "data"), once(server, "exit")]);
    const found = /listening on (http:\S+)/.exec(String(chunk))?.[1];
    if (found || server.exitCode !== null) {
      return found ?? Promise.reject(new Error("code-server stopped"));
    }
  }
}

export async function withEditor(
  options: { trusted: boolean; webGpu?: boolean },
  scenario: (editor: Editor) => Promise<void>,
): Promise<void> {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "matls-vscode-"));
  const env = { ...process.env, HOME: home, XDG_CONFIG_HOME: home, XDG_DATA_HOME: home, EXTENSIONS_GALLERY: "{}", VSCODE_CLI: "1" };
  const command = [required("CODE_SERVER"), `--user-data-dir=${home}/data`, `--extensions-dir=${home}/extensions`];
  fs.mkdirSync(`${home}/data/User`, { recursive: true });
  const settings = {
    "extensions.autoCheckUpdates": false,
    "extensions.autoUpdate": false,
    "json.schemaDownload.enable": false,
    "remote.autoForwardPorts": false,
    "git.enabled": false,
    "files.autoSave": "off",
    "editor.minimap.enabled": false,
    "editor.fontSize": 15,
    "workbench.startupEditor": "none",
    "workbench.colorTheme": "Default Dark Modern",
    "security.workspace.trust.startupPrompt": "never",
  };
  fs.writeFileSync(`${home}/data/User/settings.json`, JSON.stringify(settings));
  const install = (vsix: string): void => void execFileSync("node", [...command, "--install-extension", vsix], { env });
  if (process.env.VSIX) {
    install(process.env.VSIX);
  }
  const flags = ["--bind-addr=127.0.0.1:0", "--auth=none", "--disable-telemetry", "--disable-update-check", "--disable-proxy"];
  const trust = options.trusted ? ["--disable-workspace-trust"] : [];
  const server = spawn("node", [...command, ...flags, ...trust], { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  try {
    const url = await address(server);
    await inBrowser(`${url}?folder=${encodeURIComponent(FOLDER)}`, options.webGpu ? SOFTWARE_WEBGPU : ["--disable-gpu"], install, scenario);
  } finally {
    process.kill(-(server.pid ?? NaN));
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  }
}

async function inBrowser(
  url: string,
  graphics: string[],
  install: Editor["install"],
  scenario: (editor: Editor) => Promise<void>,
): Promise<void> {
  const offline = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
  const browser = await chromium.launch({
    executablePath: required("CHROMIUM"),
    args: [...graphics, ...offline, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  const editor = new Editor(await browser.newPage({ viewport: { width: 1150, height: 680 } }), install);
  try {
    editor.page.setDefaultTimeout(45_000);
    await editor.page.goto(url);
    await editor.page.locator(".explorer-folders-view .monaco-list-row").first().waitFor();
    await scenario(editor);
  } catch (error) {
    await editor.screenshot("failed");
    throw error;
  } finally {
    await browser.close();
  }
}
