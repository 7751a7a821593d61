// What tests/editors/test_tasks.py plays, on a copy of the examples.
import assert from "node:assert/strict";
import { Editor, required, withEditor } from "./driver";

type Step = string | { vscode: string } | { label: string; typed: string | null } | { title: string } | { name: string };
interface Task {
  file: string;
  at: [number, number];
  steps: Step[];
}

/** Returns the number of keys pressed. */
async function take(editor: Editor, step: Step): Promise<number> {
  const { keyboard } = editor.page;
  if (typeof step === "string") {
    await keyboard.type(step, { delay: 60 });
    return step.length;
  } else if ("vscode" in step) {
    const keys = step.vscode.split(" ");
    for (const key of keys) {
      await keyboard.press(key, { delay: 60 });
    }
    return keys.length;
  } else if ("title" in step) {
    return editor.cure(step.title);
  } else if ("name" in step) {
    await editor.language(step.name);
    // The editor fetches a language's rules for Enter when it is first used.
    await editor.page.waitForTimeout(700);
    return 0;
  } else if (step.typed === "") {
    await editor.askForSuggestions();
    return 1 + (await editor.choose(step.label));
  }
  await editor.suggestion(step.typed ?? "", "");
  return (step.typed?.length ?? 0) + (await editor.choose(step.label));
}

async function tasks(editor: Editor): Promise<void> {
  for (const [name, task] of Object.entries(JSON.parse(required("CASES")) as Record<string, Task>)) {
    await editor.open(task.file, ...task.at);
    let keys = 0;
    for (const step of task.steps) {
      keys += await take(editor, step);
    }
    console.log(name, keys, "keys");
    // A cure saves the files that it alone has edited.
    if (!task.steps.some((step) => typeof step === "object" && "title" in step)) {
      await editor.save();
    }
  }
}

async function nothingIsDoubled(editor: Editor): Promise<void> {
  const { page } = editor;
  const offered = async (): Promise<string[]> => {
    await editor.askForSuggestions();
    const labels = await page.locator(".suggest-widget.visible .label-name").allInnerTexts();
    await page.keyboard.press("Escape");
    return labels.map((each) => each.replaceAll('"', "")).sort();
  };
  await editor.open("gallery.luscene.json", 30, 37);
  assert.deepEqual(await offered(), ["Brass", "Glazed tile", "Lamp", "Plaster"]);
  await editor.open("a.look.json", 2, 12);
  assert.deepEqual(await offered(), ["add", "multiply", "over"]);

  await editor.pick(">Problems: Focus on Problems View", "Focus on Problems View");
  await page.locator(".viewpane-filter input:visible").fill("comma.luscene");
  await editor.problem("a comma is missing").waitFor();
  await editor.open("comma.luscene.json", 1, 1);
  await editor.problem("Expected comma").waitFor();
  await editor.problem("a comma is missing").waitFor({ state: "detached" });
  // The service forgets a file that is closed.
  await page.locator(".tab.active").click({ button: "middle" });
  await editor.problem("a comma is missing").waitFor();
}

async function aCodeOpensItsRule(editor: Editor): Promise<void> {
  const { page } = editor;
  await editor.problem("a comma is missing").locator("a", { hasText: "missing-comma" }).click();
  const rule = page.frameLocator("iframe.webview").frameLocator("#active-frame");
  await rule.locator("pre", { hasText: "==>" }).first().waitFor();
  assert.deepEqual(await rule.locator("h1, h2").allInnerTexts(), ["missing-comma"]);
  await editor.screenshot("rule");
  await editor.pick(">View: Close All Editors", "Close All Editors");
}

async function wgslGivesWay(editor: Editor): Promise<void> {
  const { page } = editor;
  await editor.open("dissolve.wgsl", 1, 1);
  await editor.language("NacatamalOn WGSL");
  await page.locator('.view-line [class^="mtk"]:not(.mtk1)', { hasText: /^\s*fn$/ }).first().waitFor();
  editor.install(required("WGSL_EXTENSION"));
  await editor.language("Their WGSL");
}

withEditor({ trusted: true }, async (editor) => {
  await editor.serverIsUp();
  for (const part of [tasks, nothingIsDoubled, aCodeOpensItsRule, wgslGivesWay]) {
    await part(editor);
  }
}).catch((error: unknown) => {
  console.error(error);
  process.exit(1);
});
