# Runs a command, and has an agent mend what it reports until it passes.
name: fix-until-green
entry: test
defaults:
  agent: <<agent>>
  timeout: 1h
  on_error: park
sessions: { fixer: }
nodes:
  test:
    type: command
    cmd: <<test>>
    max_visits: 6
    on: { exit_0: done, exit_non_zero: fix }
  fix:
    type: prompt
    session: fixer
    on_cap: park
    prompt: |
      This command fails, and its output is in {{nodes.test.log_path}}:
      <<test>>
      Find the cause and mend it. Do not weaken, skip or delete a check. {{note}}
    next: test
  done: { type: stop }
