preset: plan
params: { plan: docs/plan.md }
cases:
  - name: each check has its fixer
    play:
      dev: [{ exit: 0 }]
      review: [{ exit: 0 }]
      typecheck: [{ exit: 1 }, { exit: 0 }]
      fix-typecheck: [{ exit: 0 }]
      lint: [{ exit: 1 }, { exit: 0 }]
      fix-lint: [{ exit: 0 }]
      test: [{ exit: 1 }, { exit: 0 }]
      fix-test: [{ exit: 0 }]
      commit: [{ stdout: "Done.\nCOMMIT_OK\n" }]
    expect:
      path: [dev, review, typecheck, fix-typecheck, typecheck, lint, fix-lint, lint, test, fix-test, test, commit, done]
      status: ok
      prompts: { dev: docs/plan.md }
  - name: a mention of the word is no commit
    play:
      dev: [{ exit: 0 }]
      review: [{ exit: 0 }]
      typecheck: [{ exit: 0 }]
      lint: [{ exit: 0 }]
      test: [{ exit: 0 }]
      commit: [{ stdout: "A hook failed, so I cannot say COMMIT_OK" }]
    expect: { path: [dev, review, typecheck, lint, test, commit], status: parked }
