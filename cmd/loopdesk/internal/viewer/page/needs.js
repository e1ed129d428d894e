// What a run needs from a person. The viewer only reads, so each choice is a command to paste into a terminal.
import { byId, html, runLink, show } from "./dom.js";

let drawn;

function choiceRow({ name, command }) {
  const copy = (event) => navigator.clipboard.writeText(command).then(() => (event.target.textContent = "Copied"));
  return html("div", { class: "choice" },
    html("b", {}, name),
    html("code", {}, command),
    html("button", { click: copy, "aria-label": `Copy the command for ${name}` }, "Copy"));
}

// Draws the needs only when they have changed, so that a selected command stays selected.
export function drawNeeds(run) {
  const now = JSON.stringify(run.needs);
  if (now === drawn) return;
  drawn = now;
  byId("needs").hidden = run.needs.length === 0;
  show(byId("needs"), run.needs.map((need) => html("article", {},
    html("h2", {}, need.heading),
    need.run !== run.id && html("p", {}, "in the child ", runLink(need.run)),
    need.details && html("pre", {}, need.details.join("\n")),
    need.choices.map(choiceRow))));
}
