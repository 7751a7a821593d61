// The canvas, as large as fits, and the line of facts about what it shows.
import { context2d, element } from "./dom";

export class Stage {
  private readonly canvas = element("canvas", { hidden: true, role: "img", ariaLabel: "The preview" });
  readonly root = element("main", {}, this.canvas);
  readonly facts = element("span", { className: "facts" });

  constructor() {
    new ResizeObserver(() => this.chooseFilter()).observe(this.canvas);
  }

  /** An empty canvas of this size. */
  begin(width: number, height: number): CanvasRenderingContext2D {
    const { canvas } = this;
    if (canvas.hidden || canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height, hidden: false });
      canvas.style.setProperty("--ratio", String(width / height));
      this.chooseFilter();
    }
    const context = context2d(canvas);
    context.clearRect(0, 0, width, height);
    return context;
  }

  clear(): void {
    this.canvas.hidden = true;
    this.facts.textContent = "";
  }

  private chooseFilter(): void {
    this.canvas.classList.toggle("blocky", this.canvas.clientWidth >= 2 * this.canvas.width);
  }
}
