import * as assert from "node:assert/strict";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { after, test } from "node:test";
import { Surroundings, locate as find } from "../src/locate";

const locate = (here: Surroundings): string | undefined => find(here)?.command;

const top = fs.mkdtempSync(path.join(os.tmpdir(), "matls-"));
after(() => fs.rmSync(top, { recursive: true }));

function program(folder: string): string {
  const file = path.join(top, folder, "matls");
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, "", { mode: 0o755 });
  return file;
}

const inEnvironment = program("game/.venv/bin");
const onPath = program("bin");
const installed = program("home/.local/bin");
const usual: Surroundings = {
  setting: "",
  folders: [path.join(top, "game")],
  trusted: true,
  home: path.join(top, "home"),
  extension: path.join(top, "plain"),
  env: { PATH: path.dirname(onPath) },
};

void test("the workspace's environment comes first, then PATH, then the installers' folder", () => {
  assert.equal(locate(usual), inEnvironment);
  assert.equal(locate({ ...usual, folders: [] }), onPath);
  assert.equal(locate({ ...usual, folders: [], env: {} }), installed);
});

void test("the setting wins, and is never passed over", () => {
  assert.equal(locate({ ...usual, setting: "~/.local/bin/matls" }), installed);
  assert.equal(locate({ ...usual, setting: "${workspaceFolder}/.venv/bin/matls" }), inEnvironment);
  assert.equal(locate({ ...usual, setting: "matls" }), onPath);
  assert.equal(locate({ ...usual, setting: "/no/such/matls" }), undefined);
});

void test("nothing in an untrusted workspace is started", () => {
  const untrusted = { ...usual, trusted: false };
  assert.equal(locate(untrusted), onPath);
  assert.equal(locate({ ...untrusted, setting: ".venv/bin/matls" }), undefined);
  assert.equal(locate({ ...untrusted, env: { PATH: `.${path.delimiter}${path.dirname(inEnvironment)}` } }), installed);
});

void test("the bundled server gives way only to the setting and a trusted environment", () => {
  const bundled = program("extension/server");
  const here = { ...usual, extension: path.join(top, "extension") };
  assert.equal(locate(here), inEnvironment);
  assert.equal(locate({ ...here, setting: "matls" }), onPath);
  assert.equal(locate({ ...here, trusted: false, folders: [top] }), bundled);
  assert.match(find({ ...here, folders: [] })?.reason ?? "", /comes with the extension/);
});
