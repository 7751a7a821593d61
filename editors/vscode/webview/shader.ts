// Keeps a shader running, and stops it with a reason when it cannot.
import { Program } from "../src/preview/protocol";
import { Clock } from "./clock";
import { Checkbox, element } from "./dom";
import { KnobEvents, Knobs } from "./knobs";
import { Compiled, Renderer } from "./renderer";
import { SIDE } from "./samples";
import { Stage } from "./stage";

const SAMPLES = { sprite: "on a sample sprite", frame: "on a sample frame", ball: "on a ball" };

/** One that does not is drawn only when something changes. */
const readsTime = (program: Program): boolean => /\.\s*time\b/.test(program.code);

export class ShaderView {
  private readonly clock = new Clock(() => this.wake());
  private readonly noise = new Checkbox("Noise in maps", true, () => this.wake());
  private readonly rewind = element("button", { title: "Set the time to 0" }, "Rewind");
  readonly tools = element("span", { className: "group", hidden: true }, this.clock.button, this.rewind, this.noise.root);
  private readonly fault = element("span");
  private readonly retry = element("button", { onclick: () => this.wake() }, "Run again");
  readonly notice = element("p", { className: "notice", role: "alert", hidden: true }, this.fault, this.retry);
  readonly knobs: Knobs;
  private program: Program | undefined;
  private renderer: Renderer | undefined;
  private compiled: Compiled | undefined;
  private isAwake = false;
  private isStale = false;

  constructor(
    private readonly stage: Stage,
    write: KnobEvents["write"],
  ) {
    this.knobs = new Knobs({ changed: () => this.wake(), write });
    this.rewind.onclick = () => {
      this.clock.set(0, this.clock.isRunning);
      this.wake();
    };
  }

  /** While the text is broken, `program` is an older one, and `isCurrent` is false. */
  show(program: Program, isCurrent: boolean): void {
    if (!this.program) {
      this.clock.set(0, true);
    }
    this.program = program;
    this.tools.hidden = false;
    this.clock.button.hidden = this.rewind.hidden = !readsTime(program);
    this.noise.root.hidden = !program.resources.includes("map");
    this.knobs.update(program.controls, isCurrent);
    this.wake();
  }

  hide(): void {
    [this.program, this.tools.hidden, this.notice.hidden] = [undefined, true, true];
    this.knobs.update([], false);
  }

  private wake(): void {
    this.isStale = true;
    if (!this.isAwake) {
      this.isAwake = true;
      void this.run();
    }
  }

  private async run(): Promise<void> {
    while (this.program && this.isStale) {
      const { program } = this;
      this.isStale = false;
      try {
        await this.draw(program);
        this.isStale ||= this.clock.isRunning && readsTime(program);
      } catch (error) {
        if (this.program === program) {
          this.fault.textContent = error instanceof Error ? error.message : String(error);
          this.notice.hidden = false;
        }
      }
      await new Promise(requestAnimationFrame);
    }
    this.isAwake = false;
  }

  private async draw(program: Program): Promise<void> {
    if (!this.renderer || this.renderer.isLost) {
      [this.renderer, this.compiled] = [await Renderer.create(), undefined];
    }
    if (this.compiled?.program.code !== program.code) {
      this.compiled = await this.renderer.compile(program);
    }
    const { seconds } = this.clock;
    const values = new Float32Array(program.size / 4);
    values.set([seconds], program.offsets.time / 4);
    values.set([SIDE, SIDE], program.offsets.resolution / 4);
    program.controls.forEach((each) => values.set(this.knobs.valuesOf(each), each.offset / 4));
    const frame = await this.renderer.draw(this.compiled, values, this.noise.input.checked);
    if (this.program?.code === program.code) {
      this.stage.begin(SIDE, SIDE).putImageData(frame, 0, 0);
      this.stage.facts.textContent = SAMPLES[program.stage] + (readsTime(program) ? ` · ${seconds.toFixed(1)} s` : "");
      this.notice.hidden = true;
    }
  }
}
