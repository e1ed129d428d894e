# One template, used twice. It needs no agent.
name: templated
entry: make-1
defaults: { on_error: park }
templates:
  stage:
    params: [n, word, then]
    nodes:
      make-{{n}}: { type: command, cmd: "echo {{word}}", next: "check-{{n}}" }
      check-{{n}}:
        type: command
        cmd: test {{nodes.make-{{n}}.stdout}} = {{word}}
        on: { exit_0: "{{then}}", exit_non_zero: park }
instances:
  - { template: stage, vars: { n: 1, word: first, then: make-2 } }
  - { template: stage, vars: { n: 2, word: second, then: done } }
nodes:
  done: { type: stop }
