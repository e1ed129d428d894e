import { closeDetail, drawDetail } from "./detail.js";
import { byId, clock, cost, duration, goesOn, html, joined, runEnd, runLink, runPath, show, tokens } from "./dom.js";
import { drawGraph } from "./graph.js";
import { drawNeeds } from "./needs.js";
import { drawWaterfall } from "./waterfall.js";

const query = new URLSearchParams(location.search);
let run;
let events;
let listed;
let centred;

function report(problem) {
  byId("problem").textContent = problem;
  byId("problem").hidden = !problem;
}

// What the address names; else the newest visit that is open, or the last.
function selection() {
  const node = query.get("node");
  if (!node) {
    const visit = run.visits.findLast((v) => !v.ended) ?? run.visits.at(-1);
    return { node: visit?.node ?? run.entry, visit };
  }
  const visits = run.visits.filter((v) => v.node === node);
  return { node, visit: visits.find((v) => v.index === Number(query.get("visit"))) ?? visits.at(-1) };
}

function select(node, visit) {
  for (const [name, value] of Object.entries({ node, visit })) {
    if (value) query.set(name, value);
    else query.delete(name);
  }
  history.replaceState(null, "", `?${query}`);
  draw();
}

// Draws the parts that change as time passes.
function drawTimed() {
  const { node, visit } = selection();
  show(byId("head"),
    html("div", { class: `title ${run.tone}` },
      html("h1", {}, run.loop),
      html("span", { class: "pill" }, run.state),
      html("small", {}, joined(run.item, run.id, duration(runEnd(run) - Date.parse(run.started)), tokens(run.usage), cost(run.usage))),
      run.parent && html("small", {}, "child of ", runLink(run.parent)),
      query.has("node") && goesOn(run) && html("button", { "data-key": "follow", click: () => select() }, "Follow the run")),
    [run.input, run.needs.length === 0 && run.tone !== "good" && run.reason].map((text) => text && html("p", { title: text }, text)));
  drawWaterfall(run, visit, select);
  drawDetail(run, node, visit, select);
}

function draw() {
  const { node } = selection();
  document.title = joined(run.state, run.loop, "Loopdesk");
  byId("panes").hidden = false;
  drawNeeds(run);
  drawGraph(run, node, select);
  drawTimed();
  if (node !== centred) byId("graph").querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  centred = node;
}

async function get(path) {
  const response = await fetch(path).catch(() => {
    throw new Error("The viewer has stopped, and this page is no longer up to date. To go on, run: loopdesk view");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

async function watchRun(id) {
  run = await get(runPath(id));
  if (document.hidden) return;
  draw();
  events = new EventSource(`${runPath(id)}/events`);
  events.addEventListener("run", ({ data }) => {
    run = JSON.parse(data);
    draw();
  });
  events.addEventListener("error", () => events.close()); // The next refresh finds out why.
}

function drawList(runs) {
  const entry = (r) => html("a", { href: `?${new URLSearchParams({ run: r.id })}`, class: r.tone, "data-key": r.id, "aria-current": r.id === query.get("run") },
    html("span", { class: "title" }, html("b", {}, r.loop || r.id), html("span", { class: "pill" }, r.state)),
    html("small", {}, r.id),
    html("small", {}, joined(goesOn(r) && r.at, r.item, r.started && clock(r.started), cost(r.usage))));
  const now = JSON.stringify(runs);
  if (now !== listed) show(byId("runs"), runs.length ? runs.map(entry) : html("p", { class: "notice" }, "No runs yet. Start one with: loopdesk run FILE"));
  listed = now;
}

async function refresh() {
  const all = await get("/api/runs");
  const ids = new Set(all.map((r) => r.id));
  const runs = all.filter((r) => !ids.has(r.parent)); // A child is reached through its parent.
  if (!query.get("run") && runs.length) query.set("run", runs[0].id);
  drawList(runs);
  if (query.get("run") && (!events || events.readyState === EventSource.CLOSED)) await watchRun(query.get("run"));
}

// A browser has six connections for all its tabs, so one that is out of sight gives up its streams.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) return;
  events?.close();
  closeDetail();
});

// Drawing anew would swallow a click that is under way, or drop the text that is selected.
const inUse = () => document.querySelector("button:active, a:active") || getSelection().toString();
setInterval(() => events?.readyState === EventSource.OPEN && goesOn(run) && !inUse() && drawTimed(), 1000);

for (;;) {
  if (!document.hidden) await refresh().then(() => report(""), (error) => report(error.message));
  await new Promise((resolve) => setTimeout(resolve, 2000));
}
