// Turns terminal text into elements. The server leaves no escape sequence in it but those for colours and styles.
import { html } from "./dom.js";

const TOKENS = /(\x1b\[[\d;:]*m|\r*\n|\r)/;
const SETS = { 1: "bold", 2: "dim", 3: "italic", 4: "underline", 7: "inverse", 9: "struck" };
const CLEARS = { 22: ["bold", "dim"], 23: ["italic"], 24: ["underline"], 27: ["inverse"], 29: ["struck"] };
const CUBE = [0, 95, 135, 175, 215, 255];

// A colour is a number from 0 to 7, which the theme draws, or [red, green, blue].
function paletteColour(index) {
  if (index < 16) return index % 8;
  if (index >= 232) return Array(3).fill(8 + 10 * (index - 232));
  return [36, 6, 1].map((size) => CUBE[Math.floor((index - 16) / size) % 6]);
}

// Takes the codes that follow a 38 or a 48, and returns their colour.
function takeColour(codes) {
  if (codes.shift() === 5) return paletteColour(codes.shift() ?? 0);
  return [codes.shift() ?? 0, codes.shift() ?? 0, codes.shift() ?? 0];
}

// Returns the codes of a sequence. A colour may be written with colons, as 38:5:N or 38:2::R:G:B.
function codesOf(sequence) {
  return sequence.slice(2, -1).split(";").flatMap((parameter) => {
    const [code, ...rest] = parameter.split(":").map(Number);
    if (code === 4 && rest[0] === 0) return [24];
    if (code !== 38 && code !== 48 && code !== 58) return [code];
    return rest.length > 4 ? [code, rest[0], ...rest.slice(-3)] : [code, ...rest];
  });
}

// Returns the style that is in force after a sequence.
function restyle(before, sequence) {
  let style = { ...before };
  const codes = codesOf(sequence);
  while (codes.length > 0) {
    const code = codes.shift();
    const isWithin = (first) => code >= first && code < first + 8;
    if (code === 0) style = {};
    else if (code in SETS) style[SETS[code]] = true;
    else if (code in CLEARS) for (const name of CLEARS[code]) delete style[name];
    else if (isWithin(30) || isWithin(90)) style.text = code % 10;
    else if (isWithin(40) || isWithin(100)) style.ground = code % 10;
    else if (code === 38) style.text = takeColour(codes);
    else if (code === 48) style.ground = takeColour(codes);
    else if (code === 58) takeColour(codes); // The colour of an underline is not drawn.
    else if (code === 39) delete style.text;
    else if (code === 49) delete style.ground;
  }
  return style;
}

// Returns the lines of a text, each as a list of { text, style }.
export function parseLines(text) {
  const lines = [[]];
  let style = {};
  let returned = false;
  for (const token of text.split(TOKENS).filter(Boolean)) {
    if (token.startsWith("\x1b")) {
      style = restyle(style, token);
    } else if (token.endsWith("\n")) {
      lines.push([]);
    } else if (token === "\r") {
      returned = true;
    } else {
      // A progress bar draws over its own line, so only what follows the last carriage return counts.
      if (returned) lines.at(-1).length = 0;
      returned = false;
      lines.at(-1).push({ text: token, style });
    }
  }
  return lines;
}

function drawPiece({ text, style }) {
  const classes = Object.values(SETS).filter((name) => style[name]);
  let css = "";
  for (const [part, prefix] of [["text", "ansi"], ["ground", "ground"]]) {
    const colour = style[part];
    if (Array.isArray(colour)) css += `--own-${part}: rgb(${colour.join(" ")});`;
    if (colour !== undefined) classes.push(Array.isArray(colour) ? `own-${part}` : `${prefix}${colour}`);
  }
  if (classes.length === 0) return text;
  return html("span", { class: classes.join(" "), style: css || undefined }, text);
}

export const drawLines = (lines) => lines.map((pieces, i) => [i > 0 && "\n", pieces.map(drawPiece)]);
export const coloured = (text) => drawLines(parseLines(text));
