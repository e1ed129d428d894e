// Elements and words. A string only ever enters the page as a text node or an attribute's value.

export const byId = (id) => document.getElementById(id);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else element.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

export const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const runLink = (id) => html("a", { href: `?${new URLSearchParams({ run: id })}`, "data-key": `run ${id}` }, id);

// Replaces an element's children, and hands the focus on to the one with the same data-key.
export function show(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(fill(new DocumentFragment(), {}, children));
  if (key) parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

// Makes a change, and stays at the end of what scrolls if the reader was there.
export function keepingEnd(element, change) {
  const atEnd = element.scrollHeight - element.scrollTop - element.clientHeight < 24;
  change();
  if (atEnd) element.scrollTop = element.scrollHeight;
}

export const runPath = (id) => `/api/runs/${encodeURIComponent(id)}`;
export const joined = (...parts) => parts.filter(Boolean).join(" · ");

export function duration(ms) {
  const s = Math.floor(ms / 1000);
  if (s < 1) return `${Math.max(Math.round(ms), 0)}ms`;
  if (s < 60) return `${(ms / 1000).toFixed(1)}s`;
  if (s < 3600) return `${Math.floor(s / 60)}m ${s % 60}s`;
  return `${Math.floor(s / 3600)}h ${Math.floor(s / 60) % 60}m`;
}

export function cost({ usd, costUnknown }) {
  if (!usd) return costUnknown ? "cost unknown" : "";
  return `${costUnknown ? "≥ " : ""}$${usd.toFixed(usd < 0.1 ? 4 : 2)}`;
}

export function tokens({ in: input = 0, out = 0, incomplete }) {
  return input + out ? `${incomplete ? "at least " : ""}${input.toLocaleString("en")} tokens in, ${out.toLocaleString("en")} out` : "";
}

export const clock = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
export const goesOn = (run) => run.tone === "active" || run.tone === "waiting";
export const runEnd = (run) => (goesOn(run) ? Date.now() : Date.parse(run.updated));
export const visitEnd = (run, visit) => (visit.ended ? Date.parse(visit.ended) : runEnd(run));

export function result(run, visit) {
  if (visit.retryAt && goesOn(run)) return `retry in ${Math.max(Math.ceil((Date.parse(visit.retryAt) - Date.now()) / 1000), 0)}s`;
  if (!visit.ended) return run.state;
  if (visit.tone === "stopped") return visit.outcome; // cancelled or skipped
  if (visit.missedSchema) return "missed schema";
  if (visit.timedOut) return "timed out";
  if (visit.exit || (visit.exit === 0 && !visit.document && !visit.routed)) return `exit ${visit.exit}`;
  return visit.outcome || "done";
}
