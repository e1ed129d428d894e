# Does one task and commits it. It never parks: a task that cannot be done fails, and the others go on.
name: task
entry: start
inputs:
  required: [task, message]
defaults:
  agent: <<agent>>
  timeout: 1h
sessions: { worker: }
require:
  - { reach: commit, after: test.exit_0, since: [work, fix] }
nodes:
  start: { type: command, cmd: git rev-parse HEAD, next: work }
  work:
    type: prompt
    session: worker
    prompt: |
      Do this task, with tests:

      {{inputs.task}}

      Read the code around it first, and follow its style. Others work in other copies of the repository,
      so do only this task. If part of it is in the tree already, go on from there.
      Do not commit or edit a task list: your work is committed for you once this command passes.
      <<test>>
      {{note}}
    on: { exit_0: test, exit_non_zero: agent-failed }
  test:
    type: command
    cmd: <<test>>
    on: { exit_0: commit, exit_non_zero: fix }
  fix:
    type: prompt
    session: worker
    max_visits: 3
    on_cap: tests-still-fail
    prompt: |
      The tests passed before this task, and now fail: {{inputs.task}}
      Their output is in {{nodes.test.log_path}}.
      Find the cause and mend it. Do not weaken, skip or delete a check, and do not commit. {{note}}
    on: { exit_0: test, exit_non_zero: agent-failed }
  commit:
    type: commit
    message: "{{inputs.message}}"
    on: { unchanged: own-commits, exit_0: done, exit_non_zero: commit-refused }
  # Some agents commit their work although they are told not to.
  own-commits:
    type: command
    env:
      START: "{{nodes.start.stdout}}"
    cmd: git diff --quiet $START HEAD --; test $? = 1
    on: { exit_0: done, exit_non_zero: nothing-changed }
  done: { type: stop }
  agent-failed: { type: stop, status: failed }
  tests-still-fail: { type: stop, status: failed }
  nothing-changed: { type: stop, status: failed }
  commit-refused: { type: stop, status: failed }
