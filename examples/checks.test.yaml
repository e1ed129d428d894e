loop: checks.loop.yaml
cases:
  - name: a clean tree has nothing to list
    play: { whitespace: [{ exit: 0 }], changes: [{ exit: 0 }] }
    expect: { path: [whitespace, changes, done], status: ok }
  - name: changes are listed
    play: { whitespace: [{ exit: 0 }], changes: [{ stdout: M main.go }], list: [{ exit: 0 }] }
    expect: { path: [whitespace, changes, list, done], status: ok, prompts: { list: M main.go } }
  - name: bad whitespace is reported
    play: { whitespace: [{ exit: 2, stdout: trailing whitespace }], report: [{ exit: 1 }] }
    expect: { path: [whitespace, report], status: completed_with_failures, prompts: { report: trailing whitespace } }
  - name: so is a failure of git
    play: { whitespace: [{ exit: 0 }], changes: [{ exit: 128, stderr: index is corrupt }], report: [{ exit: 1 }] }
    expect: { path: [whitespace, changes, report], prompts: { report: index is corrupt } }
  - name: and one of the listing
    play: { whitespace: [{ exit: 0 }], changes: [{ stdout: M main.go }], list: [{ exit: 1 }], report: [{ exit: 1 }] }
    expect: { path: [whitespace, changes, list, report] }
