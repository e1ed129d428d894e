name: templates
entry: work-1
templates:
  cycle:
    params: [n, then]
    nodes:
      work-{{n}}: { type: command, cmd: "echo {{lable}}", on: { exit_0: {{then}}, exit_non_zero: work-{{n}} } }
instances:
  - { template: cycle, vars: { n: 1, then: work-2 } }
  - { template: cycle, vars: { n: 2, then: dnoe } }
  - { template: cycle, vars: { n: 2, than: done } }
  - { template: circle }
nodes:
  done: { type: stop }
