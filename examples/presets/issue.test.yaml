preset: issue
params: { test: make check }
x-ok: &ok { exit: 0 }
cases:
  - name: only the verdict of a review counts
    input: Search ignores accents.
    play:
      build: [*ok]
      test: [{ exit: 1 }, *ok, *ok]
      fix: [*ok]
      diff: [*ok, *ok]
      review:
        - stdout: "I would approve, but it misses ñ.\n```json\n{\"verdict\": \"changes\"}\n```"
        - stdout: '{"verdict": "approve"}'
      revise: [*ok]
      describe: [{ stdout: Fold accents in search }]
      commit: [*ok]
    expect:
      path: [build, test, fix, test, diff, review, revise, test, diff, review, describe, commit, done]
      status: ok
      prompts: { review: Search ignores accents., revise: it misses ñ, commit: Fold accents in search }
  - name: no change is a failure
    input: Search ignores accents.
    play: { build: [*ok], test: [*ok], diff: [{ exit: 1 }] }
    expect: { path: [build, test, diff, unchanged], status: error }
