import { byId, clock, cost, duration, html, joined, result, runLink, runPath, show, tokens, visitEnd } from "./dom.js";
import { watchOutput } from "./output.js";

const PROMPT_BYTES = 256 * 1024;

let shown; // the visit whose prompt and output are on the page: { path, stop, hasPrompt }

export function closeDetail() {
  shown?.stop();
  shown = undefined;
  for (const id of ["prompt", "whole-prompt", "output", "skipped"]) show(byId(id));
}

// A prompt is written just after its visit opens, so this is tried until it is there.
async function loadPrompt(view) {
  const response = await fetch(`${view.path}/prompt`, { headers: { Range: `bytes=0-${PROMPT_BYTES - 1}` } });
  const text = await response.text();
  if (view !== shown || !response.ok || !text) return;
  view.hasPrompt = true;
  byId("prompt").textContent = text;
  const size = Number(response.headers.get("Content-Range").split("/")[1]);
  byId("whole-prompt").textContent = size > PROMPT_BYTES ? "Cut short; open it whole" : "";
}

function openVisit(run, visit) {
  const path = `${runPath(run.id)}/visits/${visit.index}`;
  if (shown?.path !== path) {
    closeDetail();
    shown = { path, stop: watchOutput(`${runPath(run.id)}/live/${encodeURIComponent(visit.node)}?visit=${visit.index}`) };
    byId("whole-prompt").href = `${path}/prompt`;
    byId("whole-log").href = `${path}/log`;
  }
  if (!shown.hasPrompt) loadPrompt(shown).catch(() => {}); // The run list reports a server that has gone.
}

const childRow = (child) => html("p", { class: child.tone },
  html("span", { class: "pill" }, child.state), ` ${child.item} `, child.run && runLink(child.run), " ",
  html("small", {}, joined(cost(child.usage), child.reason, child.branch && `on the branch ${child.branch}`)));

export function drawDetail(run, id, visit, select) {
  const node = run.nodes.find((n) => n.id === id);
  const tab = (v) => html("button",
    { class: v.tone, "data-key": v.index, "aria-pressed": v === visit, title: `Visit ${v.number}`, click: () => select(id, v.index) },
    `#${v.number}`);
  const facts = visit && joined(
    visit.item, duration(visitEnd(run, visit) - Date.parse(visit.started)), tokens(visit.usage), cost(visit.usage), clock(visit.started));
  const children = run.children?.filter((child) => child.visit === (visit?.parent ?? visit?.index));
  const ownAgent = !visit?.agent || visit.agent === node?.agent; // A fallback agent does not take the node's model.
  const scrolled = byId("children")?.scrollTop;
  show(byId("about"),
    html("div", { class: "title" },
      html("h2", {}, id),
      html("small", {}, joined(node?.finally && "finally", node?.kind, visit?.agent ?? node?.agent, ownAgent && node?.model)),
      html("span", { class: "tabs" }, run.visits.filter((v) => v.node === id).map(tab))),
    node?.condition && html("p", { class: "condition" }, node.condition),
    visit
      ? html("p", { class: visit.tone }, html("span", { class: "pill" }, result(run, visit)), " ", facts)
      : html("p", {}, "The run has not visited this node."),
    children?.length > 0 && html("div", { id: "children" }, children.map(childRow)),
    visit?.problems?.map((problem) => html("p", { class: "bad result" }, problem)));
  byId("children")?.scrollTo({ top: scrolled });
  byId("detail").classList.toggle("unvisited", !visit);
  if (visit) openVisit(run, visit);
  else closeDetail();
}
