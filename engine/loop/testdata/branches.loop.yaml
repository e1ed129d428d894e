name: branches
entry: b
defaults: { agent: claude }
inputs: { optional: [{ name: depth, default: quik, choices: [quick, deep] }] }
sessions: { main: }
nodes:
  all: { type: parallel, branches: [a, b, a, list], next: a }
  a: { type: prompt, prompt: "{{nodes.all.stdout}} {{nodes.b.item}} {{nodes.list.json.x}}", session: main, next: all }
  b: { type: prompt, prompt: Go, session: main }
  list: { type: each, items: x, on: { item: pick } }
  pick: { type: command, cmd: ls, route: a..b, visits_per: pick, outcomes: { x: all }, next: all }
