// The run's name, its status with the reason and the next step, and its totals.
import { address, go, runLink } from "./address.js";
import { byId, html, show } from "./dom.js";
import { goesOn, runEnd } from "./time.js";
import { cost, dotted, duration, sentence, tokens } from "./words.js";

function facts(run) {
  const elapsed = !run.killed && duration(runEnd(run) - Date.parse(run.started));
  return dotted(
    run.item, run.id, elapsed, tokens(run.usage), cost(run.usage),
    run.branch && `branch ${run.branch}`,
    run.parent && ["child of ", runLink(run.parent)],
    run.forkOf && ["fork of ", runLink(run.forkOf)]);
}

function followButton(run) {
  const { node, visit } = address();
  if (!goesOn(run) || !(node || visit)) return undefined;
  return html("button", { onclick: () => go({ run: run.id }) }, "Follow the run");
}

export function drawHead(run) {
  show(byId("head"),
    html("div", { class: `title ${run.tone}` },
      html("h1", {}, run.loop),
      html("span", { class: "pill" }, run.state),
      html("small", {}, facts(run)),
      followButton(run)),
    run.input && html("p", { id: "run-input", title: run.input }, run.input),
    html("p", { id: "reason" }, run.reason && sentence(run.reason), run.next && html("b", {}, ` Next: ${run.next}.`)));
}
