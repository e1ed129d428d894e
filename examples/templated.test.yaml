loop: templated.loop.yaml
cases:
  - name: each stage checks its own word
    play:
      make-1: [{ stdout: first }]
      check-1: [{ exit: 0 }]
      make-2: [{ stdout: second }]
      check-2: [{ exit: 0 }]
    expect:
      path: [make-1, check-1, make-2, check-2, done]
      status: ok
      prompts: { check-2: test second = second }
  - name: a failed check parks the run until it is resumed
    play:
      make-1: [{ stdout: first }]
      check-1: [{ exit: 1 }, { move: check-1 }, { exit: 0 }]
      make-2: [{ stdout: other }]
      check-2: [{ exit: 1 }]
    expect: { path: [make-1, check-1, check-1, make-2, check-2], status: parked }
