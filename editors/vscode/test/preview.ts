// What tests/editors/test_preview.py plays in VS Code, on the project that it writes.
import * as assert from "node:assert/strict";
import * as fs from "node:fs";
import { FrameLocator, Locator } from "playwright-core";
import { Editor, FOLDER, withEditor } from "./driver";

type Colour = number[];
const [RED, GREEN, BLUE, CLEAR] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0]] as [Colour, Colour, Colour, Colour];

class Panel {
  readonly frame: FrameLocator;
  readonly canvas: Locator;
  readonly button: Locator;

  constructor(private readonly editor: Editor) {
    this.frame = editor.page.frameLocator("iframe.webview.ready").frameLocator("#active-frame");
    this.canvas = this.frame.locator("canvas");
    this.button = editor.page.locator('.editor-actions [aria-label^="Open Preview to the Side"]');
  }

  /** Opens the file, and waits for the preview to follow. */
  async turnTo(name: string, line = 1, column = 1): Promise<void> {
    await this.editor.page.locator(".editor-instance .monaco-editor").first().click({ position: { x: 90, y: 10 } });
    await this.editor.open(name, line, column);
    await this.editor.page.locator(".tab", { hasText: `Preview ${name}` }).waitFor();
  }

  /** `x` and `y` run from 0 to 1. */
  pixel(x: number, y: number): Promise<Colour> {
    return this.canvas.evaluate(
      (canvas: HTMLCanvasElement, at) =>
        Array.from(canvas.getContext("2d")?.getImageData(at.x * canvas.width, at.y * canvas.height, 1, 1).data ?? []),
      { x, y },
    );
  }

  async shows(wanted: Colour | ((seen: Colour) => boolean), x = 0.5, y = 0.5): Promise<void> {
    const isNear = (seen: Colour): boolean => seen.every((each, index) => Math.abs(each - ((wanted as Colour)[index] ?? NaN)) <= 1);
    await this.canvas.waitFor();
    for (const deadline = Date.now() + 45_000; ; await this.editor.page.waitForTimeout(30)) {
      const seen = await this.pixel(x, y);
      if (Array.isArray(wanted) ? isNear(seen) : wanted(seen)) {
        return;
      }
      assert.ok(Date.now() < deadline, `at ${x}, ${y} is ${seen.join()}, and not ${String(wanted)}`);
    }
  }

  async standsStill(): Promise<void> {
    await this.editor.page.waitForTimeout(700);
    const before = await this.pixel(0.5, 0.5);
    for (let looks = 0; looks < 8; looks++) {
      await this.editor.page.waitForTimeout(90);
      assert.deepEqual(await this.pixel(0.5, 0.5), before);
    }
  }

  says(text: string): Promise<void> {
    return this.frame.getByText(text).waitFor();
  }

  press(name: string): Promise<void> {
    return this.frame.getByRole("button", { name }).click();
  }
}

/** Overwrites as many characters as `old` has, from the cursor on. */
async function overwrite({ page }: Editor, old: string, text: string): Promise<void> {
  for (let left = old.length; left > 0; left--) {
    await page.keyboard.press("Shift+ArrowRight");
  }
  await page.keyboard.insertText(text);
}

async function opening(editor: Editor, panel: Panel): Promise<void> {
  await editor.open("tile.vtex", 1, 1);
  await panel.button.waitFor();
  await editor.open("bevy.wgsl", 1, 1);
  await panel.button.waitFor({ state: "detached" });
  await editor.open("tile.vtex", 1, 1);
  await panel.button.click();
  await editor.pick(">View: Toggle Primary Side Bar Visibility", "Toggle Primary Side Bar Visibility");
}

async function textures(editor: Editor, panel: Panel): Promise<void> {
  // The blue corner is in each of the nine tiles.
  await panel.shows(BLUE, 0.7, 0.7);
  await panel.frame.getByLabel("Tile 3 × 3").uncheck();
  await panel.shows(RED, 0.7, 0.7);
  await panel.frame.getByLabel("Tile 3 × 3").check();
  await panel.turnTo("tile.vtex", 2, 30);
  await overwrite(editor, "ff00", "00ff");
  await panel.shows(GREEN, 0.9, 0.9);
  await editor.page.keyboard.insertText("<img src=x>");
  await panel.says("Showing the last good picture.");
  await panel.says("<img src=x>");
  assert.equal(await panel.frame.locator("img").count(), 0);
  await panel.shows(GREEN, 0.9, 0.9);
  await editor.screenshot("broken");
  await editor.page.keyboard.press("Control+Z");
  await editor.pick(">File: Revert File", "Revert File");
  await panel.frame.getByRole("status").waitFor({ state: "hidden" });

  await panel.frame.getByLabel("Layer at cursor alone").check();
  await panel.turnTo("tile.vtex", 3, 9);
  await panel.shows(CLEAR, 0.9, 0.9);
  await editor.page.keyboard.press("ArrowUp");
  await panel.shows(RED, 0.05, 0.05);
  await panel.frame.getByLabel("Layer at cursor alone").uncheck();

  await panel.turnTo("blink.vtex");
  for (const colour of [RED, GREEN, RED]) {
    await panel.shows(colour);
  }
  await panel.press("Pause");
  await panel.standsStill();
  await panel.frame.getByLabel("Clip").selectOption("once");
  await panel.shows(BLUE);
  await panel.frame.getByRole("button", { name: "Play" }).waitFor();
  await editor.screenshot("clip");
}

async function materials(editor: Editor, panel: Panel): Promise<void> {
  await panel.turnTo("poster.vmat");
  await panel.shows(GREEN, 0.25);
  fs.copyFileSync(`${FOLDER}/assets/blue.png`, `${FOLDER}/assets/poster.png`);
  await panel.shows(BLUE, 0.25);
  assert.ok(await panel.frame.getByText("approximate").isHidden());
  await panel.turnTo("gallery.luscene.json");
  await panel.says("approximate");
  await editor.screenshot("approximate");
  await panel.turnTo("pulse.shader");
  await panel.says("Graphs are not drawn yet.");
  assert.ok(await panel.canvas.isHidden());
}

async function knobs(editor: Editor, panel: Panel): Promise<void> {
  await panel.turnTo("paint.wgsl");
  await panel.shows([255, 0, 51, 255]);
  const [ink, gain] = [panel.frame.getByRole("group", { name: "ink" }), panel.frame.getByRole("group", { name: "gain" })];
  await ink.getByLabel("ink colour").fill("#ff8033");
  await gain.getByRole("slider").fill("0.5");
  await panel.shows([128, 64, 26, 255]);
  await ink.getByRole("button", { name: "Write" }).click();
  await editor.page.locator(".tab.dirty").waitFor();
  await gain.getByRole("button", { name: "Reset" }).click();
  await panel.shows([255, 128, 51, 255]);
  await gain.getByRole("spinbutton").fill("0.25");
  await gain.getByRole("button", { name: "Write" }).click();
  await editor.saved("paint.wgsl", "0.25");
}

async function families(editor: Editor, panel: Panel): Promise<void> {
  await panel.turnTo("clock.wgsl");
  // It passes the sample through above, and shows the time below.
  await panel.shows(([red = 0, , blue = 0]) => blue > red + 80, 0.1, 0.02);
  await panel.shows(([red = 0]) => red > 128);
  await panel.press("Pause");
  await panel.standsStill();
  await panel.press("Rewind");
  await panel.shows([0, 0, 0, 255]);
  await panel.turnTo("clock.wgsl", 3, 52);
  await overwrite(editor, "0", "one");
  await panel.says("Line 3: ");
  await panel.shows([0, 0, 0, 255]);
  await panel.turnTo("clock.wgsl", 3, 52);
  await overwrite(editor, "one", "1");
  await panel.shows(GREEN);
  await editor.save();

  await panel.turnTo("ball.wgsl");
  await panel.shows(BLUE);
  await panel.shows(CLEAR, 0.5, 0.2);
  await panel.frame.getByRole("spinbutton").fill("1");
  await panel.shows(([, green = 0]) => green > 128, 0.5, 0.2);
}

async function mishaps(editor: Editor, panel: Panel): Promise<void> {
  await panel.turnTo("endless.wgsl");
  await panel.shows(GREEN);
  const stride = panel.frame.getByRole("spinbutton");
  await stride.fill("0");
  await panel.says("A loop did not end");
  await panel.shows(GREEN);
  await editor.screenshot("endless");
  await panel.press("Reset");
  await panel.frame.getByRole("alert").waitFor({ state: "hidden" });

  await panel.canvas.evaluate(() => {
    const { createCommandEncoder } = GPUDevice.prototype;
    GPUDevice.prototype.createCommandEncoder = function () {
      GPUDevice.prototype.createCommandEncoder = createCommandEncoder;
      this.destroy();
      return this.createCommandEncoder();
    };
  });
  await stride.fill("2");
  await panel.says("The graphics device was lost");
  await panel.press("Run again");
  await panel.shows([255, 255, 0, 255]);

  await panel.turnTo("endless_vertex.wgsl");
  await panel.says("A loop did not end");
}

/** The manual's screenshots. */
async function portraits(editor: Editor, panel: Panel): Promise<void> {
  await editor.page.setViewportSize({ width: 1200, height: 680 });
  for (const theme of ["Dark", "Light"]) {
    fs.writeFileSync(`${FOLDER}/.vscode/settings.json`, JSON.stringify({ "workbench.colorTheme": `Default ${theme} Modern`, "editor.fontSize": 13 }));
    await panel.frame.locator(`body.vscode-${theme.toLowerCase()}`).waitFor();
    for (const name of ["glazed_tiles.vtex", "dissolve.wgsl", "planet.wgsl"]) {
      await panel.turnTo(name, 16, 1);
      await panel.canvas.waitFor();
      await editor.pick(">View: Close Other Editors in Group", "Close Other Editors in Group");
      await editor.screenshot(`${name}-${theme}`);
    }
  }
}

const scenarios: Record<string, ((editor: Editor, panel: Panel) => Promise<void>)[]> = {
  everything: [opening, textures, materials, knobs, families, mishaps, portraits],
  "no-adapter": [
    async (editor, panel) => {
      await editor.open("paint.wgsl", 1, 1);
      await panel.button.waitFor();
      await editor.pick(">matls: Open Preview to the Side");
      await panel.says("no WebGPU adapter");
      await panel.turnTo("tile.vtex");
      await panel.shows(BLUE, 0.05, 0.05);
    },
  ],
};

const name = process.argv[2] ?? "";
withEditor({ trusted: true, webGpu: name !== "no-adapter" }, async (editor) => {
  for (const step of scenarios[name] ?? assert.fail(`no scenario ${name}`)) {
    await step(editor, new Panel(editor));
  }
}).catch((error: unknown) => {
  console.error(error);
  process.exit(1);
});
