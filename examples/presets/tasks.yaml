# Works through a task list: a commit for each task that passes, a revert for each that does not.
name: tasks
entry: baseline
defaults:
  agent: <<agent>>
  timeout: 1h
  on_error: park
  on_cap: park
sessions: { worker: }
preflight: { clean: true }
require:
  - { reach: commit, after: test.exit_0, since: [task, work, fix] }
nodes:
  # With tests that are red from the start, every task would be reverted.
  baseline:
    type: command
    cmd: <<test>>
    next: read
  # What the tests leave in the tree would end up in the first commit.
  read:
    type: command
    on_enter: { clean: true }
    env:
      TASKS: <<tasks>>
    cmd: cat -- "$TASKS"
    next: task
  task:
    type: each
    tasks: <<tasks>>
    on: { item: work, done: done }
  work:
    type: prompt
    session: worker
    new_session: true
    visits_per: task
    prompt: |
      Do task {{nodes.task.index}} of {{nodes.task.count}}, with tests:

      {{nodes.task.item}}

      Read the code around it first, and follow its style. The other tasks get their own turns, so do
      only this one. If part of it is in the tree already, go on from there.
      Do not commit or edit the task list: your work is committed for you once this command passes.
      <<test>>
      {{note}}
    next: test
  test:
    type: command
    visits_per: task
    cmd: <<test>>
    on: { exit_0: commit, exit_non_zero: fix }
  fix:
    type: prompt
    session: worker
    max_visits: 3
    visits_per: task
    on_cap: revert
    prompt: |
      The tests passed before this task, and now fail: {{nodes.task.item}}
      Their output is in {{nodes.test.log_path}}.
      Find the cause and mend it. Do not weaken, skip or delete a check, and do not commit. {{note}}
    next: test
  commit:
    type: commit
    visits_per: task
    message: "{{nodes.task.item.title}}"
    next: task
  revert:
    type: revert
    visits_per: task
    to: task
    next: task
  done: { type: stop }
