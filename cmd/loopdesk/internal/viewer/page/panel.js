import { byId, note, show } from "./dom.js";
import { poll } from "./server.js";

// A part of the page that reads what it shows by itself, such as a visit's output.
export class Panel {
  #key;
  #stop;

  constructor(id, pause) {
    this.element = byId(id);
    this.pause = pause;
  }

  // Shows the thing that key names, unless it is there already. start(element) returns the step to poll with.
  open(key, start) {
    if (key === this.#key) return;
    this.close();
    this.#key = key;
    const placeholder = note("Loading…");
    this.element.append(placeholder);
    let hasLoaded = false;
    const report = (problem) => {
      hasLoaded ||= !problem;
      if (!hasLoaded) show(placeholder, `This cannot be shown. ${problem}`);
    };
    this.#stop = poll(this.pause, start(this.element), report);
  }

  close() {
    this.#stop?.();
    this.#key = undefined;
    this.element.replaceChildren();
  }
}
