# Plans the change that -i gives, takes your feedback until you approve, and builds it.
name: propose
entry: plan
defaults:
  agent: <<agent>>
  timeout: 1h
  on_error: park
  on_cap: park
sessions: { planner: , builder: }
questions: { file: "Q-{n}.md" }
artifacts:
  plan: { file: plan.md }
require:
  - { reach: build, after: sign-off.approve, since: [plan] }
  - { reach: done, after: test.exit_0, since: [build, fix] }
nodes:
  plan:
    type: prompt
    session: planner
    permissions: read
    writes: plan
    prompt: |
      Plan this change, and do not make it yet:

      {{input}}

      Read the code first. Write for a builder who will have only the plan: the goal, what is left out, the
      steps with their files, the tests that will show it works, and the risks. Ask only about choices that the
      code cannot settle. If a note rejects an earlier plan, revise that plan to meet each of its points.
    outcomes: { ok: sign-off, needs-decisions: { ask: plan }, blocked: park }
  sign-off:
    type: gate
    label: Build this plan? To have it changed, reject it with a note.
    freezes: [plan]
    on: { approve: build, reject: plan }
  build:
    type: prompt
    session: builder
    prompt: |
      Carry out all of this approved plan, with its tests, and nothing more. Do not commit. {{note}}

      {{artifacts.plan}}
    human: [plan]
    next: test
  test:
    type: command
    visits_per: build
    cmd: <<test>>
    on: { exit_0: done, exit_non_zero: fix }
  fix:
    type: prompt
    session: builder
    max_visits: 3
    visits_per: build
    prompt: |
      This command fails, and its output is in {{nodes.test.log_path}}:
      <<test>>
      Find the cause and mend it. Do not weaken, skip or delete a check, and do not commit. {{note}}
    next: test
  done: { type: stop }
