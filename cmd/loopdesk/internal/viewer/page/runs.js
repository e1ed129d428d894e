// The list of runs. Children are listed under their parent, while a run of that tree is shown.
import { link } from "./address.js";
import { byId, html, note, show } from "./dom.js";
import { revealChosen } from "./scroll.js";
import { goesOn } from "./time.js";
import { clock, cost, joined } from "./words.js";

export function topRuns(runs) {
  const ids = new Set(runs.map((run) => run.id));
  return runs.filter((run) => !ids.has(run.parent));
}

function entry(run, current, isChild) {
  const attributes = { class: run.tone, "data-key": run.id, "aria-current": run.id === current, title: run.reason };
  if (isChild) attributes.class += " child";
  return link({ run: run.id }, attributes,
    html("span", { class: "title" }, html("b", {}, run.loop || run.id), html("span", { class: "pill" }, run.state)),
    html("small", {}, run.id),
    html("small", {}, joined(goesOn(run) && run.at, run.item, cost(run.usage), run.started && clock(run.started))));
}

export function drawRuns(runs, current) {
  const childrenOf = Map.groupBy(runs.toReversed(), (run) => run.parent);
  const treeOf = (run) => [run, ...(childrenOf.get(run.id) ?? []).flatMap(treeOf)];
  const entries = topRuns(runs).flatMap((top) => {
    const tree = treeOf(top);
    const listed = tree.some((run) => run.id === current) ? tree : [top];
    return listed.map((run) => entry(run, current, run !== top));
  });
  show(byId("runs"), entries.length ? entries : note("No runs yet. Start one with: loopdesk run FILE"));
  revealChosen(byId("runs"), current);
}
