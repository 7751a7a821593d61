// Finds the matls program. Free of the editor's API, so that it can be tested alone.
import * as fs from "node:fs";
import * as path from "node:path";

export interface Surroundings {
  setting: string;
  folders: string[];
  trusted: boolean;
  home: string;
  env: Record<string, string | undefined>;
}

const windows = process.platform === "win32";

/** A setting that names nothing is not passed over for some other matls. */
export function locate(here: Surroundings): string | undefined {
  const candidates = here.setting ? fromSetting(here) : usualPlaces(here);
  return candidates
    .filter((each) => path.isAbsolute(each) && isProgram(each))
    .find((each) => here.trusted || !here.folders.some((folder) => holds(folder, each)));
}

function fromSetting(here: Surroundings): string[] {
  const setting = here.setting.replace(/^~(?=[\\/])/, () => here.home);
  if (path.isAbsolute(setting)) {
    return [setting];
  }
  if (!/[\\/]/.test(setting)) {
    return onPath(here).map((folder) => path.join(folder, executable(setting)));
  }
  return here.folders.map((folder) => path.resolve(folder, setting.replace("${workspaceFolder}", ".")));
}

function usualPlaces(here: Surroundings): string[] {
  const environments = here.folders.flatMap((folder) =>
    [".venv", "venv"].map((name) => path.join(folder, name, windows ? "Scripts" : "bin")),
  );
  // An editor started from the desktop does not see what a shell's profile adds to PATH.
  const { UV_TOOL_BIN_DIR, PIPX_BIN_DIR, XDG_BIN_HOME } = here.env;
  const installers = [UV_TOOL_BIN_DIR, PIPX_BIN_DIR, XDG_BIN_HOME, path.join(here.home, ".local", "bin")];
  return [...(here.trusted ? environments : []), ...onPath(here), ...installers].flatMap((folder) =>
    folder ? [path.join(folder, executable("matls"))] : [],
  );
}

function onPath(here: Surroundings): string[] {
  return (here.env.PATH ?? "").split(path.delimiter);
}

function executable(name: string): string {
  return windows && !path.extname(name) ? `${name}.exe` : name;
}

function isProgram(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

/** By either path: a link may lead into the workspace, or out of it to any program. */
function holds(folder: string, file: string): boolean {
  const pairs = [[folder, file]];
  if (fs.existsSync(folder)) {
    pairs.push([fs.realpathSync(folder), fs.realpathSync(file)]);
  }
  return pairs.some(([outer = "", inner = ""]) => {
    const steps = path.relative(outer, inner);
    return steps.split(path.sep)[0] !== ".." && !path.isAbsolute(steps);
  });
}
