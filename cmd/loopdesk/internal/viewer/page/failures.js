// Counts the items of a list that failed, and leads to each.
import { choose, go } from "./address.js";
import { byId, html, show } from "./dom.js";
import { counted } from "./words.js";

function heading(items) {
  const { count } = items[0];
  const ofOneList = items.length <= count && items.every((item) => item.count === count);
  if (ofOneList) return `${items.length} of ${counted(count, "item")} failed`;
  return `${counted(items.length, "item")} failed`;
}

function itemButton(run, item, chosen) {
  const visit = run.visits[item.visit - 1];
  const onclick = () => (item.run ? go({ run: item.run }) : choose(visit.node, visit.index));
  const attributes = { onclick, title: item.item, "aria-pressed": !item.run && visit === chosen };
  return html("button", attributes, `✗ ${item.item}`);
}

export function drawFailures(run, chosen) {
  const items = run.failedItems ?? [];
  byId("failures").hidden = items.length === 0;
  if (items.length === 0) return;
  show(byId("failures"), html("h2", {}, heading(items)), items.map((item) => itemButton(run, item, chosen)));
}
