// The loop as boxes and arrows, with each node's latest result and the edges that the run has taken.
import { choose } from "./address.js";
import { byId, show, svg } from "./dom.js";
import { asButton } from "./keyboard.js";
import { layOut } from "./layout.js";
import { HEIGHT, route } from "./route.js";
import { revealChosen } from "./scroll.js";
import { MARKS, joined } from "./words.js";
import { Zoom } from "./zoom.js";

const MARGIN = 34;
const LONGEST_NAME = 28;
const SMALLEST_FIT = 0.75; // A graph that would have to shrink further to fit is scrolled instead.
const PARK = { id: "", kind: "for a person" };
const GLYPHS = { each: "≡", parallel: "⇉", if: "?", commit: "⊕", revert: "↶", subloop: "▣" };

const zoom = new Zoom({ subject: "the graph", step: 1.25, lowest: -6, highest: 4 });
const ruler = new OffscreenCanvas(1, 1).getContext("2d");

function measure(text, font) {
  ruler.font = `${font} system-ui, sans-serif`;
  return ruler.measureText(text).width;
}

function cut(text) {
  const letters = [...text];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : text;
}

function captionOf(node) {
  const kind = node.failed ? "⊗ failed stop" : `${GLYPHS[node.kind] ?? ""} ${node.kind}`.trim();
  const repeats = node.visits > 1 && node.kind !== "each" && `×${node.visits}`;
  return cut(joined(node.finally && "finally", node.agent || kind, node.progress || repeats));
}

function toBox(node) {
  const name = cut(node.id || "park");
  const caption = captionOf(node);
  const failures = node.failures && node.visits > 1 ? ` · ${node.failures} failed` : "";
  const face = Math.max(110, measure(name, "600 13px") + 48, measure(caption + failures, "11px") + 20);
  return { node, name, caption, failures, face, width: face, last: node.finally };
}

// One link stands for all the edges from a node to another.
function toLink(edges, boxes) {
  const { from, to, branch } = edges[0];
  const taken = edges.reduce((sum, edge) => sum + edge.taken, 0);
  const title = branch ? "branch" : edges.map((edge) => edge.label).join(", ");
  const label = cut(title) + (taken > 1 ? ` ×${taken}` : "");
  return { from: boxes.get(from), to: boxes.get(to), taken, branch, title, label, width: measure(label, "11px") + 8 };
}

// Returns the boxes and links of a run, each with its place, and their bounds.
function arrange(run) {
  // Nearly every node can park, so such an edge is drawn only once it was taken.
  const isParking = (edge) => edge.to === PARK.id && edge.taken > 0;
  const nodes = run.edges.some(isParking) ? [...run.nodes, PARK] : run.nodes;
  const boxes = new Map(nodes.map((node) => [node.id, toBox(node)]));
  const edges = run.edges.filter((edge) => boxes.has(edge.from) && boxes.has(edge.to) && (edge.to || isParking(edge)));
  const byEnds = Map.groupBy(edges, (edge) => JSON.stringify([edge.from, edge.to]));
  const links = [...byEnds.values()].map((same) => toLink(same, boxes));
  for (const link of links) {
    if (link.from === link.to) link.from.width += 2 * (26 + link.width);
  }
  const entryFirst = [...new Set([boxes.get(run.entry), ...boxes.values()])];
  const bounds = layOut(entryFirst, links.filter((link) => link.from !== link.to));
  return { boxes: entryFirst, links, bounds };
}

function drawLink(link) {
  const { d, at } = route(link);
  const look = link.taken ? "taken" : "untaken";
  return svg("g", { class: `edge ${look}${link.branch ? " branch" : ""}` },
    svg("title", {}, link.title),
    svg("path", { d, "marker-end": `url(#${look})` }),
    svg("text", { x: at.x, y: at.y + 4 }, link.label));
}

function drawBox(run, { node, name, caption, failures, face, x, y }, chosen) {
  const press = () => choose(node.id, run.visits.findLast((visit) => visit.node === node.id)?.index);
  const button = node !== PARK && { ...asButton(press), "aria-pressed": node.id === chosen };
  const attributes = { class: `node ${node.tone ?? ""}`, transform: `translate(${x},${y})`, "data-key": node.id };
  return svg("g", { ...attributes, ...button },
    svg("title", {}, joined(node.id, node.condition)),
    svg("rect", { x: -face / 2, y: -HEIGHT / 2, width: face, height: HEIGHT, rx: node.kind === "stop" ? 20 : 7 }),
    svg("text", { y: -2 }, node.tone && svg("tspan", {}, `${MARKS[node.tone]} `), name),
    svg("text", { y: 13, class: "caption" }, caption, failures && svg("tspan", { class: "bad" }, failures)));
}

function arrowhead(id) {
  const size = { viewBox: "0 0 8 8", markerWidth: 8, markerHeight: 8, markerUnits: "userSpaceOnUse" };
  return svg("marker", { id, ...size, refX: 7, refY: 4, orient: "auto" }, svg("path", { d: "M0,0 8,4 0,8z" }));
}

export function drawGraph(run, chosen) {
  const { boxes, links, bounds } = arrange(run);
  const width = bounds.right - bounds.left + MARGIN;
  const viewBox = `${bounds.left - MARGIN / 2} ${-MARGIN} ${width} ${bounds.bottom + 2 * MARGIN}`;
  const style = `width: calc(clamp(${width * SMALLEST_FIT}px, 100%, ${width}px) * ${zoom.factor});`;
  show(byId("graph-tools"), zoom.buttons());
  show(byId("graph"), svg("svg", { viewBox, style },
    svg("defs", {}, arrowhead("taken"), arrowhead("untaken")),
    links.toSorted((a, b) => a.taken - b.taken).map(drawLink),
    boxes.map((box) => drawBox(run, box, chosen))));
  revealChosen(byId("graph"), `${run.id} ${chosen} ${zoom.level}`);
}
