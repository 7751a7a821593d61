// What `matls/preview` answers, and what the extension and its webview tell each other.

export interface Range {
  start: { line: number; character: number };
  end: { line: number; character: number };
}

/** `ranges` has the place of each value, and is empty for a control that the file does not declare. */
export interface Control {
  name: string;
  offset: number;
  values: number[];
  ranges: Range[];
  isColour: boolean;
}

export type Resource =
  "values" | "overrun" | "picture" | "map" | "white" | "depth" | "clamping" | "repeating" | "comparing";

/** See matls/core/programs.py. */
export interface Program {
  code: string;
  stage: "sprite" | "frame" | "ball";
  resources: Resource[];
  size: number;
  offsets: { time: number; resolution: number };
  controls: Control[];
  mostTurns: number;
}

export type Rect = [x: number, y: number, width: number, height: number];

export interface Clip {
  name: string;
  frames: number[];
  fps: number;
  loops: boolean;
}

/** A material has only the `picture`. */
export interface Picture {
  picture: string;
  size?: [number, number];
  tiles?: boolean;
  hasLayers?: boolean;
  frames?: Rect[];
  clips?: Clip[];
}

export type Drawing = { name: string; approximate: boolean } & (Picture | { program: Program });
export type Reply = Drawing | { reason: string };

/** With a `reason`, the `drawing` is the file's last good one. */
export interface Shown {
  uri: string;
  file: string;
  layerAlone: boolean;
  drawing?: Drawing;
  reason?: string;
}

export interface Write {
  uri: string;
  name: string;
  values: number[];
}

export type Wish = { type: "ready" } | { type: "layerAlone"; isOn: boolean } | ({ type: "write" } & Write);
