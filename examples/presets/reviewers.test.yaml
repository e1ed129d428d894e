preset: reviewers
params: { test: make check }
x-ok: &ok { exit: 0 }
x-approve: &approve { stdout: '{"verdict": "approve"}' }
cases:
  - name: after one objection, all three read it again
    play:
      test: [*ok, { exit: 1 }, *ok]
      fix: [*ok]
      diff: [*ok, *ok]
      correctness: [*approve, *approve]
      security: [{ stdout: "The token is logged.\n```json\n{\"verdict\": \"changes\"}\n```" }, *approve]
      upkeep: [*approve, *approve]
      agreed: [{ exit: 1 }, *ok]
      revise: [*ok]
    expect:
      path: [test, diff, panel, correctness, security, upkeep, agreed, revise,
        test, fix, test, diff, panel, correctness, security, upkeep, agreed, done]
      status: ok
      prompts: { revise: The token is logged. }
  - name: with nothing to review, nobody is asked
    play: { test: [*ok], diff: [{ exit: 1 }] }
    expect: { path: [test, diff, unchanged], status: error }
