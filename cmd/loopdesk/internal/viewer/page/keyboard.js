// An element with data-arrows is one stop for the Tab key, and the arrow keys move among its controls.

const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1, Home: -Infinity, End: Infinity };

const controlsOf = (group) => [...group.querySelectorAll("a, button, [role=button]")];
const isChosen = (control) => control.matches("[aria-pressed=true], [aria-current=true]");

// Leaves one control of each group in the order of the Tab key. It is called after drawing.
export function setTabStops() {
  for (const group of document.querySelectorAll("[data-arrows]")) {
    const controls = controlsOf(group);
    const focused = controls.find((control) => control === document.activeElement);
    const stop = focused ?? controls.find(isChosen) ?? controls[0];
    for (const control of controls) control.tabIndex = control === stop ? 0 : -1;
  }
}

export function moveByArrow(event) {
  const group = event.target.closest("[data-arrows]");
  const step = STEPS[event.key];
  if (!group || !step || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const controls = controlsOf(group);
  const wanted = controls.indexOf(event.target) + step;
  controls[Math.min(Math.max(wanted, 0), controls.length - 1)]?.focus();
  setTabStops();
}

// Returns the attributes that make any element act as a button does.
export function asButton(press) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault(); // Space would scroll.
    press();
  };
  return { role: "button", tabindex: -1, onclick: press, onkeydown };
}
