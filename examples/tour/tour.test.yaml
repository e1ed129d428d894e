loop: tour.loop.yaml
cases:
  - name: a question, a rejection, a fix, then a review
    play:
      plan: [needs-decisions, { answer: In English., option: A }, ok, ok]
      sign-off: [reject, { status: approve, note: Keep it short. }]
      build: [{ exit: 0 }]
      test: [{ exit: 1, stdout: no greeting }, { exit: 0 }, { exit: 0 }]
      fix: [{ exit: 0 }]
      ship: [{ status: reject, note: Drop the DEBUG line. }, approve]
      revise: [{ exit: 0 }]
    expect:
      path: [plan, plan, sign-off, plan, sign-off, build, test, fix, test, ship, revise, test, ship, done]
      status: ok
      prompts: { build: Keep it short., fix: no greeting, revise: Drop the DEBUG line. }
