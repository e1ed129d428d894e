preset: fix-until-green
params: { test: make check }
cases:
  - name: the fixer is told the command
    play:
      test: [{ exit: 1 }, { exit: 0 }]
      fix: [{ exit: 0 }]
    expect: { path: [test, fix, test, done], status: ok, prompts: { fix: make check } }
