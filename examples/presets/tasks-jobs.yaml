# Works through a task list: each task in a worktree of its own, merged once the tests pass with it.
name: tasks
entry: baseline
defaults:
  timeout: 1h
  on_error: park
preflight: { clean: true }
nodes:
  # With tests that are red from the start, no task could be merged.
  baseline:
    type: command
    cmd: <<test>>
    next: read
  # What the tests leave in the tree would end up in each task's commit.
  read:
    type: command
    on_enter: { clean: true }
    env:
      TASKS: <<tasks>>
    cmd: cat -- "$TASKS"
    next: task
  task:
    type: subloop
    loop: <<child>>
    tasks: <<tasks>>
    with:
      task: "{{nodes.task.item}}"
      message: "{{nodes.task.item.title}}"
    max: <<jobs>>
    worktree: true
    merge:
      verify: <<test>>
      resolve: <<agent>>
    on: { exit_0: done, exit_non_zero: tasks-left }
  done: { type: stop }
  tasks-left: { type: stop, status: incomplete }
