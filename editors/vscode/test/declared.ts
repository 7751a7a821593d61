// What tests/editors/test_declared.py plays, on a copy of examples/forge.
import * as fs from "node:fs";
import { Editor, FOLDER, withEditor } from "./driver";

async function scenario(editor: Editor): Promise<void> {
  const { page } = editor;
  await editor.pick(">Problems: Focus on Problems View", "Focus on Problems View");
  // No file is open yet: the declaration alone has started the server.
  await editor.problem("plastr.png").waitFor();

  await editor.open("materials/draft.forge", 1, 14);
  await editor.language("Material JSON");
  await editor.quickFix('Change to "lit"');
  await page.keyboard.press("Enter");
  await editor.saved("materials/draft.forge", '"lit"');
  await editor.open("materials/draft.forge", 2, 13);
  await editor.accept("base.forge");
  await editor.saved("materials/draft.forge", '"parent": "base.forge"');

  await editor.open("walls/brick.forge", 5, 32);
  await page.locator(".colorpicker-color-decoration").nth(1).waitFor();
  await editor.popUp(() => editor.pick(">Show or Focus Hover"), page.locator(".monaco-hover img"));
  await page.keyboard.press("Escape");
  await editor.open("walls/brick.forge", 3, 20);
  await editor.popUp(() => page.keyboard.press("F2"), page.locator(".rename-box input:focus"));
  await page.locator(".rename-box input").fill("../common/plain");
  await page.keyboard.press("Enter");
  await editor.saved("materials/draft.forge", '"common/plain.forge"');

  // It stays JSON, and its missing comma is told once.
  await editor.open("materials/moss.json", 1, 1);
  await editor.problem("Expected comma").waitFor();
  await editor.problem("a comma is missing").waitFor({ state: "detached" });
  await editor.problem("plastr.png").waitFor();

  await editor.open("materials/late.surface", 1, 1);
  await editor.language("Plain Text");
  const [path, listing] = [`${FOLDER}/matlint.toml`, '"*.surface", '];
  const before = fs.readFileSync(path, "utf8");
  fs.writeFileSync(path, before.replace("files = [", `$&${listing}`));
  await editor.language("Material JSON");
  await editor.problem("glossy").waitFor();
  const schema = `${FOLDER}/tools/material.schema.json`;
  fs.writeFileSync(schema, fs.readFileSync(schema, "utf8").replace('"additive"', '"glossy"'));
  await editor.problem("glossy").waitFor({ state: "detached" });
  fs.writeFileSync(path, before);
  await editor.language("Plain Text");
}

withEditor({ trusted: true }, scenario).catch((error: unknown) => {
  console.error(error);
  process.exit(1);
});
