name: fields
entry: tset
x-base: &base { type: command, timeout: 30 }
artifacts:
  a: { file: "r.{attempt}.md" }
  b: { file: R.12.md }
  c: { file: run.json }
require: [{ reach: test, after: ok.aprove }]
nodes:
  test:
    <<: *base
    cmd: git commit -m "loop: auto" # a comment
    on: { exit_0: ok, exit_non_zero: ask }
    next: ok
    next: ask
  ask: { type: prompt, agent: claud, promt: hello }
  ok: { type: gate, freezes: [a], on: { approve: test, reject: park } }
---
name: other
