// The address says what the page shows: { run, node, visit, view }. So a copy of it, and Back, show the same again.
import { html } from "./dom.js";

export const address = () => Object.fromEntries(new URLSearchParams(location.search));

function urlOf(place) {
  const given = Object.entries(place).filter(([, value]) => value);
  return `?${new URLSearchParams(given)}`;
}

// Has the page drawn again, after the address or a setting of a pane has changed.
export const redraw = () => dispatchEvent(new Event("redraw"));

export function go(place) {
  if (urlOf(place) !== location.search) history.pushState(null, "", urlOf(place));
  redraw();
}

// Completes the address without adding a step to the history.
export const settleOn = (place) => history.replaceState(null, "", urlOf(place));

// Shows a node and one of its visits. In a narrow window the detail is out of sight, so the page moves to it.
export function choose(node, visit) {
  const { run, view } = address();
  go({ run, node, visit, view: view === "run-changes" ? undefined : view });
  document.getElementById("detail").scrollIntoView({ block: "nearest" });
}

// Returns a link to another place that does not load the page anew.
export function link(place, attributes, ...children) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(place);
  };
  return html("a", { href: urlOf(place), onclick, ...attributes }, children);
}

export const runLink = (id) => link({ run: id }, {}, id);

// Returns the node and the visit that the address names in a run, and why not if it names one that is not there.
export function chosenIn(run) {
  const { node, visit: index } = address();
  if (index) {
    const visit = run.visits[Number(index) - 1];
    if (visit && (!node || visit.node === node)) return { node: visit.node, visit };
    return { node, missing: `This run has no visit ${index}${node ? ` of ${node}` : ""}.` };
  }
  if (node) {
    const visit = run.visits.findLast((v) => v.node === node);
    if (visit || run.nodes.some((n) => n.id === node)) return { node, visit };
    return { node, missing: `This run has no node ${node}.` };
  }
  const visit = run.visits[run.focus - 1];
  return { node: visit?.node ?? run.entry, visit };
}
