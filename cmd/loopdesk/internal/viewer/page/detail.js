// The chosen visit: its facts, its prompt or command, and one view of what it did.
import { drawAbout } from "./about.js";
import { address, go } from "./address.js";
import { readChanges } from "./changes.js";
import { byId, html, note, show } from "./dom.js";
import { followOutput } from "./output.js";
import { Panel } from "./panel.js";
import { runPath, visitPath } from "./server.js";
import { followTranscript } from "./transcript.js";

const prompt = new Panel("prompt", 1000);
const content = new Panel("content", 250);

const VIEWS = [
  { name: "output", label: "Output", suits: (visit) => visit?.launches },
  { name: "transcript", label: "Transcript", suits: (visit) => visit?.launches && visit.kind === "prompt" },
  { name: "changes", label: "Changes", suits: (visit) => visit?.launches },
  { name: "run-changes", label: "Whole change", suits: () => true },
];

export function closeDetail() {
  prompt.close();
  content.close();
}

function followPrompt(element, path) {
  return async (read) => {
    const input = await read(`${path}/input`);
    if (!input) return false;
    const whole = html("a", { href: `${path}/prompt`, target: "_blank" }, "Open it whole");
    show(element,
      input.text ? html("pre", {}, input.text) : note("None was recorded."),
      input.cut && note("It is cut short. ", whole));
    return input.done;
  };
}

function openView(run, visit, name) {
  if (name === "run-changes") {
    const path = `${runPath(run.id)}/changes`;
    content.open(`${path} ${run.state}`, (element) => readChanges(element, path, run.tone === "active"));
    return;
  }
  const path = `${visitPath(run, visit)}/${name}`;
  if (name === "output") content.open(path, (element) => followOutput(element, path));
  else if (name === "transcript") content.open(path, (element) => followTranscript(element, path));
  else content.open(`${path} ${visit.ended}`, (element) => readChanges(element, path, !visit.ended));
}

function viewButton({ name, label }, current) {
  const onclick = () => go({ ...address(), view: name });
  return html("button", { "data-key": name, "aria-pressed": name === current, onclick }, label);
}

function downloadLink(run, visit) {
  const download = `${run.id}-${visit.index}-${visit.node}.log`;
  return html("a", { id: "whole-log", href: `${visitPath(run, visit)}/log`, download }, "Download");
}

export function drawDetail(run, chosen) {
  const { visit } = chosen;
  drawAbout(run, chosen);

  const views = VIEWS.filter((view) => view.suits(visit));
  const asked = views.find((view) => view.name === address().view);
  const current = asked?.name ?? (visit?.launches ? "output" : undefined);
  show(byId("views"), views.map((view) => viewButton(view, current)));
  show(byId("view-tools"), current === "output" && downloadLink(run, visit));
  byId("content").hidden = !current;
  if (current) openView(run, visit, current);
  else content.close();

  const hasPrompt = current === "output" || current === "transcript";
  byId("input").hidden = !hasPrompt;
  if (hasPrompt) prompt.open(visitPath(run, visit), (element) => followPrompt(element, visitPath(run, visit)));
  else prompt.close();
}
