preset: race
params: { agents: "claude,codex,gemini", test: make check }
cases:
  - name: only the work that is picked is merged
    input: Add search
    play:
      baseline: [{ exit: 0 }]
      race: [ok, failed, ok, { pick: 3 }]
    expect:
      path: [baseline, race, race.replay, race.verify, race.keep, race.replay, race.verify, race.land, race.keep, done]
      status: ok
      prompts: { race: ["agent: gemini", "task: Add search"] }
  - name: a race that nobody wins says so
    input: Add search
    play:
      baseline: [{ exit: 0 }]
      race: [ok, ok, ok, { pick: none }]
    expect: { status: completed_with_failures }
