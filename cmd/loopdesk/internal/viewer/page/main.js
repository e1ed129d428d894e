// Keeps the list of runs and the run that the address names up to date, and has each part of the page drawn.
import { address, chosenIn, settleOn } from "./address.js";
import { closeDetail, drawDetail } from "./detail.js";
import { byId, show } from "./dom.js";
import { drawFailures } from "./failures.js";
import { drawGraph } from "./graph.js";
import { drawHead } from "./head.js";
import { moveByArrow, setTabStops } from "./keyboard.js";
import { drawNeeds } from "./needs.js";
import { drawRuns, topRuns } from "./runs.js";
import { poll, runPath } from "./server.js";
import { goesOn } from "./time.js";
import { drawWaterfall } from "./waterfall.js";
import { joined } from "./words.js";

const LIST_PAUSE = 1500;
const RUN_PAUSE = 500;

const problems = { list: "", run: "" };
let runs; // undefined until the list has been read
let watched; // the run that the address names: { id, run, stop }

function report(source, problem) {
  problems[source] = problem;
  const text = problems.run || problems.list;
  show(byId("problem"), text);
  byId("problem").hidden = !text;
}

function clearRun() {
  document.title = "Loopdesk";
  closeDetail();
  show(byId("head"));
  for (const id of ["needs", "failures", "panes"]) byId(id).hidden = true;
}

function drawRun(run) {
  const chosen = chosenIn(run);
  document.title = joined(run.state, run.loop, "Loopdesk");
  byId("panes").hidden = false;
  drawHead(run);
  drawNeeds(run);
  drawFailures(run, chosen.visit);
  drawGraph(run, chosen.node);
  drawWaterfall(run, chosen.visit);
  drawDetail(run, chosen);
}

function watch(id) {
  watched?.stop();
  clearRun();
  report("run", "");
  const step = async (read) => {
    const changed = await read(runPath(id));
    watched.run = changed ?? watched.run;
    if (changed || goesOn(watched.run)) draw(); // The times of a run that goes on change by themselves.
  };
  watched = { id, stop: poll(RUN_PAUSE, step, (problem) => report("run", problem)) };
}

function draw() {
  if (!address().run && runs?.length) settleOn({ ...address(), run: topRuns(runs)[0].id });
  const id = address().run;
  if (id && id !== watched?.id) watch(id);
  if (runs) drawRuns(runs, id);
  if (watched?.run) drawRun(watched.run);
  setTabStops();
}

async function readList(read) {
  const changed = await read("/api/runs");
  if (!changed) return;
  runs = changed;
  draw();
}

addEventListener("popstate", draw);
addEventListener("redraw", draw);
addEventListener("keydown", moveByArrow);
poll(LIST_PAUSE, readList, (problem) => report("list", problem));
draw();
