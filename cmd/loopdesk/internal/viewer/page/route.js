// The curves of the links between boxes that have been laid out.

export const HEIGHT = 40; // of a box

// Where a link meets a box: the links on one side are spread in the order of where they lead.
function port(box, towards) {
  const below = towards.y > box.y;
  const side = (below ? box.below : box.above).toSorted((a, b) => a.x - b.x);
  const x = box.x + box.face * ((side.indexOf(towards) + 1) / (side.length + 1) - 0.5);
  return { x, y: box.y + (below ? HEIGHT : -HEIGHT) / 2 };
}

// Returns the path of a link as `d`, and the place of its label as `at`.
export function route({ from, to, points, width }) {
  if (from === to) {
    const x = from.x + from.face / 2;
    return { d: `M${x},${from.y + 9} c30,12 30,-30 0,-18`, at: { x: x + 26 + width / 2, y: from.y } };
  }
  const stops = [port(from, points[0]), ...points, port(to, points.at(-1))];
  // A link leaves and meets a box upright, and passes its other points in the direction that it is going.
  const lean = (i) => {
    const [before, after] = [stops[i - 1], stops[i + 1]];
    return before && after ? (after.x - before.x) / (after.y - before.y) : 0;
  };
  const curves = stops.slice(1).map((b, i) => {
    const a = stops[i];
    const reach = (b.y - a.y) * 0.4;
    return `C${a.x + lean(i) * reach},${a.y + reach} ${b.x - lean(i + 1) * reach},${b.y - reach} ${b.x},${b.y}`;
  });
  return { d: `M${stops[0].x},${stops[0].y} ${curves.join(" ")}`, at: points[0] };
}
