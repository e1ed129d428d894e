# Three commands that pass a value along, and leave a trace. It needs no agent.
#   loopdesk run echo-trace.loop.yaml -i hello
name: echo-trace
entry: say
defaults: { on_error: park }
hooks: [{ type: trace_file }]
nodes:
  say:
    type: command
    cmd: printf '%s\n' {{input}}
    next: shout
  shout:
    type: command
    cmd: printf '%s\n' {{nodes.say.stdout}} | tr a-z A-Z
    next: report
  report:
    type: command
    cmd: printf '%s became %s\n' {{nodes.say.stdout}} {{nodes.shout.stdout}}
    terminal: true
