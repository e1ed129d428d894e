loop: dev.loop.yaml
cases:
  - name: red tests go to the fixer
    input: Add a dark theme.
    play:
      dev: [{ exit: 0 }]
      review: [{ exit: 0 }]
      challenge: [{ exit: 0 }]
      test: [{ exit: 2, stderr: theme_test failed }, { exit: 0 }]
      fix: [{ exit: 0 }]
    expect:
      path: [dev, review, challenge, test, fix, test, done]
      status: ok
      prompts: { dev: Add a dark theme., fix: theme_test failed }
  - name: an agent that fails parks the run
    play: { dev: [{ exit: 1 }] }
    expect: { path: [dev], status: parked }
