// What tests/editors/test_vscode_scenes.py plays, on the example NacatamalOn game.
import { Editor, required, withEditor } from "./driver";

const SCENE = "scenes/meadow.scene";
/** The line and column of each place that the day visits. */
const places = JSON.parse(required("CASES")) as Record<string, [number, number]>;

function goTo(editor: Editor, file: string, place: string): Promise<void> {
  return editor.open(file, ...(places[place] ?? [1, 1]));
}

async function retype(editor: Editor, count: number, text: string): Promise<void> {
  for (let left = count; left > 0; left--) {
    await editor.page.keyboard.press("Delete");
  }
  await editor.page.keyboard.type(text, { delay: 60 });
}

async function rename(editor: Editor, name: string): Promise<void> {
  const { page } = editor;
  await editor.popUp(() => page.keyboard.press("F2"), page.locator(".rename-box input:focus"));
  await page.keyboard.press("Control+A");
  await page.keyboard.type(name);
  await page.keyboard.press("Enter");
}

async function dressing(editor: Editor): Promise<void> {
  const { page } = editor;
  await goTo(editor, SCENE, "knobs");
  await editor.language("NacatamalOn Scene");
  await page.locator(".colorpicker-color-decoration").first().waitFor();
  await editor.suggestion(', "tip', "tipColor");
  await editor.screenshot("scene-completion");
  await page.keyboard.press("Enter");
  await page.keyboard.type("1, 0.9, 0", { delay: 60 });
  await editor.saved(SCENE, '"tipColor": [1, 0.9, 0]');

  await goTo(editor, SCENE, "wind");
  const hover = page.locator(".monaco-hover:not(.hidden)", { hasText: "A knob of grass.wgsl" });
  await editor.popUp(() => editor.pick(">Show or Focus Hover"), hover);
  await page.keyboard.press("Escape");

  await goTo(editor, "project.json", "chain");
  await retype(editor, "crt".length, "");
  await editor.suggestion("oldF", "oldFilm");
  await page.keyboard.press("Enter");
  await editor.saved("project.json", '"oldFilm"');
}

async function day(editor: Editor): Promise<void> {
  const { page } = editor;
  await editor.pick(">Problems: Focus on Problems View", "Focus on Problems View");
  await editor.problem("treshold").waitFor();
  await goTo(editor, "project.json", "typo");
  await editor.quickFix('Change to "threshold"');
  await page.keyboard.press("Enter");
  await editor.saved("project.json", '"threshold"');
  await dressing(editor);

  // A knob's new type marks the material that sets it, before anything is saved.
  await goTo(editor, "grass.wgsl", "type");
  await retype(editor, "2<f32> = ".length, "3<f32> = 0, ");
  await editor.problem("has 2 numbers").waitFor();
  await goTo(editor, SCENE, "windValue");
  await editor.quickFix("Give it 3 numbers");
  await page.keyboard.press("Enter");
  await editor.problem("has 2 numbers").waitFor({ state: "detached" });

  await goTo(editor, "dusk.wgsl", "glsl");
  await page.keyboard.type(" * 2", { delay: 60 });
  await editor.problem("cannot combine float with int").waitFor();
  await editor.screenshot("scene-glsl");
  await page.keyboard.type(".0", { delay: 60 });
  await editor.problem("cannot combine").waitFor({ state: "detached" });

  await goTo(editor, SCENE, "ember");
  await rename(editor, "spark");
  await editor.saved("dissolve.wgsl", "mu.spark");
  await goTo(editor, SCENE, "key");
  await rename(editor, "burn");
  await editor.saved(SCENE, '"key": "burn"');

  await goTo(editor, SCENE, "ember");
  await editor.popUp(() => page.keyboard.press("F12"), page.locator(".tab.active", { hasText: "dissolve.wgsl" }));
  await editor.pick(">File: Reveal Active File in Explorer View", "Reveal Active File in Explorer");
  await page.locator(".explorer-folders-view .monaco-list:focus .monaco-list-row.focused", { hasText: "dissolve" }).waitFor();
  await page.keyboard.press("F2");
  await page.locator(".explorer-folders-view input:focus").waitFor();
  await page.keyboard.type("burning");
  await page.keyboard.press("Enter");
  await page.locator(".monaco-dialog-box .monaco-button", { hasText: "OK" }).click();
  await editor.saved(SCENE, '"burning.wgsl"');
  await page.locator(".markers-panel", { hasText: "No problems have been detected" }).waitFor();
}

withEditor({ trusted: true }, day).catch((error: unknown) => {
  console.error(error);
  process.exit(1);
});
