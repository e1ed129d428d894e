# Carries out plans in order, with a fresh session and a commit for each. Add an instance for each plan.
name: plans-chain
entry: dev-1
defaults: { agent: claude, on_error: park }
templates:
  plan:
    params: [n, file, then]
    nodes:
      dev-{{n}}: { type: prompt, session: "plan-{{n}}", prompt: "Carry out {{file}}. Do not commit.", next: "test-{{n}}" }
      test-{{n}}: { type: command, cmd: make test, on: { exit_0: "commit-{{n}}", exit_non_zero: "fix-{{n}}" } }
      fix-{{n}}: { type: prompt, session: "plan-{{n}}", prompt: "Mend what {{nodes.test-{{n}}.log_path}} reports.", next: "test-{{n}}" }
      commit-{{n}}: { type: commit, message: "Carry out {{file}}", next: "{{then}}" }
instances:
  - { template: plan, vars: { n: 1, file: docs/plans/1-schema.md, then: dev-2 } }
  - { template: plan, vars: { n: 2, file: docs/plans/2-api.md, then: dev-3 } }
  - { template: plan, vars: { n: 3, file: docs/plans/3-pages.md, then: done } }
nodes:
  done: { type: stop }
