// Shows what the server drew: whole, tiled, or as one of its clips.
import { Picture, Rect } from "../src/preview/protocol";
import { Clock } from "./clock";
import { Checkbox, element } from "./dom";
import { Stage } from "./stage";

const LARGEST_TILE = 768;

export class PictureView {
  private readonly tiled = new Checkbox("Tile 3 × 3", true, () => this.draw());
  private readonly chooser = element("select", { ariaLabel: "Clip", onchange: () => this.rewind() });
  private readonly clock = new Clock(() => this.draw());
  readonly tools = element("span", { className: "group" }, this.tiled.root, this.chooser, this.clock.button);
  private wanted: Picture | undefined;
  private shown: (Picture & { image: HTMLImageElement }) | undefined;
  private clipNames = "";
  private animation = 0;

  constructor(private readonly stage: Stage) {
    this.hide();
  }

  async show(picture: Picture): Promise<void> {
    this.wanted = picture;
    const image = element("img", { src: picture.picture });
    await image.decode();
    if (this.wanted !== picture) {
      return;
    }
    this.shown = { ...picture, image };
    const names = (picture.clips ?? []).map((each) => each.name);
    this.tools.hidden = !picture.tiles && !names.length;
    this.tiled.root.hidden = !picture.tiles;
    this.chooser.hidden = !names.length;
    if (JSON.stringify(names) === this.clipNames) {
      return this.draw();
    }
    this.clipNames = JSON.stringify(names);
    this.chooser.replaceChildren(...[...names, "Whole sheet"].map((name) => element("option", {}, name)));
    this.rewind();
  }

  hide(): void {
    [this.wanted, this.shown, this.clipNames, this.tools.hidden] = [undefined, undefined, "", true];
  }

  private rewind(): void {
    this.clock.set(0, true);
    this.draw();
  }

  private draw(): void {
    cancelAnimationFrame(this.animation);
    if (!this.shown) {
      return;
    }
    const { image, size, frames, clips, tiles } = this.shown;
    const clip = clips?.[this.chooser.selectedIndex];
    const facts = size ? [`${size[0]} × ${size[1]} px`] : [];
    let part: Rect = [0, 0, image.width, image.height];
    this.clock.button.hidden = !clip;
    if (clip && size) {
      const step = Math.floor(this.clock.seconds * clip.fps);
      const hasEnded = !clip.loops && step >= clip.frames.length;
      const frame = clip.frames.at(hasEnded ? -1 : step % clip.frames.length) ?? 0;
      // A large sheet arrives shrunk.
      part = (frames?.[frame]?.map((each) => (each * image.width) / size[0]) as Rect | undefined) ?? part;
      facts.push(`frame ${frame}`);
      if (hasEnded) {
        this.clock.set(0, false);
      } else if (this.clock.isRunning) {
        this.animation = requestAnimationFrame(() => this.draw());
      }
    }
    this.stage.facts.textContent = facts.join(" · ");
    this.paint(image, part, tiles && this.tiled.input.checked ? 3 : 1);
  }

  private paint(image: HTMLImageElement, part: Rect, repeats: number): void {
    const scale = repeats > 1 ? Math.min(1, LARGEST_TILE / Math.max(part[2], part[3])) : 1;
    const [width, height] = [Math.ceil(part[2] * scale), Math.ceil(part[3] * scale)];
    const context = this.stage.begin(width * repeats, height * repeats);
    for (let tile = 0; tile < repeats * repeats; tile++) {
      context.drawImage(image, ...part, (tile % repeats) * width, Math.floor(tile / repeats) * height, width, height);
    }
  }
}
