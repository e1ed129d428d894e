loop: backlog.loop.yaml
cases:
  - name: a child is played through, and merged after its conflict is resolved
    play:
      tasks: [{ tasks: [Add search] }, play]
      tasks/work: [{ exit: 0 }]
      tasks/test: [{ exit: 0 }]
      tasks/commit: [{ exit: 0 }]
      tasks.replay: [conflict]
    expect:
      path: [tasks, tasks.replay, tasks.resolve, tasks.replay, tasks.verify, tasks.land, done]
      prompts: { tasks/work: Add search }
  - name: a task that fails, and one that stays red when it is merged, are reported
    play:
      tasks: [{ tasks: [Add search, Add paging] }, failed, ok]
      tasks.verify: [{ exit: 1 }, { exit: 1 }, { exit: 1 }]
      report: [{ exit: 0 }]
    expect:
      status: completed_with_failures
      prompts: { report: ['"status":"failed"', '"status":"unmerged"'] }
