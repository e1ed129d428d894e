name: analysis
entry: build
defaults: { agent: claude }
artifacts: { notes: { file: notes.md } }
require:
  - { reach: ship, after: test.exit_0, since: [build, polish] }
nodes:
  build: { type: prompt, prompt: "Build. {{nodes.test.stdout?}} {{artifacts.notes}}", next: test, on_cap: report }
  test: { type: command, cmd: "make test && fi", on: { exit_0: polish, exit_non_zero: build } }
  polish: { type: prompt, writes: notes, outcomes: { ok: ship, stuck: spin } }
  report: { type: command, cmd: "echo {{nodes.test.stdout}} {{nodes.polish.stdout}}" }
  spin: { type: command, cmd: ls, on: { default: spin } }
  ship: { type: stop }
  lost: { type: stop }
