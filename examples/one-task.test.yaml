loop: one-task.loop.yaml
x-inputs: &inputs { task: Add search to the list, title: Add search }
cases:
  - name: work that passes is committed
    inputs: *inputs
    play: { work: [{ exit: 0 }], test: [{ exit: 0 }], commit: [{ exit: 0 }] }
    expect: { status: ok, prompts: { commit: Add search } }
  - name: the agent fails
    inputs: *inputs
    play: { work: [{ exit: 1 }] }
    expect: { path: [work, gave-up] }
  - name: the tests fail
    inputs: *inputs
    play: { work: [{ exit: 0 }], test: [{ exit: 1 }] }
    expect: { path: [work, test, gave-up] }
  - name: a hook refuses the commit
    inputs: *inputs
    play: { work: [{ exit: 0 }], test: [{ exit: 0 }], commit: [{ exit: 1 }] }
    expect: { path: [work, test, commit, gave-up] }
