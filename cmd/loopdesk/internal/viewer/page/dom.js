// Makes elements and puts them on the page. A string only ever enters it as a text node or an attribute's value.

const SVG = "http://www.w3.org/2000/svg";
const HANDLERS = ["onclick", "onkeydown"];

export const byId = (id) => document.getElementById(id);

function setAttribute(element, name, value) {
  // The content security policy allows a style only when it is set in this way.
  if (name === "style") element.style.cssText = value;
  else element.setAttribute(name, value);
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (HANDLERS.includes(name)) element[name] = value;
    else if (value !== undefined) setAttribute(element, name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child) element.append(child);
  }
  return element;
}

export const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
export const svg = (tag, attributes, ...children) => fill(document.createElementNS(SVG, tag), attributes, children);
export const note = (...children) => html("p", { class: "notice" }, children);

// Makes a node on the page look like a fresh one of the same kind.
function update(node, fresh) {
  if (node.nodeType === Node.TEXT_NODE) {
    if (node.data !== fresh.data) node.data = fresh.data;
    return;
  }
  // Whether a <details> is open is the reader's choice.
  for (const name of node.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name !== "open" && node.getAttribute(name) !== value) setAttribute(node, name, value);
  }
  for (const name of HANDLERS) node[name] = fresh[name];
  updateChildren(node, fresh);
}

// Nodes are matched by their tag and their data-key or id; those that share all of that are matched in order.
const identity = (node) => `${node.nodeName} ${node.dataset?.key ?? node.id}`;

function updateChildren(parent, fresh) {
  const present = Map.groupBy(parent.childNodes, identity);
  for (const nodes of present.values()) nodes.reverse();
  const wanted = [...fresh.childNodes].map((child) => {
    const kept = present.get(identity(child))?.pop();
    if (kept) update(kept, child);
    return kept ?? child;
  });
  for (const leftOver of [...present.values()].flat()) leftOver.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

// Gives an element these children. It changes only what differs, so that the reader's focus, selection,
// scroll positions and half-made clicks outlast a redraw.
export function show(parent, ...children) {
  updateChildren(parent, fill(new DocumentFragment(), {}, children));
}
