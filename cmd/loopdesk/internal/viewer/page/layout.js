// A layered layout, top to bottom. Nodes stand in even layers; an edge has a point in each layer that it crosses,
// and its label in the first of them.

const GAP = 14;
const STEP = 46;

// Gives each box a layer, and marks the links that close a cycle as `back`.
function rank(boxes, links) {
  const leaving = Map.groupBy(links, (link) => link.from);
  const path = new Set();
  const finished = new Set();
  const walk = (box) => {
    path.add(box);
    for (const link of leaving.get(box) ?? []) {
      link.back = path.has(link.to);
      if (!link.back && !finished.has(link.to)) walk(link.to);
    }
    path.delete(box);
    finished.add(box);
    box.layer = 0;
  };
  for (const box of boxes) if (!finished.has(box)) walk(box);
  for (const box of [...finished].reverse()) {
    const onward = (leaving.get(box) ?? []).filter((link) => !link.back);
    // A parallel's branches have the layer under it to themselves.
    const past = onward.some((link) => link.branch) ? 4 : 2;
    for (const link of onward) link.to.layer = Math.max(link.to.layer, box.layer + (link.branch ? 2 : past));
  }
  const last = boxes.find((box) => box.last);
  if (last) last.layer = boxes.reduce((layer, box) => Math.max(layer, box.layer), 0) + 2;
}

// Moves a layer's points towards their neighbours, as far as they can go without overlapping.
function settle(layer, neighbours) {
  for (const point of layer) {
    const near = neighbours(point);
    const sum = near.reduce((total, other) => total + other.x, 0);
    point.wish = near.length ? sum / near.length : point.x;
  }
  layer.sort((a, b) => a.wish - b.wish);
  const apart = (i) => (layer[i].width + layer[i + 1].width) / 2 + GAP;
  const pushedRight = layer.map((point) => point.wish);
  const pushedLeft = [...pushedRight];
  for (let i = 1; i < layer.length; i++) {
    pushedRight[i] = Math.max(pushedRight[i], pushedRight[i - 1] + apart(i - 1));
  }
  for (let i = layer.length - 2; i >= 0; i--) {
    pushedLeft[i] = Math.min(pushedLeft[i], pushedLeft[i + 1] - apart(i));
  }
  layer.forEach((point, i) => (point.x = (pushedRight[i] + pushedLeft[i]) / 2));
}

// Sets x and y on boxes ({width, last}, the entry first) and `points` on links ({from, to, width}, between two boxes).
// Returns the bounds of the points.
export function layOut(boxes, links) {
  rank(boxes, links);
  const all = [...boxes];
  for (const link of links) {
    const step = link.back ? -1 : 1;
    link.points = [];
    for (let layer = link.from.layer + step; layer !== link.to.layer; layer += step) {
      link.points.push({ layer, width: link.points.length ? 4 : link.width });
    }
    all.push(...link.points);
  }
  for (const point of all) Object.assign(point, { x: 0, y: point.layer * STEP, above: [], below: [] });
  for (const link of links) {
    const chain = [link.from, ...link.points, link.to];
    if (link.back) chain.reverse();
    for (let i = 1; i < chain.length; i++) {
      chain[i].above.push(chain[i - 1]);
      chain[i - 1].below.push(chain[i]);
    }
  }
  const layers = [...Map.groupBy(all, (point) => point.layer).values()].sort((a, b) => a[0].layer - b[0].layer);
  for (let round = 0; round < 4; round++) {
    for (const layer of layers) settle(layer, (point) => point.above);
    for (const layer of layers.toReversed()) settle(layer, (point) => point.below);
  }
  for (let round = 0; round < 6; round++) {
    for (const layer of layers) settle(layer, (point) => [...point.above, ...point.below]);
  }
  return {
    left: all.reduce((x, point) => Math.min(x, point.x - point.width / 2), Infinity),
    right: all.reduce((x, point) => Math.max(x, point.x + point.width / 2), -Infinity),
    bottom: layers.at(-1)[0].y,
  };
}
