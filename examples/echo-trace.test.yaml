loop: echo-trace.loop.yaml
cases:
  - name: each command reads the ones before it
    input: hello
    play:
      say: [{ stdout: hello }]
      shout: [{ stdout: HELLO }]
      report: [{ exit: 0 }]
    expect:
      path: [say, shout, report]
      status: ok
      prompts: { report: hello HELLO }
  - name: a command that fails parks the run
    input: hello
    play: { say: [{ exit: 1 }] }
    expect: { path: [say], status: parked }
