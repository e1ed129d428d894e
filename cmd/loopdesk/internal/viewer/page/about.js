// The top of the detail: the node, a tab for each of its visits, and the facts of the chosen one.
import { abridge } from "./abridge.js";
import { choose, runLink } from "./address.js";
import { byId, html, show } from "./dom.js";
import { revealChosen } from "./scroll.js";
import { timeOf } from "./time.js";
import { MARKS, clock, cost, dotted, duration, joined, result, tokens } from "./words.js";

const MOST_TABS = 200;

function tab(run, visit, chosen) {
  const attributes = {
    class: visit.tone,
    title: joined(`Visit ${visit.number}`, result(run, visit), visit.item),
    "data-key": visit.index,
    "data-mark": MARKS[visit.tone],
    "aria-pressed": visit === chosen,
    onclick: () => choose(visit.node, visit.index),
  };
  return html("button", attributes, `#${visit.number}`);
}

function kindOf(node, visit) {
  const isOwnAgent = !visit?.agent || visit.agent === node?.agent; // A fallback agent does not take the node's model.
  return joined(node?.finally && "finally", node?.kind, visit?.agent ?? node?.agent, isOwnAgent && node?.model);
}

function facts(run, visit) {
  const time = timeOf(run, visit);
  const took = time === undefined ? "time unknown" : duration(time);
  return html("p", { id: "facts", class: visit.tone },
    html("span", { class: "pill" }, result(run, visit)), " ",
    dotted(visit.item, took, tokens(visit.usage), cost(visit.usage), clock(visit.started)));
}

function childRow(child) {
  return html("p", { class: child.tone },
    html("span", { class: "pill" }, child.state), ` ${child.item} `, child.run && runLink(child.run), " ",
    html("small", {}, joined(cost(child.usage), child.reason, child.branch && `on the branch ${child.branch}`)));
}

export function drawAbout(run, { node: id, visit, missing }) {
  const node = run.nodes.find((n) => n.id === id);
  const visits = abridge(run.visits.filter((v) => v.node === id), visit, MOST_TABS);
  const children = run.children?.filter((child) => child.visit === (visit?.parent ?? visit?.index)) ?? [];
  show(byId("about"),
    html("div", { class: "title" },
      html("h2", {}, id),
      html("small", {}, kindOf(node, visit)),
      html("span", { id: "tabs", "data-arrows": "" }, visits.map((v) => tab(run, v, visit)))),
    node?.condition && html("p", { class: "condition" }, node.condition),
    visit ? facts(run, visit) : html("p", {}, missing ?? "The run has not visited this node."),
    children.length > 0 && html("div", { id: "children", "data-arrows": "" }, children.map(childRow)),
    visit?.problems?.map((problem) => html("p", { class: "bad result" }, problem)));
  revealChosen(byId("tabs"), `${run.id} ${visit?.index}`);
}
