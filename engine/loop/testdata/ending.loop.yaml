name: ending
entry: work
finally: clean
defaults: { on_error: clean, preamble: "So far: {{status}}" }
outputs:
  good: "{{status}} {{nodes.work.stdout}}"
  visit: "{{note}}"
  late: "{{nodes.clean.stdout}}"
nodes:
  work: { type: command, cmd: "echo {{status}}", next: more }
  more: { type: command, cmd: "true" }
  clean: { type: command, cmd: "echo {{status}}", env: { HOW: "{{status}}" }, next: work, retry: { times: 2 } }
