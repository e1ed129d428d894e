# An agent plans a change, you approve the plan, and the agent builds it until the tests pass.
#
#   loopdesk run feature.loop.yaml --set subject="a dark mode"
name: feature
entry: plan

inputs: { required: [subject], optional: [ticket] }

# A failure that no edge handles parks the run, which then waits for you.
defaults: { agent: claude, timeout: 45m, on_error: park }

# Nodes that name the same session share one conversation.
sessions: { main: }

# Documents and questions are files in the run folder.
questions: { file: "Q-{n}.md" }
artifacts:
  plan: { file: plan.md }

# Three tries at a usable document, and twenty dollars for the run.
limits: { opens: 3, cost_usd: 20 }

# Nothing is built from a plan that you have not approved, and nothing is done untested.
require:
  - { reach: build, after: sign-off.approve, since: [plan] }
  - { reach: done, after: test.exit_0, since: [build, fix] }

nodes:
  plan:
    type: prompt
    session: main
    writes: plan
    prompt: Plan this change. {{inputs.subject}}
    # The status in the plan's frontmatter picks the edge.
    outcomes: { ok: sign-off, needs-decisions: { ask: plan }, blocked: park }

  sign-off:
    type: gate
    label: Is this plan right?
    freezes: [plan] # once approved, a change to it parks the run
    on: { approve: build, reject: plan }

  build:
    type: prompt
    session: main
    prompt: Carry out {{artifacts.plan.path}}. {{note}}
    human: [plan] # if the run parks here, you may send it back
    next: test

  test:
    type: command
    cmd: go test ./... # your own test command goes here
    on: { exit_0: done, exit_non_zero: fix }

  fix:
    type: prompt
    session: main
    prompt: "Make the tests pass:\n{{nodes.test.stdout}}"
    next: test

  done: { type: stop }
