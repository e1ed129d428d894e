loop: plan.loop.yaml
cases:
  - name: only green work is committed
    inputs: { plan: docs/plan.md }
    play:
      dev: [{ exit: 0 }]
      test: [{ exit: 1 }, { exit: 0 }]
      fix: [{ exit: 0 }]
      commit: [{ exit: 0 }]
    expect:
      path: [dev, test, fix, test, commit]
      status: ok
      prompts: { commit: Carry out docs/plan.md }
