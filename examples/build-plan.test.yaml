loop: build-plan.loop.yaml
x-inputs: &inputs { plan: plan.md }
cases:
  - name: old complaints are cleared first, and a red result is repaired
    inputs: *inputs
    play:
      compile: [{}]
      vet: [{ exit: 1, stderr: unreachable code }, {}]
      tidy: [{}]
      build: [{}]
      trim: [{}]
      trim-again: [{}]
      verify: [{ exit: 1, stdout: FAIL TestSearch }, {}]
      repair: [{}]
      keep: [{ stdout: "[main 1a2b3c4] Carry out plan.md" }]
    expect:
      path: [compile, vet, tidy, vet, build, trim, trim-again, verify, repair, verify, keep, done]
      status: ok
      prompts: { tidy: unreachable code, build: the plan in plan.md, repair: FAIL TestSearch }
      outputs: { commit: "[main 1a2b3c4] Carry out plan.md" }
  - name: no agent is paid to work on a tree that does not compile
    inputs: *inputs
    play: { compile: [{ exit: 1 }] }
    expect: { path: [compile, unsound], status: error }
  - name: three repairs that fail park the run with nothing committed
    inputs: *inputs
    play:
      compile: [{}]
      vet: [{}]
      build: [{}]
      trim: [{}]
      trim-again: [{}]
      verify: [{ exit: 1 }, { exit: 1 }, { exit: 1 }, { exit: 1 }]
      repair: [{}, {}, {}]
    expect: { status: parked }
