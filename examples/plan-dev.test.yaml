loop: plan-dev.loop.yaml
cases:
  - name: every fix is followed by all the checks
    input: docs/plans/search.md
    play:
      dev: [{ exit: 0 }]
      review: [{ exit: 0 }]
      types: [{ exit: 1 }, { exit: 0 }, { exit: 0 }, { exit: 0 }]
      lint: [{ exit: 1 }, { exit: 0 }, { exit: 0 }]
      test: [{ exit: 1 }, { exit: 0 }]
      fix-types: [{ exit: 0 }]
      fix-lint: [{ exit: 0 }]
      fix-tests: [{ exit: 0 }]
      commit: [{ stdout: "Done.\nCOMMIT_OK" }]
    expect:
      path: [dev, review, types, fix-types, types, lint, fix-lint, types, lint, test, fix-tests, types, lint, test, commit, done]
      status: ok
      prompts: { dev: docs/plans/search.md, commit: docs/plans/search.md }
  - name: an agent that made no commit parks the run
    input: docs/plans/search.md
    play:
      dev: [{ exit: 0 }]
      review: [{ exit: 0 }]
      types: [{ exit: 0 }]
      lint: [{ exit: 0 }]
      test: [{ exit: 0 }]
      commit: [{ stdout: "A hook refused it, so I cannot say COMMIT_OK" }]
    expect: { path: [dev, review, types, lint, test, commit], status: parked }
