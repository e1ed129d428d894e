loop: plans-chain.loop.yaml
cases:
  - name: each plan is mended and committed before the next begins
    play:
      dev-1: [{ exit: 0 }]
      test-1: [{ exit: 1 }, { exit: 0 }]
      fix-1: [{ exit: 0 }]
      commit-1: [{ exit: 0 }]
      dev-2: [{ exit: 0 }]
      test-2: [{ exit: 1 }, { exit: 0 }]
      fix-2: [{ exit: 0 }]
      commit-2: [{ exit: 0 }]
      dev-3: [{ exit: 0 }]
      test-3: [{ exit: 1 }, { exit: 0 }]
      fix-3: [{ exit: 0 }]
      commit-3: [{ exit: 0 }]
    expect:
      path: [dev-1, test-1, fix-1, test-1, commit-1,
             dev-2, test-2, fix-2, test-2, commit-2,
             dev-3, test-3, fix-3, test-3, commit-3, done]
      status: ok
      prompts: { dev-2: 2-api.md, commit-3: 3-pages.md }
