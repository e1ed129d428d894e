# Gives one task to several agents at once, and merges the work that you pick.
name: race
entry: baseline
defaults:
  timeout: 1h
  on_error: park
preflight: { clean: true }
nodes:
  # With tests that are red from the start, no agent could win.
  baseline:
    type: command
    cmd: <<test>>
    next: race
  race:
    type: subloop
    loop: <<child>>
    items: |
      <<agents>>
    agent: "{{nodes.race.item}}"
    with:
      task: "{{input}}"
      message: "{{input}}"
    max: <<jobs>>
    worktree: true
    merge:
      pick: true
      verify: <<test>>
    on: { exit_0: done, exit_non_zero: none-merged }
  done: { type: stop }
  none-merged: { type: stop, status: incomplete }
