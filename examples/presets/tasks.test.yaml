preset: tasks
params: { tasks: TODO.txt, test: make check }
x-ok: &ok { exit: 0 }
x-red: &red { exit: 1 }
cases:
  - name: a task that stays red is reverted, and the next has fixes of its own
    play:
      read: [{ stdout: "Add search\nAdd paging\n" }]
      baseline: [*ok]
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
