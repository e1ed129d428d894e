loop: tour.loop.yaml
cases:
  - name: a question, a rejection, then a fix
    play:
      plan: [needs-decisions, { answer: In English., option: A }, ok, ok]
      sign-off: [reject, { status: approve, note: Keep it short. }]
      build: [{ exit: 0 }]
      test: [{ exit: 1, stdout: no greeting }, { exit: 0 }]
      fix: [{ exit: 0 }]
    expect:
      path: [plan, plan, sign-off, plan, sign-off, build, test, fix, test, done]
      status: ok
      prompts: { build: Keep it short., fix: no greeting }
