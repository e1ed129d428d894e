import { byId, cost, duration, html, keepingEnd, result, runEnd, show, visitEnd } from "./dom.js";

const MOST_ROWS = 500;

function row(run, visit, selected, select) {
  const origin = Date.parse(run.started);
  const share = (ms) => `${(100 * ms) / Math.max(runEnd(run) - origin, 1)}%`;
  const began = Date.parse(visit.started);
  const took = visitEnd(run, visit) - began;
  const bar = html("span", { class: "bar" });
  Object.assign(bar.style, { left: share(began - origin), width: share(took) });
  const click = () => select(visit.node, visit.index);
  const node = run.nodes.find(({ id }) => id === visit.node);
  if (visit.item && node?.kind === "each") return html("p", { class: "item" }, `≡ ${visit.item}`);
  const inset = `inset${Boolean(visit.item) + Boolean(visit.parent)}`;
  return html("button", { class: `row ${visit.tone}`, "data-key": visit.index, "aria-pressed": visit === selected, click },
    html("span", { title: visit.node, class: inset }, visit.node, visit.number > 1 && html("small", {}, ` #${visit.number}`),
      node?.finally && html("small", {}, " finally")),
    html("span", { class: "track" }, bar),
    html("span", { class: "result" }, result(run, visit)),
    html("small", {}, duration(took)),
    html("small", {}, cost(visit.usage)));
}

export function drawWaterfall(run, selected, select) {
  const notices = Map.groupBy(run.notices, (notice) => notice.after);
  const after = (index) => (notices.get(index) ?? []).map((notice) => html("p", { class: "notice" }, notice.text));
  const left = run.visits.length - MOST_ROWS;
  keepingEnd(byId("waterfall"), () => show(byId("waterfall"),
    left > 0 ? html("p", { class: "notice" }, `${left} earlier visits are reached through their nodes`) : after(0),
    run.visits.slice(-MOST_ROWS).flatMap((visit) => [row(run, visit, selected, select), ...after(visit.index)]),
    run.outputs?.map(({ name, text }) => html("p", { class: "output" }, html("b", {}, `= ${name} `), text))));
}
