import * as assert from "node:assert/strict";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { after, test } from "node:test";
import { Surroundings, locate } from "../src/locate";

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
