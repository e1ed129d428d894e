# Carries out one written plan and commits it.
#   loopdesk run plan.loop.yaml --set plan=docs/plans/search.md
name: one-plan
entry: dev
inputs: { required: [plan] }
defaults: { agent: claude, on_error: park }
sessions: { main: }
nodes:
  dev: { type: prompt, session: main, prompt: "Carry out {{inputs.plan}}. Do not commit.", next: test }
  test:
    type: command
    cmd: make lint test
    on: { exit_0: commit, exit_non_zero: fix }
  fix: { type: prompt, session: main, prompt: "Mend what {{nodes.test.log_path}} reports.", next: test }
  commit:
    type: commit
    message: Carry out {{inputs.plan}}
    terminal: true
