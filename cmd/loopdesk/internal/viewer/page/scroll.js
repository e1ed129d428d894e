// Scrolls one pane at a time. The page itself never moves unless the reader asks for it.

const NEAR_END = 24;
const MARGIN = 30;
const revealed = new WeakMap(); // for each pane, the key of what it last brought into view
const ends = new WeakMap(); // for each pane, where scrollToEnd left it

// A pane that the reader has not moved counts as at its end, also after it has shrunk.
function isAtEnd(pane) {
  const below = pane.scrollHeight - pane.scrollTop - pane.clientHeight;
  return below < NEAR_END || pane.scrollTop === ends.get(pane);
}

export function scrollToEnd(pane) {
  pane.scrollTop = pane.scrollHeight;
  ends.set(pane, pane.scrollTop);
}

// Reports whether the reader has scrolled back in a pane, or has selected some of its text.
export function isBeingRead(pane) {
  const selection = getSelection();
  return !isAtEnd(pane) || (!selection.isCollapsed && selection.containsNode(pane, true));
}

// Makes a change, and stays at the end of the pane if the reader was there.
export function keepingEnd(pane, change) {
  const follows = !isBeingRead(pane);
  change();
  if (follows) scrollToEnd(pane);
}

// Returns how far to scroll so that the stretch from start to end lies between low and high.
function distance(start, end, low, high) {
  const margin = Math.min(MARGIN, (high - low - (end - start)) / 2);
  if (start < low) return start - low - margin;
  if (end > high) return end - high + margin;
  return 0;
}

// Brings a pane's chosen element into view, once for each key, so that the reader can scroll away from it.
export function revealChosen(pane, key) {
  const chosen = pane?.querySelector("[aria-pressed=true], [aria-current=true]");
  if (!chosen || revealed.get(pane) === key) return;
  revealed.set(pane, key);
  const inner = chosen.getBoundingClientRect();
  const outer = pane.getBoundingClientRect();
  pane.scrollLeft += distance(inner.left, inner.right, outer.left, outer.right);
  pane.scrollTop += distance(inner.top, inner.bottom, outer.top, outer.bottom);
}
