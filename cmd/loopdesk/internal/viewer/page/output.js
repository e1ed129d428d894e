// The live output of one visit. The server leaves no escape in it but colours.
import { byId, html, keepingEnd, show } from "./dom.js";

const MOST_CHARACTERS = 256 * 1024;
const MOST_LINES = 2000;
const MOST_PIECES = 10000;

// Returns the colour, 0 to 7 or undefined, that is in force after an SGR sequence.
function recolour(colour, parameters) {
  const codes = parameters.split(";").map(Number);
  for (let i = 0; i < codes.length; i++) {
    const code = codes[i];
    if (code === 0 || code === 38 || code === 39) colour = undefined;
    if ((code >= 30 && code <= 37) || (code >= 90 && code <= 97)) colour = code % 10;
    if (code === 38 || code === 48) i += codes[i + 1] === 5 ? 2 : 4;
  }
  return colour;
}

function coloured(text) {
  const parts = text.split(/\x1b\[([\d;:]*)m/);
  if (parts.length > MOST_PIECES) return parts.filter((_, i) => i % 2 === 0).join("");
  let colour;
  return parts.map((part, i) => {
    if (i % 2 === 0) return part && colour ? html("span", { class: `ansi${colour}` }, part) : part;
    colour = recolour(colour, part);
    return "";
  });
}

// A progress bar draws over its own line, so only what follows the last carriage return counts.
const overdrawn = (line) => line.split("\r").findLast(Boolean) ?? "";

// Shows the stream at url, and returns the function that stops it.
export function watchOutput(url) {
  const source = new EventSource(url);
  let text = "";
  let skipped = false;
  let frame;
  const draw = () => {
    const lines = text.split("\n");
    byId("skipped").textContent = skipped || lines.length > MOST_LINES ? "its end only" : "";
    keepingEnd(byId("output"), () => show(byId("output"), coloured(lines.slice(-MOST_LINES).map(overdrawn).join("\n"))));
  };
  const add = (more) => {
    skipped ||= text.length + more.length > MOST_CHARACTERS;
    text = (text + more).slice(-MOST_CHARACTERS);
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(draw);
  };
  const on = (event, take) => source.addEventListener(event, ({ data }) => take(JSON.parse(data)));
  on("start", ({ offset }) => ([text, skipped] = ["", offset > 0]));
  on("output", add);
  on("end", () => source.close());
  on("problem", (problem) => {
    add(`\n[loopdesk] ${problem}`);
    source.close();
  });
  return () => {
    source.close();
    cancelAnimationFrame(frame);
  };
}
