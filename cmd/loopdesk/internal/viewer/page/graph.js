import { byId, joined, show, svg } from "./dom.js";
import { layOut } from "./layout.js";

const HEIGHT = 40;
const MARGIN = 34;
const PARK = { id: "", kind: "for a person" };
const MARKS = { good: "✓", bad: "✗", active: "▶", waiting: "◆", stopped: "■" };
const GLYPHS = { each: "≡", parallel: "⇉", if: "?", commit: "⊕", revert: "↶" };

const kindOf = ({ kind, failed }) => (failed ? "⊗ failed stop" : `${GLYPHS[kind] ?? ""} ${kind}`.trim());
const cut = (text) => ([...text].length > 28 ? `${[...text].slice(0, 27).join("")}…` : text);
const ruler = new OffscreenCanvas(1, 1).getContext("2d");

function measure(text, font) {
  ruler.font = `${font} system-ui, sans-serif`;
  return ruler.measureText(text).width;
}

function toBox(node) {
  const name = cut(node.id || "park");
  const caption = cut(joined(node.finally && "finally", node.agent || kindOf(node), node.progress || (node.visits > 1 && node.kind !== "each" && `×${node.visits}`)));
  const face = Math.max(110, measure(name, "600 13px") + 48, measure(caption, "11px") + 20);
  return { node, name, caption, face, width: face, last: node.finally };
}

// One link stands for all the edges from a node to another.
function toLink(edges, boxes) {
  const taken = edges.reduce((sum, edge) => sum + edge.taken, 0);
  const { branch } = edges[0];
  const title = branch ? "branch" : edges.map((edge) => edge.label).join(", ");
  const label = cut(title) + (taken > 1 ? ` ×${taken}` : "");
  return { from: boxes.get(edges[0].from), to: boxes.get(edges[0].to), taken, branch, title, label, width: measure(label, "11px") + 8 };
}

// Where a link meets a box: the links on one side are spread in the order of where they lead.
function port(box, towards) {
  const below = towards.y > box.y;
  const side = (below ? box.below : box.above).toSorted((a, b) => a.x - b.x);
  const x = box.x + box.face * ((side.indexOf(towards) + 1) / (side.length + 1) - 0.5);
  return { x, y: box.y + (below ? HEIGHT : -HEIGHT) / 2 };
}

function route({ from, to, points, width }) {
  if (from === to) {
    const x = from.x + from.face / 2;
    return { d: `M${x},${from.y + 9} c30,12 30,-30 0,-18`, at: { x: x + 26 + width / 2, y: from.y } };
  }
  const stops = [port(from, points[0]), ...points, port(to, points.at(-1))];
  // A link leaves and meets a box upright, and passes its other points in the direction that it is going.
  const lean = (i) => (i > 0 && i < stops.length - 1 ? (stops[i + 1].x - stops[i - 1].x) / (stops[i + 1].y - stops[i - 1].y) : 0);
  const curves = stops.slice(1).map((b, i) => {
    const a = stops[i];
    const reach = (b.y - a.y) * 0.4;
    return `C${a.x + lean(i) * reach},${a.y + reach} ${b.x - lean(i + 1) * reach},${b.y - reach} ${b.x},${b.y}`;
  });
  return { d: `M${stops[0].x},${stops[0].y} ${curves.join(" ")}`, at: points[0] };
}

function drawLink(link) {
  const { d, at } = route(link);
  const look = link.taken ? "taken" : "untaken";
  return svg("g", { class: `edge ${look}${link.branch ? " branch" : ""}` },
    svg("title", {}, link.title),
    svg("path", { d, "marker-end": `url(#${look})` }),
    svg("text", { x: at.x, y: at.y + 4 }, link.label));
}

function drawBox({ node, name, caption, face, x, y }, selected, select) {
  const acts = node !== PARK && {
    role: "button", tabindex: 0, "data-key": node.id, "aria-pressed": node.id === selected,
    click: () => select(node.id),
    keydown: (event) => (event.key === "Enter" || event.key === " ") && select(node.id),
  };
  return svg("g", { class: `node ${node.tone ?? ""}`, transform: `translate(${x},${y})`, ...acts },
    svg("title", {}, joined(node.id, node.condition)),
    svg("rect", { x: -face / 2, y: -HEIGHT / 2, width: face, height: HEIGHT, rx: node.kind === "stop" ? 20 : 7 }),
    svg("text", { y: -2 }, node.tone && svg("tspan", {}, `${MARKS[node.tone]} `), name),
    svg("text", { y: 13, class: "caption" }, caption));
}

const arrow = (id) =>
  svg("marker", { id, viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 8, markerHeight: 8, markerUnits: "userSpaceOnUse", orient: "auto" },
    svg("path", { d: "M0,0 8,4 0,8z" }));

export function drawGraph(run, selected, select) {
  // Nearly every node can park, so such an edge is drawn only once it was taken.
  const parks = (edge) => edge.to === "" && edge.taken;
  const nodes = [...run.nodes, ...(run.edges.some(parks) ? [PARK] : [])];
  const boxes = new Map(nodes.map((node) => [node.id, toBox(node)]));
  const edges = run.edges.filter((edge) => boxes.has(edge.from) && boxes.has(edge.to) && (edge.to || parks(edge)));
  const links = [...Map.groupBy(edges, (edge) => JSON.stringify([edge.from, edge.to])).values()].map((same) => toLink(same, boxes));
  for (const link of links) if (link.from === link.to) link.from.width += 2 * (26 + link.width);
  const { left, right, bottom } = layOut([...new Set([boxes.get(run.entry), ...boxes.values()])], links.filter((link) => link.from !== link.to));

  const width = right - left + MARGIN;
  const drawing = svg("svg", { width, viewBox: `${left - MARGIN / 2} ${-MARGIN} ${width} ${bottom + 2 * MARGIN}` },
    svg("defs", {}, arrow("taken"), arrow("untaken")),
    links.toSorted((a, b) => a.taken - b.taken).map(drawLink),
    [...boxes.values()].map((box) => drawBox(box, selected, select)));
  drawing.style.minWidth = `${width * 0.75}px`;
  show(byId("graph"), drawing);
}
