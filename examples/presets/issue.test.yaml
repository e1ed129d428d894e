preset: issue
params: { test: make check }
x-ok: &ok { exit: 0 }
x-diff: &diff { stdout: +a line }
cases:
  - name: only the verdict of a review counts
    input: Search ignores accents.
    play:
      branch: [*ok]
      build: [*ok]
      test: [{ exit: 1 }, *ok, *ok]
      fix: [*ok]
      diff: [*diff, *diff]
      review:
        - stdout: "I would approve, but it misses ñ.\n```json\n{\"verdict\": \"changes\"}\n```"
        - stdout: '{"verdict": "approve"}'
      revise: [*ok]
      describe: [{ stdout: Fold accents in search }]
      commit: [*ok]
    expect:
      path: [branch, build, test, fix, test, diff, review, revise, test, diff, review, describe, commit, done]
      status: ok
      prompts: { review: Search ignores accents., revise: it misses ñ, commit: Fold accents in search }
  - name: no change is a failure
    input: Search ignores accents.
    play: { branch: [*ok], build: [*ok], test: [*ok], diff: [*ok] }
    expect: { path: [branch, build, test, diff, unchanged], status: error }
