preset: upgrade
params: { outdated: make outdated, upgrade: make upgrade, test: make check }
x-ok: &ok { exit: 0 }
x-red: &red { exit: 1 }
cases:
  - name: one stays red, one cannot be had, and one passes
    play:
      prepare: [*ok]
      baseline: [*ok]
      outdated: [{ stdout: "react\nleft-pad\nlodash\n" }]
      upgrade: [*ok, *red, *ok]
      test: [*red, *red, *red, *red, *ok]
      fix: [*ok, *ok, *ok]
      revert: [*ok, *ok]
      reinstall: [*ok, *ok]
      commit: [*ok]
    expect:
      path: [prepare, baseline, outdated,
        dependency, upgrade, test, fix, test, fix, test, fix, test, revert, reinstall,
        dependency, upgrade, revert, reinstall,
        dependency, upgrade, test, commit,
        dependency, done]
      status: ok
      prompts: { fix: react was upgraded, commit: Upgrade lodash }
