// A control for each knob. A value stays in the preview until it is written to the file.
import { Control } from "../src/preview/protocol";
import { element } from "./dom";

export interface KnobEvents {
  changed(): void;
  write(name: string, values: number[]): void;
}

/** The file gives no range, so it is the next power of ten that leaves the value room. */
function sliderRange(value: number, isColour: boolean): { min: string; max: string; step: string } {
  const size = Math.abs(value);
  const max = size <= 1 ? (size && size < 0.05 && !isColour ? 0.1 : 1) : 10 ** Math.ceil(Math.log10(size * 1.5));
  return { min: String(value < 0 ? -max : 0), max: String(max), step: String(max / 1000) };
}

class Knob {
  values: number[];
  readonly root: HTMLElement;
  private readonly parts;
  private readonly picker = element("input", { type: "color" });
  private readonly write = element("button", { className: "primary", title: "Write this value into the file" }, "Write");
  private readonly reset = element("button", { title: "Go back to the file's value" }, "Reset");
  private canWrite = true;

  constructor(
    public control: Control,
    private readonly events: KnobEvents,
  ) {
    const { name, values, isColour } = control;
    this.values = values;
    this.parts = values.map((_, index) => {
      const letter = values.length > 1 ? (isColour ? "rgba" : "xyzw").charAt(index) : "";
      const ariaLabel = `${name} ${letter}`.trim();
      const [slider, number] = [element("input", { type: "range", ariaLabel }), element("input", { type: "number", step: "any", ariaLabel })];
      for (const input of [slider, number]) {
        input.oninput = () => this.set(this.values.map((old, at) => (at === index ? input.valueAsNumber : old)), input);
      }
      return { slider, number, root: element("span", { className: "part" }, element("i", {}, letter), slider, number) };
    });
    Object.assign(this.picker, { hidden: !isColour, ariaLabel: `${name} colour`, oninput: () => this.pick() });
    this.write.onclick = () => events.write(name, this.values);
    this.write.hidden = !control.ranges.length;
    this.reset.onclick = () => this.set(this.control.values);
    this.root = element(
      "div",
      { className: "knob", role: "group", ariaLabel: name },
      element("span", { className: "name", title: name }, element("span", {}, name), this.picker),
      element("span", { className: "parts" }, ...this.parts.map((each) => each.root)),
      element("span", { className: "group" }, this.write, this.reset),
    );
    this.display();
  }

  /** An edit of the knob's own line wins over the control. */
  update(control: Control, canWrite: boolean): void {
    const isEdited = String(control.values) !== String(this.control.values);
    [this.control, this.canWrite] = [control, canWrite];
    this.values = isEdited ? control.values : this.values;
    this.display(document.hasFocus() ? document.activeElement : null);
  }

  private get bytes(): number[] {
    return this.values.slice(0, 3).map((each) => Math.round(255 * Math.min(Math.max(each, 0), 1)));
  }

  /** A channel that the picker did not move keeps its exact value. */
  private pick(): void {
    const picked = (index: number): number => parseInt(this.picker.value.slice(1 + 2 * index, 3 + 2 * index), 16);
    const isKept = (index: number): boolean => index > 2 || picked(index) === this.bytes[index];
    this.set(this.values.map((old, index) => (isKept(index) ? old : Number((picked(index) / 255).toFixed(3)))));
  }

  private set(values: number[], source?: HTMLInputElement): void {
    if (values.every(Number.isFinite)) {
      this.values = values;
      this.display(source);
      this.events.changed();
    }
  }

  /** The input that is in use is left alone. */
  private display(inUse?: Element | null): void {
    this.parts.forEach(({ slider, number }, index) => {
      const value = this.values[index] ?? 0;
      if (slider !== inUse) {
        Object.assign(slider, sliderRange(value, this.control.isColour), { value });
      }
      if (number !== inUse) {
        number.valueAsNumber = value;
      }
    });
    if (this.control.isColour) {
      this.picker.value = `#${this.bytes.map((each) => each.toString(16).padStart(2, "0")).join("")}`;
    }
    this.reset.disabled = String(this.values) === String(this.control.values);
    this.write.disabled = this.reset.disabled || !this.canWrite;
  }
}

export class Knobs {
  readonly root = element("section", { className: "knobs", hidden: true });
  private knobs: Knob[] = [];

  constructor(private readonly events: KnobEvents) {}

  update(controls: Control[], canWrite: boolean): void {
    const shape = (each: Control): string => String([each.name, each.values.length, each.isColour, each.ranges.length]);
    const old = this.knobs;
    this.knobs = controls.map((control) => {
      const knob = old.find((each) => shape(each.control) === shape(control)) ?? new Knob(control, this.events);
      knob.update(control, canWrite);
      return knob;
    });
    // Moving an element would take the focus from it.
    if (old.length !== this.knobs.length || old.some((each, index) => each !== this.knobs[index])) {
      this.root.replaceChildren(...this.knobs.map((each) => each.root));
    }
    this.root.hidden = !controls.length;
  }

  valuesOf(control: Control): number[] {
    const values = this.knobs.find((each) => each.control.name === control.name)?.values;
    return values?.length === control.values.length ? values : control.values;
  }
}
