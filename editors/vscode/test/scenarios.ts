// What tests/editors/test_vscode.py plays, on the project of its conftest.py.
import * as fs from "node:fs";
import { Editor, FOLDER, required, withEditor } from "./driver";

const cases = <T>(): T => JSON.parse(required("CASES")) as T;

async function diagnosticsAndFixes(editor: Editor): Promise<void> {
  const { page } = editor;
  // These files are not open yet. After the emoji, the column is right only in UTF-16 units.
  await editor.problem("moss").waitFor();
  await editor.problem("vec3f").first().waitFor();
  await editor.open("leaf.vmat", 3, 26);
  await editor.problem("transparent").and(editor.problem("line 3 and character 22")).waitFor();
  await page.locator(".squiggly-error").first().waitFor({ state: "attached" });
  await editor.quickFix('Change to "blend"');
  await editor.screenshot("vscode-quick-fix");
  await page.keyboard.press("Enter");
  await editor.problem("transparent").waitFor({ state: "detached" });
  await editor.open("leaf.vmat", 3, 4);
  await editor.quickFix("Remove");
  await page.keyboard.press("Enter");
  await editor.saved("assets/materials/leaf.vmat", ',\n  "alpha": "blend"\n');

  await editor.open("glow.wgsl", 2, 23);
  await editor.problem("vec3f").and(editor.problem("line 2 and character 19")).waitFor();
  await page.keyboard.press("Delete");
  await page.keyboard.insertText("<f32>");
  await editor.problem("vec3f").waitFor({ state: "detached" });

  fs.copyFileSync(`${FOLDER}/assets/textures/plaster.vtex`, `${FOLDER}/assets/textures/moss.vtex`);
  await editor.problem("moss").waitFor({ state: "detached" });
}

async function completionAndHover(editor: Editor): Promise<void> {
  const { page } = editor;
  await editor.open("fence.vmat", 3, 15);
  // The change of language would close a list that had opened before it.
  await editor.language("Veduta Material");
  await editor.suggestion("pla", "planks");
  await page.locator(".suggest-widget .monaco-list-row.focused .can-expand-details").waitFor({ state: "attached" });
  await page.keyboard.press("Control+Space");
  await page.locator(".suggest-details img").waitFor();
  await editor.screenshot("vscode-completion");
  await page.keyboard.press("Enter");
  await editor.saved("assets/materials/fence.vmat", '"texture": "planks"\n');

  await editor.open("material.json", 4, 27);
  await editor.suggestion(', "rus', "rusted");
  await page.keyboard.press("Enter");
  await editor.saved("assets/_universe/_shared/materials/mat_metal_hull/material.json", '"worn", "rusted"],');

  await editor.open("crate.vmat", 4, 17);
  await page.locator(".colorpicker-color-decoration").waitFor();
  const preview = page.locator(".monaco-hover:not(.hidden)", { hasText: "64 x 64 px" }).locator("img");
  await editor.popUp(() => editor.pick(">Show or Focus Hover"), preview);
  await editor.screenshot("vscode-hover");
  await page.keyboard.press("Escape");
}

async function renameCratesTexture(editor: Editor, name: string): Promise<void> {
  const { page } = editor;
  await editor.open("crate.vmat", 4, 17);
  const newName = page.locator(".rename-box input:focus");
  await editor.popUp(() => page.keyboard.press("F2"), newName);
  await newName.fill(name);
  await page.keyboard.press("Enter");
}

async function renames(editor: Editor): Promise<void> {
  const { page } = editor;
  await renameCratesTexture(editor, "boards");
  await editor.saved("assets/materials/fence.vmat", '"boards"');

  await editor.open("crate.vmat", 4, 17);
  await editor.popUp(() => page.keyboard.press("F12"), page.locator(".tab.active", { hasText: "boards.vtex" }));
  await editor.pick(">File: Reveal Active File in Explorer View", "Reveal Active File in Explorer");
  await page.locator(".explorer-folders-view .monaco-list:focus .monaco-list-row.focused", { hasText: "boards" }).waitFor();
  await page.keyboard.press("F2");
  await page.locator(".explorer-folders-view input").fill("timber.vtex");
  await page.keyboard.press("Enter");
  await page.locator(".monaco-dialog-box .monaco-button", { hasText: "OK" }).click();
  await editor.saved("assets/materials/crate.vmat", '"timber"');
  await page.locator(".markers-panel", { hasText: "No problems have been detected" }).waitFor();
}

async function showProblems(editor: Editor): Promise<void> {
  await editor.pick(">Problems: Focus on Problems View", "Focus on Problems View");
}

const scenarios: Record<string, (editor: Editor) => Promise<void>> = {
  async "working-day"(editor) {
    await showProblems(editor);
    await diagnosticsAndFixes(editor);
    await completionAndHover(editor);
    await renames(editor);
    await editor.pick(">matls: Restart Server");
    await editor.open("wall.vmat", 3, 15);
    await editor.page.keyboard.type("x");
    await editor.problem("xmoss").waitFor();
  },
  async completions(editor) {
    await editor.serverIsUp();
    for (const { file, at, steps } of cases<{ file: string; at: [number, number]; steps: (string | [string])[] }[]>()) {
      await editor.open(file, ...at);
      for (const step of steps) {
        await (typeof step === "string" ? editor.page.keyboard.type(step, { delay: 60 }) : editor.accept(step[0]));
      }
      await editor.save();
    }
  },
  async "whole-files"(editor) {
    await editor.serverIsUp();
    for (const [file, text] of Object.entries(cases<Record<string, string>>())) {
      await editor.open(file, 1, 1);
      for (const line of text.split("\n").slice(0, -1)) {
        await editor.page.keyboard.type(line.trim(), { delay: 10 });
        // Long enough for a list to open, which Enter would then accept.
        await editor.page.waitForTimeout(300);
        await editor.page.keyboard.press("Enter");
      }
      await editor.save();
    }
  },
  async vanishing(editor) {
    const textures = `${FOLDER}/assets/textures`;
    await showProblems(editor);
    await editor.open("planks.vtex", 1, 1);
    await editor.problem("moss").waitFor();
    const text = fs.readFileSync(`${textures}/planks.vtex`);
    fs.rmSync(`${textures}/planks.vtex`);
    await editor.problem('"planks"').waitFor();
    fs.mkdirSync(`${textures}/wood`);
    fs.writeFileSync(`${textures}/wood/planks.vtex`, text);
    await editor.problem('"planks"').waitFor({ state: "detached" });
    await renameCratesTexture(editor, "boards");
    await editor.saved("assets/materials/crate.vmat", '"boards"');
  },
  async looking(editor) {
    const { page } = editor;
    if (process.env.VSIX) {
      await editor.serverIsUp();
    }
    const seen: Record<string, object> = {};
    for (const file of cases<string[]>()) {
      await editor.open(file, 1, 1);
      await page.waitForTimeout(2500);
      seen[file] = {
        language: await page.locator('[id="status.editor.mode"]').innerText(),
        swatches: await page.locator(".colorpicker-color-decoration").count(),
        squiggles: await page.locator('[class*="squiggly"]').count(),
        tokens: await page.locator('.view-line [class^="mtk"]').evaluateAll((all) => all.map((each) => String(each.className).split(" ")[0])),
      };
    }
    fs.writeFileSync(required("SEEN"), JSON.stringify(seen));
  },
  async "first-material"(editor) {
    await showProblems(editor);
    await editor.page.waitForTimeout(5000);
    fs.renameSync(cases<string>(), `${FOLDER}/game`);
    await editor.problem("transparent").waitFor();
  },
  async untrusted(editor) {
    await editor.page.locator(".statusbar", { hasText: "Restricted Mode" }).waitFor();
    await showProblems(editor);
    await editor.problem("transparent").waitFor();
  },
  async missing(editor) {
    await editor.page.locator(".notification-list-item", { hasText: "matls program was not found" }).waitFor();
  },
};

const name = process.argv[2] ?? "";
const scenario = scenarios[name] ?? (() => Promise.reject(new Error(`no scenario ${name}`)));
withEditor({ trusted: name !== "untrusted" }, scenario).catch((error: unknown) => {
  console.error(error);
  process.exit(1);
});
