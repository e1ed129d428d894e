loop: feature.loop.yaml
cases:
  - name: red tests go to the fixer
    inputs: { subject: dark mode }
    play:
      plan: [ok]
      sign-off: [approve]
      build: [{ exit: 0 }]
      test: [{ exit: 1, stdout: FAIL TestTheme }, { exit: 0 }]
      fix: [{ exit: 0 }]
    expect:
      path: [plan, sign-off, build, test, fix, test, done]
      status: ok
      prompts: { plan: dark mode, fix: FAIL TestTheme }

  - name: the planner hears an answer and a rejection
    inputs: { subject: dark mode }
    play:
      plan: [needs-decisions, { answer: Follow the system. }, ok, ok]
      sign-off: [{ status: reject, note: Keep the old colours too. }]
    expect:
      path: [plan, plan, sign-off, plan, sign-off]
      status: gate
      prompts: { plan: Keep the old colours too. }

  - name: a failed build can be sent back to the plan
    inputs: { subject: dark mode }
    play:
      plan: [ok, blocked]
      sign-off: [approve]
      build: [{ exit: 1 }, { move: plan, note: Split it in two. }]
    expect:
      path: [plan, sign-off, build, plan]
      status: parked
      prompts: { plan: Split it in two. }

  - name: the budget parks the run
    inputs: { subject: dark mode }
    play:
      plan: [{ status: ok, cost_usd: 20 }]
      sign-off: [approve]
    expect: { path: [plan, sign-off], status: parked }
