// The conversation of one visit: the agent's words, and a row for each tool call that opens to show the rest.
import { coloured } from "./ansi.js";
import { drawPatch } from "./changes.js";
import { html, note, show } from "./dom.js";
import { isBeingRead, keepingEnd } from "./scroll.js";
import { MARKS, cost, counted, duration, joined, tokens } from "./words.js";

const PAGE = 200;
const TONES = { running: "active", ok: "good", failed: "bad", denied: "bad", stopped: "stopped" };
const LABELS = { thought: "Thinking", plan: "Plan", message: "You", attempt: "Next call", notice: "Note" };

function callRow(row, attributes) {
  const tone = TONES[row.state] ?? "stopped";
  const took = row.ended && duration(Date.parse(row.ended) - Date.parse(row.at));
  return html("details", attributes,
    html("summary", { class: tone },
      html("b", { class: "result", "data-mark": MARKS[tone] }, row.tool || row.kind), " ",
      html("code", {}, row.summary || row.text), " ",
      html("small", {}, joined(row.state !== "ok" && row.state, took))),
    row.diff ? drawPatch(row.diff) : row.input && html("pre", {}, coloured(row.input)),
    row.output && html("pre", {}, coloured(row.output)));
}

function drawRow(row, index) {
  if (row.kind === "attempt" && index === 0) return undefined; // Only a further call is worth a row.
  const attributes = { class: `entry ${row.kind}`, "data-key": index };
  if (row.parent) attributes.class += " subagent";
  if (row.kind === "tool" || row.kind === "request") return callRow(row, attributes);
  if (row.state === "failed") attributes.class += " bad result";
  const label = LABELS[row.kind];
  return html("p", attributes, label && html("b", {}, `${label} `), coloured(row.text ?? ""));
}

// Returns the step that keeps a pane up to date with the transcript at path.
export function followTranscript(pane, path) {
  let shown; // the latest answer
  let asked; // the row to begin at, once the reader has asked for earlier ones

  const draw = () => {
    const { from, rows, usage, done } = shown;
    const onclick = () => (asked = Math.max(from - PAGE, 0));
    const spent = !done && joined(tokens(usage), cost(usage));
    show(pane,
      from > 0 && html("button", { class: "gap", onclick }, `${counted(from, "earlier row")}. Show more`),
      rows.map((row, i) => drawRow(row, from + i)),
      rows.length === 0 && note(done ? "This visit has no transcript." : "No transcript yet."),
      spent && note(`So far: ${spent}`));
  };

  return async (read) => {
    if (shown?.done && (asked ?? shown.from) === shown.from) return false; // It waits for "Show more".
    // The first row stays while the reader reads back, so that nothing moves.
    const from = asked ?? (isBeingRead(pane) ? shown?.from : undefined);
    const changed = await read(from === undefined ? path : `${path}?from=${from}`);
    if (!changed) return false;
    shown = changed;
    keepingEnd(pane, draw);
    return shown.done && shown.from === 0;
  };
}
