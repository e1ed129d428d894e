// What a visit or a run changed, as a diff with a part for each file.
import { html, note, show } from "./dom.js";
import { counted, sentence } from "./words.js";

const LINE_CLASSES = { "+": "added", "-": "removed", "@": "hunk" };
const MOST_OPEN_LINES = 400; // A file with a longer diff starts folded.

// Returns a file's name from the lines before its first hunk.
function nameIn(header) {
  const after = (prefix) => header.find((line) => line.startsWith(prefix))?.slice(prefix.length).trim();
  if (after("rename to ")) return `${after("rename from ")} → ${after("rename to ")}`;
  const sides = [after("+++ "), after("--- ")].filter((side) => side && side !== "/dev/null");
  // A binary or empty file is named only in the first line, where the second half is its new name.
  const both = after("diff --git ") ?? "";
  const name = sides[0] ?? both.slice(Math.ceil(both.length / 2));
  return name.replace(/^("?)[ab]\//, "$1");
}

function parseFile(text) {
  const lines = text.replace(/\n$/, "").split("\n");
  const firstHunk = lines.findIndex((line) => line.startsWith("@@"));
  const header = firstHunk < 0 ? lines : lines.slice(0, firstHunk);
  const hunks = lines.slice(header.length);
  const count = (sign) => hunks.filter((line) => line.startsWith(sign)).length;
  const remarks = header.filter((line) => /^(new|deleted|old|Binary) /.test(line));
  return { name: nameIn(header), lines: [...remarks, ...hunks], added: count("+"), removed: count("-") };
}

function tally(added, removed) {
  return [
    html("span", { class: "good result" }, ` +${added}`),
    html("span", { class: "bad result" }, ` −${removed}`),
  ];
}

function drawFile({ name, lines, added, removed }) {
  const drawLine = (line) => html("span", { class: LINE_CLASSES[line[0]] }, `${line}\n`);
  const open = lines.length <= MOST_OPEN_LINES ? "" : undefined;
  return html("details", { class: "file", "data-key": name, open },
    html("summary", {}, html("code", {}, name), tally(added, removed)),
    lines.length > 0 && html("pre", { class: "diff" }, lines.map(drawLine)));
}

const parsePatch = (patch) => patch.split(/^(?=diff --git )/m).filter(Boolean).map(parseFile);
export const drawPatch = (patch) => parsePatch(patch).map(drawFile);

function drawChanges({ patch, cut, unknown }) {
  if (unknown) return note(sentence(`the changes are not known: ${unknown}`));
  if (!patch) return note("No file was changed.");
  const files = parsePatch(patch);
  const sum = (field) => files.reduce((total, file) => total + file[field], 0);
  return [
    html("p", { id: "tally" }, `${counted(files.length, "file")} changed`, tally(sum("added"), sum("removed"))),
    cut && note("The diff is too long, and only its start is shown and counted."),
    files.map(drawFile),
  ];
}

// Returns the step that draws the changes at path. While work goes on, git has to look at every file of the project
// to find them, so they are read again only when the reader asks.
export function readChanges(pane, path, isUnderWay) {
  let isWanted = true;
  const refresh = () => note("The work goes on. ", html("button", { onclick: () => (isWanted = true) }, "Refresh"));
  return async (read) => {
    if (!isWanted) return false;
    const changes = await read(path);
    isWanted = false;
    if (changes) show(pane, isUnderWay && refresh(), drawChanges(changes));
    return !isUnderWay;
  };
}
