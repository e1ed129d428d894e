# Works off TODO.md three tasks at a time, each in a worktree, and merges those that pass.
name: backlog
entry: tasks
preflight: { clean: true }
limits: { cost_usd: 30 }
nodes:
  tasks:
    type: subloop
    loop: one-task.loop.yaml
    tasks: TODO.md
    with: { task: "{{nodes.tasks.item}}", title: "{{nodes.tasks.item.title}}" }
    max: 3
    worktree: true
    merge: { verify: make test, resolve: claude }
    on: { exit_0: done, exit_non_zero: report }
  report:
    type: prompt
    agent: claude
    permissions: read
    prompt: |
      Some of these tasks were not merged. Look at the branch of each, and say what is missing.
      {{nodes.tasks.json}}
    on: { default: tasks-left }
  done: { type: stop }
  tasks-left: { type: stop, status: incomplete }
