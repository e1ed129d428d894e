preset: tasks
params: { tasks: TODO.md, test: make check, jobs: 2 }
x-ok: &ok { exit: 0 }
x-red: &red { exit: 1 }
cases:
  - name: each open task is committed under its title, and a conflict is resolved
    play:
      baseline: [*ok]
      read: [*ok]
      task:
        - tasks_text: |
            - [x] Add login
            - [ ] Add search
            - [ ] Add paging
              Twenty rows to a page.
        - ok
        - play
      task/start: [*ok]
      task/work: [*ok]
      task/test: [*red, *ok]
      task/fix: [*ok]
      task/commit: [*ok]
      task.replay: [ok, conflict]
    expect:
      path: [baseline, read, task,
        task.replay, task.verify, task.land,
        task.replay, task.resolve, task.replay, task.verify, task.land, done]
      status: ok
      prompts: { task/work: Twenty rows, task/commit: Add paging, task.verify: make check }
  - name: no child parks, whatever goes wrong in it
    play:
      baseline: [*ok]
      read: [*ok]
      task: [{ tasks: [agent fails, stays red, changes nothing, hook refuses] }, play, play, play, play]
      task/start: [*ok, *ok, *ok, *ok]
      task/work: [*red, *ok, *ok, *ok]
      task/test: [*red, *red, *red, *red, *ok, *ok]
      task/fix: [*ok, *ok, *ok]
      task/commit: [unchanged, *red]
      task/own-commits: [*red]
    expect:
      path: [baseline, read, task, task.keep, task.keep, task.keep, task.keep, tasks-left]
      status: completed_with_failures
