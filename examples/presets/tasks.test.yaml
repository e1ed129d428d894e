preset: tasks
params: { tasks: TODO.txt, test: make check }
x-ok: &ok { exit: 0 }
x-red: &red { exit: 1 }
cases:
  - name: a task that stays red is reverted, and the next has fixes of its own
    play:
      baseline: [*ok]
      read: [*ok]
      task: [{ tasks: [Add search, Add paging] }]
      work: [*ok, *ok]
      test: [*red, *red, *red, *red, *red, *ok]
      fix: [*ok, *ok, *ok, *ok]
      revert: [*ok]
      commit: [*ok]
    expect:
      path: [baseline, read,
        task, work, test, fix, test, fix, test, fix, test, revert,
        task, work, test, fix, test, commit,
        task, done]
      status: ok
      prompts: { work: [task 2 of 2, Add paging], commit: Add paging }
  - name: no task begins while the tests are red
    play:
      baseline: [*red]
    expect: { path: [baseline], status: parked }
  - name: the list is what read prints, and only its open tasks are done
    play:
      baseline: [*ok]
      read: [{ stdout: "# Backlog\n- [x] Add login\n- [ ] Add search\n" }]
      work: [*ok]
      test: [*ok]
      commit: [*ok]
    expect:
      path: [baseline, read, task, work, test, commit, task, done]
      prompts: { work: [task 1 of 1, Add search] }
