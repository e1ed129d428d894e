// What a run needs from a person. The viewer only reads, so each choice is a command to paste into a terminal.
import { redraw, runLink } from "./address.js";
import { byId, html, show } from "./dom.js";

let copied; // the command that was last put on the clipboard

async function copy(command) {
  await navigator.clipboard.writeText(command);
  copied = command;
  redraw();
}

function choiceRow({ name, command }) {
  const attributes = { onclick: () => copy(command), "aria-label": `Copy the command for ${name}` };
  return html("div", { class: "choice" },
    html("b", {}, name),
    html("code", {}, command),
    html("button", attributes, command === copied ? "Copied" : "Copy"));
}

function needCard(run, need) {
  return html("article", { "data-key": need.id },
    html("h2", {}, need.heading),
    need.run !== run.id && html("p", {}, "in the child ", runLink(need.run)),
    need.details && html("pre", {}, need.details.join("\n")),
    need.choices?.map(choiceRow));
}

export function drawNeeds(run) {
  byId("needs").hidden = run.needs.length === 0;
  show(byId("needs"), run.needs.map((need) => needCard(run, need)));
}
