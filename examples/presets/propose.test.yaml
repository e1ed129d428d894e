preset: propose
params: { test: make check }
x-ok: &ok { exit: 0 }
cases:
  - name: the planner hears answers and feedback, and the builder gets the last plan
    input: Add a dark theme.
    play:
      plan: [needs-decisions, { answer: Follow the system. }, ok, { status: ok, document: Use CSS variables. }]
      sign-off: [{ status: reject, note: No new library. }, approve]
      build: [*ok]
      test: [{ exit: 1 }, *ok]
      fix: [*ok]
    expect:
      path: [plan, plan, sign-off, plan, sign-off, build, test, fix, test, done]
      status: ok
      prompts: { plan: [Add a dark theme., No new library.], build: Use CSS variables. }
  - name: a parked build can go back to planning
    input: Add a dark theme.
    play:
      plan: [ok, ok]
      sign-off: [approve]
      build: [{ exit: 1 }, { move: plan }]
    expect: { path: [plan, sign-off, build, plan, sign-off], status: gate }
