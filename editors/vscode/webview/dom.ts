// Builds elements. Strings become text nodes, and never markup.

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export class Checkbox {
  readonly input = element("input", { type: "checkbox" });
  readonly root: HTMLLabelElement;

  constructor(label: string, checked: boolean, changed: (isOn: boolean) => void) {
    Object.assign(this.input, { checked, onchange: () => changed(this.input.checked) });
    this.root = element("label", {}, this.input, label);
  }
}

export function context2d(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) {
    throw new Error("There is no canvas to draw on.");
  }
  return context;
}
