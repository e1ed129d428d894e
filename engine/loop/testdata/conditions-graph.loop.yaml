name: conditions-graph
entry: early
defaults: { on_error: park }
finally: tidy
artifacts: { notes: { file: notes.md } }
outputs: { notes: "{{artifacts.notes.path}}" }
require:
  - { reach: ship, after: good.then }
  - { reach: all, after: early.then }
  - { reach: tidy, after: good.then }
nodes:
  early: { type: if, test: nodes.lint.exit_code == 0, then: all, else: all }
  all: { type: parallel, branches: [lint, docs, test], enough: 2, next: good }
  lint: { type: command, cmd: ls }
  docs: { type: command, cmd: ls, when: input != "" }
  test: { type: command, cmd: ls, when: "(nodes.lint.exit_code ?? 0) == 0 || nodes.docs.json?.ok == true" }
  good: { type: if, test: nodes.docs.json.n != nil && nodes.docs.json.n > 3, then: ship, else: spin }
  spin: { type: if, test: visit > 3, then: park, else: spin, max_visits: 9 }
  ship: { type: command, cmd: "echo {{nodes.docs.stdout}} {{nodes.lint.json.n}} {{nodes.lint.stdout}} {{nodes.test.stdout?}}" }
  tidy: { type: command, cmd: "echo {{nodes.all.exit_code}} {{nodes.ship.stdout?}}" }
