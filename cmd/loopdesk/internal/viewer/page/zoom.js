import { redraw } from "./address.js";
import { html } from "./dom.js";

// The zoom of one pane, with its buttons. At level 0 the factor is 1.
export class Zoom {
  level = 0;

  constructor({ subject, step, lowest, highest }) {
    Object.assign(this, { subject, step, lowest, highest });
  }

  get factor() {
    return this.step ** this.level;
  }

  #button(text, label, level) {
    const onclick = () => {
      this.level = Math.min(Math.max(level, this.lowest), this.highest);
      redraw();
    };
    return html("button", { onclick, "aria-label": `${label} ${this.subject}` }, text);
  }

  buttons() {
    return [
      this.#button("−", "Zoom out of", this.level - 1),
      this.#button(`${Math.round(this.factor * 100)}%`, "Reset the zoom of", 0),
      this.#button("+", "Zoom into", this.level + 1),
    ];
  }
}
