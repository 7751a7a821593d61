// Finds the matls program. Free of the editor's API, so that it can be tested alone.
import * as fs from "node:fs";
import * as path from "node:path";

export interface Surroundings {
  setting: string;
  folders: string[];
  trusted: boolean;
  home: string;
  extension: string;
  env: Record<string, string | undefined>;
}

const windows = process.platform === "win32";

export interface Found {
  command: string;
  /** Continues "…, because". */
  reason: string;
}

/** A setting that names nothing is not passed over for some other matls. */
export function locate(here: Surroundings): Found | undefined {
  const places: [string, string[]][] = here.setting ? [["matls.path names it", fromSetting(here)]] : usualPlaces(here);
  return places
    .flatMap(([reason, commands]) => commands.map((command) => ({ command, reason })))
    .filter(({ command }) => path.isAbsolute(command) && isProgram(command))
    .find(({ command }) => here.trusted || command === bundled(here) || !here.folders.some((each) => holds(each, command)));
}

function bundled(here: Surroundings): string {
  return path.join(here.extension, "server", executable("matls"));
}

function fromSetting(here: Surroundings): string[] {
  const setting = here.setting.replace(/^~(?=[\\/])/, () => here.home);
  if (path.isAbsolute(setting)) {
    return [setting, executable(setting)];
  }
  if (!/[\\/]/.test(setting)) {
    return onPath(here).map((folder) => path.join(folder, executable(setting)));
  }
  const paths = here.folders.map((folder) => path.resolve(folder, setting.replace("${workspaceFolder}", ".")));
  return paths.flatMap((each) => [each, executable(each)]);
}

function usualPlaces(here: Surroundings): [string, string[]][] {
  const environments = here.folders.flatMap((folder) =>
    [".venv", "venv"].map((name) => path.join(folder, name, windows ? "Scripts" : "bin")),
  );
  // An editor started from the desktop does not see what a shell's profile adds to PATH.
  const { UV_TOOL_BIN_DIR, PIPX_BIN_DIR, XDG_BIN_HOME } = here.env;
  const installers = [UV_TOOL_BIN_DIR, PIPX_BIN_DIR, XDG_BIN_HOME, path.join(here.home, ".local", "bin")];
  const inside = (folders: (string | undefined)[]): string[] =>
    folders.flatMap((folder) => (folder ? [path.join(folder, executable("matls"))] : []));
  return [
    ["the workspace has its own environment", inside(here.trusted ? environments : [])],
    ["it comes with the extension, and neither matls.path nor a trusted workspace names another", [bundled(here)]],
    ["it is on PATH, and this build of the extension has no server of its own", inside(onPath(here))],
    ["uv or pipx installed it, and this build of the extension has no server of its own", inside(installers)],
  ];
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
