// The output of one visit, as it grows.
import { drawLines, parseLines } from "./ansi.js";
import { html, note, show } from "./dom.js";
import { isBeingRead, scrollToEnd } from "./scroll.js";

const MOST_CHARACTERS = 256 * 1024;
const MOST_LINES = 2000;

function pausedNote(pane) {
  const onclick = () => {
    getSelection().removeAllRanges();
    scrollToEnd(pane);
  };
  return html("div", { id: "paused" }, html("button", { onclick }, "More output. Go to the end"));
}

// Returns the step that keeps a pane up to date with the output at path.
export function followOutput(pane, path) {
  let text = "";
  let next = 0;
  let skipped = false;
  let waiting; // what has been read but not drawn: { done }

  const take = (part) => {
    if (part.offset !== next) [text, skipped] = ["", part.offset > 0];
    skipped ||= text.length + part.text.length > MOST_CHARACTERS;
    text = (text + part.text).slice(-MOST_CHARACTERS);
    if (part.text || part.done || next === 0) waiting = { done: part.done };
    next = part.next;
  };

  const draw = (done) => {
    const lines = parseLines(text);
    const isCut = skipped || lines.length > MOST_LINES;
    const start = isCut && html("p", { id: "skipped", class: "notice" }, "Only the end is shown. Download has it all.");
    const body = html("pre", { id: "output" }, drawLines(lines.slice(-MOST_LINES)));
    show(pane, start, text ? body : note(done ? "It printed nothing." : "No output yet."));
    scrollToEnd(pane);
  };

  return async (read) => {
    const part = await read(`${path}?from=${next}`);
    if (part) take(part);
    if (!waiting) return false;
    // Drawing drops the oldest lines, which would move the text under the reader's eyes.
    if (pane.querySelector("#output") && isBeingRead(pane)) {
      if (part?.text && !pane.querySelector("#paused")) pane.append(pausedNote(pane));
      return false;
    }
    const { done } = waiting;
    waiting = undefined;
    draw(done);
    return done;
  };
}
