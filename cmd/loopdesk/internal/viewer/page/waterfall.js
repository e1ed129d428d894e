// The run's visits and children on one time axis, with its notices between them.
import { abridge, isFailure } from "./abridge.js";
import { address, choose, go, redraw } from "./address.js";
import { newAxis } from "./axis.js";
import { byId, html, show } from "./dom.js";
import { keepingEnd, revealChosen } from "./scroll.js";
import { endOf, timeOf } from "./time.js";
import { MARKS, cost, counted, duration, result } from "./words.js";
import { Zoom } from "./zoom.js";

const PAGE = 500;

const zoom = new Zoom({ subject: "the waterfall", step: 2, lowest: 0, highest: 10 });
let mostRows = PAGE;
let onlyFailures = false;

// Returns a function that draws the bar of a visit or a child. A zoom keeps the chosen visit's start in its place.
function newBars(run, visits, chosen) {
  const work = visits.filter((visit) => visit.launches || visit.kind === "subloop").map((visit) => {
    const end = endOf(run, visit);
    return { start: end - (timeOf(run, visit) ?? 0), end };
  });
  const placeOf = newAxis(Date.parse(visits[0].started), endOf(run, visits.at(-1)), work);
  const centre = chosen ? placeOf(Date.parse(chosen.started)) : 1;
  const percent = (time) => 100 * (centre + (placeOf(time) - centre) * zoom.factor);
  return (part) => {
    const left = percent(Date.parse(part.started));
    const width = percent(endOf(run, part)) - left;
    const style = `left: ${left.toFixed(2)}%; width: ${width.toFixed(2)}%;`;
    return html("span", { class: "track" }, part.started && html("span", { class: "bar", style }));
  };
}

function visitRow(run, visit, chosen, bar) {
  if (visit.item && visit.kind === "each") {
    return html("p", { class: "item", "data-key": `item ${visit.index}` }, `≡ ${visit.item}`);
  }
  const depth = [visit.item, visit.parent].filter(Boolean).length;
  const isFinally = run.nodes.some((node) => node.finally && node.id === visit.node);
  const onclick = () => choose(visit.node, visit.index);
  const attributes = { class: `row ${visit.tone}`, "data-key": visit.index, "aria-pressed": visit === chosen, onclick };
  return html("button", attributes,
    html("span", { title: visit.node, class: `inset${depth}` },
      visit.node,
      visit.number > 1 && html("small", {}, ` #${visit.number}`),
      isFinally && html("small", {}, " finally"),
      onlyFailures && visit.item && html("small", {}, ` ${visit.item}`)),
    bar(visit),
    html("span", { class: "result", "data-mark": MARKS[visit.tone] }, result(run, visit)),
    html("small", {}, duration(timeOf(run, visit))),
    html("small", {}, cost(visit.usage)));
}

function childRow(run, child, bar) {
  const onclick = () => go({ run: child.run });
  return html("button", { class: `row child ${child.tone}`, "data-key": `child ${child.run}`, onclick },
    html("span", { title: child.item, class: "inset1" }, `↳ ${child.item}`),
    bar(child),
    html("span", { class: "result", "data-mark": MARKS[child.tone] }, child.state),
    html("small", {}, child.started && duration(endOf(run, child) - Date.parse(child.started))),
    html("small", {}, cost(child.usage)));
}

function gapRow(count, before) {
  const onclick = () => {
    mostRows += PAGE;
    redraw();
  };
  const text = `${counted(count, "visit")} not shown. Show more`;
  return html("button", { class: "gap", "data-key": `gap ${before.index}`, onclick }, text);
}

const outputRow = ({ name, text }) => html("p", { class: "output" }, html("b", {}, `= ${name} `), text);

// Returns the rows of the notices, by the index of the visit that they follow.
function noticeRows(run) {
  const notices = onlyFailures ? [] : run.notices;
  const draw = (notice, i) => html("p", { class: `notice ${notice.kind}`, "data-key": `notice ${i}` }, notice.text);
  return Map.groupBy(notices.map(draw), (_, i) => notices[i].after);
}

function rows(run, chosen) {
  const visits = abridge(onlyFailures ? run.visits.filter(isFailure) : run.visits, chosen, mostRows);
  const bar = visits.length > 0 && newBars(run, visits, chosen);
  const notices = noticeRows(run);
  const children = Map.groupBy(run.children?.filter((child) => child.run) ?? [], (child) => child.visit);
  const drawn = visits.map((visit, i) => {
    const left = visit.index - (visits[i - 1]?.index ?? 0) - 1;
    return [
      left > 0 && !onlyFailures && gapRow(left, visit),
      visitRow(run, visit, chosen, bar),
      children.get(visit.index)?.map((child) => childRow(run, child, bar)),
      notices.get(visit.index),
    ];
  });
  return [notices.get(0), drawn, run.outputs?.map(outputRow)];
}

function failuresButton(count) {
  const onclick = () => {
    onlyFailures = !onlyFailures;
    redraw();
  };
  const attributes = { id: "only-failures", class: "bad result", "aria-pressed": onlyFailures, onclick };
  return html("button", attributes, `✗ ${counted(count, "failed visit")}`);
}

export function drawWaterfall(run, chosen) {
  const failures = run.visits.filter(isFailure).length;
  if (failures === 0) onlyFailures = false;
  show(byId("waterfall-tools"), failures > 0 && failuresButton(failures), zoom.buttons());
  const pane = byId("waterfall");
  keepingEnd(pane, () => show(pane, rows(run, chosen)));
  // While the page follows a live run, the pane stays at its end, or where the reader has scrolled to.
  const follows = run.tone === "active" && !address().visit;
  if (!follows) revealChosen(pane, `${run.id} ${chosen?.index} ${onlyFailures}`);
}
