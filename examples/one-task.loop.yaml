# Does one task and commits it if the tests pass. The backlog example runs it for each task.
name: one-task
entry: work
inputs: { required: [task, title] }
defaults: { agent: claude }
nodes:
  work:
    type: prompt
    prompt: "Do this task, with tests. Do not commit.\n{{inputs.task}}"
    on: { exit_0: test, exit_non_zero: gave-up }
  test: { type: command, cmd: make test, on: { exit_0: commit, exit_non_zero: gave-up } }
  commit: { type: commit, message: "{{inputs.title}}", on: { exit_0: done, exit_non_zero: gave-up } }
  done: { type: stop }
  gave-up: { type: stop, status: failed }
