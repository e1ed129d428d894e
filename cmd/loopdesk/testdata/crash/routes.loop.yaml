name: routes
entry: rounds
nodes:
  rounds: { type: each, items: [a, b, c, d], on: { item: pick, done: done } }
  pick:
    type: gate
    ask: [{ name: depth, choices: [quick, deep] }, tag]
    on: { approve: checks, reject: rounds, unchecked: deep }
  checks: { type: parallel, branches: [always, if-deep], next: deep }
  always: { type: command, cmd: "sh note.sh {{nodes.pick.json.tag}}" }
  if-deep: { type: command, cmd: "sh note.sh {{nodes.pick.json.tag}}", when: nodes.pick.json.depth == "deep" }
  deep: { type: if, test: nodes.pick.json.depth == "deep", then: two, else: one }
  one: { type: subloop, loop: child.loop.yaml, with: { tag: "{{nodes.pick.json.tag}}" }, next: after-one }
  two: { type: subloop, loop: child.loop.yaml, items: [x, y], max: 2, with: { tag: "{{nodes.pick.json.tag}}-{{nodes.two.item}}" }, next: after-two }
  after-one: { type: command, cmd: "sh note.sh {{nodes.one.json.tag}}", next: rounds }
  after-two: { type: command, cmd: "sh note.sh {{nodes.two.json.0.outputs.tag}},{{nodes.two.json.1.outputs.tag}}", next: rounds }
  done: { type: stop }
