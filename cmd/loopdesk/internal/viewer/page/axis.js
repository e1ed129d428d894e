// The waterfall's time axis. Stretches in which nothing worked are squeezed, so that a night at a gate
// does not flatten the minutes of work around it.

const IDLE_SHARE = 0.2; // All idle stretches together get at most this much room, as a share of the work's.

// Joins the spans ({ start, end }) that overlap, and returns them in order.
function merge(spans) {
  const merged = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else merged.push({ ...span });
  }
  return merged;
}

// Returns a function that gives the place of a time, from 0 at start to 1 at end. work holds the busy spans.
export function newAxis(start, end, work) {
  const spans = merge([{ start, end: start }, ...work, { start: end, end }]);
  const busy = spans.reduce((sum, span) => sum + span.end - span.start, 0);
  const longestGap = (Math.max(busy, 1) * IDLE_SHARE) / spans.length;
  const marks = [{ time: spans[0].start, place: 0 }];
  const addMark = (time, most) => {
    const last = marks.at(-1);
    marks.push({ time, place: last.place + Math.min(time - last.time, most) });
  };
  for (const span of spans) {
    addMark(span.start, longestGap);
    addMark(span.end, Infinity);
  }
  const length = marks.at(-1).place || 1;
  return (time) => {
    const next = marks.findIndex((mark) => mark.time > time);
    if (next <= 0) return next === 0 ? 0 : 1;
    const [from, to] = [marks[next - 1], marks[next]];
    const share = (time - from.time) / (to.time - from.time);
    return (from.place + share * (to.place - from.place)) / length;
  };
}
