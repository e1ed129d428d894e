loop: default.loop.json
cases:
  - name: a question, a rejection, then a failed verification
    inputs: { subject: dark mode }
    play:
      plan: [needs-decisions, { answer: Follow the system. }, ok, ok]
      gate: [reject, approve]
      build: [ok, ok]
      verify: [fail, pass]
    expect:
      path: [plan, plan, gate, plan, gate, build, verify, build, verify, done]
      status: ok
      prompts: { verify: "subject: dark mode" }

  - name: the planner is told what its guard refused
    inputs: { subject: dark mode }
    play:
      plan: [{ status: ok, problems: [the plan has no steps] }, blocked]
    expect:
      path: [plan, plan]
      status: parked
      prompts: { plan: the plan has no steps }

  - name: a person sends blocked work back
    inputs: { subject: dark mode }
    play:
      plan: [ok, ok, ok]
      gate: [approve, approve]
      build: [blocked, { move: plan }, ok, ok]
      verify: [blocked, { move: build }, blocked, { move: plan }]
    expect:
      path: [plan, gate, build, plan, gate, build, verify, build, verify, plan, gate]
      status: gate
