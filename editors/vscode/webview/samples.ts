// The pictures that a shader is tried on.
import { Program } from "../src/preview/protocol";
import { context2d, element } from "./dom";

export const SIDE = 512;
type Context = CanvasRenderingContext2D;

function painted(paint: (context: Context) => void): ImageData {
  const context = context2d(element("canvas", { width: SIDE, height: SIDE }));
  context.scale(SIDE / 100, SIDE / 100);
  paint(context);
  return context.getImageData(0, 0, SIDE, SIDE);
}

function fill(context: Context, style: string | CanvasGradient, path: string): void {
  context.fillStyle = style;
  context.fill(new Path2D(path));
}

function landscape(context: Context): void {
  const sky = context.createLinearGradient(0, 0, 0, 66);
  ["#1f3f8f", "#5d8fd6", "#f3b6a0", "#ffd98a"].forEach((colour, index) => sky.addColorStop(index / 3, colour));
  fill(context, sky, "M0 0H100V100H0Z");
  fill(context, "#fff6d6", "M56 40a11 11 0 1 0 22 0a11 11 0 1 0 -22 0");
  fill(context, "#6c62a6", "M0 60L14 46L21 51L35 31L52 54L60 49L72 60L86 47L100 58V100H0Z");
  fill(context, "#f4f1ff", "M35 31L42 40.5L38 39L35 43L32 39L28 41Z");
  fill(context, "#2f7f78", "M0 68Q25 56 52 68T100 64V100H0Z");
  fill(context, "#58a85a", "M0 84Q30 68 60 78T100 76V100H0Z");
  fill(context, "#17493f", "M23 60L29 73H26L31 82H24V86H22V82H15L20 73H17Z");
  fill(context, "#fbeed2", "M60 76H74V85H60Z");
  fill(context, "#d8452f", "M58 76L67 68L76 76ZM65.5 79H68.5V85H65.5Z");
}

/** Clear around its edge, for outlines and glows to show in. */
function sprite(context: Context): void {
  context.roundRect(8, 8, 84, 84, 18);
  context.clip();
  landscape(context);
}

function checks(context: Context): void {
  for (let cell = 0; cell < 128; cell++) {
    const [column, row] = [cell % 16, Math.floor(cell / 16)];
    context.fillStyle = (column + row) % 2 ? "#b4bcc8" : "#f2f2f2";
    context.fillRect(column * 6.25, row * 12.5, 6.25, 12.5);
  }
}

export function samplePicture(stage: Program["stage"]): ImageData {
  return painted({ sprite, frame: landscape, ball: checks }[stage]);
}

/** Grey clouds that tile. */
export function noise(): ImageData {
  const image = new ImageData(256, 256);
  const ease = (t: number): number => t * t * (3 - 2 * t);
  const octave = (x: number, y: number, cells: number): number => {
    const at = (i: number, j: number): number =>
      Math.abs(Math.sin((i % cells) * 127.1 + (j % cells) * 311.7 + cells) * 43758.5453) % 1;
    const [i, j] = [Math.floor(x * cells), Math.floor(y * cells)];
    const [s, t] = [ease(x * cells - i), ease(y * cells - j)];
    return (at(i, j) * (1 - s) + at(i + 1, j) * s) * (1 - t) + (at(i, j + 1) * (1 - s) + at(i + 1, j + 1) * s) * t;
  };
  for (let pixel = 0; pixel < 256 * 256; pixel++) {
    const [x, y] = [(pixel % 256) / 256, Math.floor(pixel / 256) / 256];
    const level = 0.6 * octave(x, y, 5) + 0.28 * octave(x, y, 12) + 0.12 * octave(x, y, 32);
    image.data.fill(255 * level, 4 * pixel, 4 * pixel + 3)[4 * pixel + 3] = 255;
  }
  return image;
}

export function white(): ImageData {
  return new ImageData(new Uint8ClampedArray(4).fill(255), 1, 1);
}
