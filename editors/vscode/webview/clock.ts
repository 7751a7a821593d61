// Time that can be paused, and its button.
import { element } from "./dom";

export class Clock {
  readonly button = element("button", { className: "pause" }, "Pause");
  isRunning = true;
  private before = 0;
  private since = performance.now();

  constructor(toggled: () => void) {
    this.button.onclick = () => {
      this.set(this.seconds, !this.isRunning);
      toggled();
    };
  }

  get seconds(): number {
    return this.before + (this.isRunning ? (performance.now() - this.since) / 1000 : 0);
  }

  set(seconds: number, isRunning: boolean): void {
    [this.before, this.since, this.isRunning] = [seconds, performance.now(), isRunning];
    this.button.textContent = isRunning ? "Pause" : "Play";
  }
}
