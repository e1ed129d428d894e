loop: triage-review.loop.yaml
x-code: &code { json: { size: modest, logic: true, failures: false, tests: true, comments: false, docs: false } }
x-serious: &serious { json: { summary: One crash., serious: [An empty list crashes it] } }
cases:
  - name: a change that needs no review gets none
    play:
      triage: [{ json: { size: tiny, logic: false, failures: false, tests: false, comments: false, docs: false } }]
    expect:
      path: [triage, needed, done, tell]
      status: ok
      outputs: { size: tiny, verdict: "" }
      prompts: { triage: Leave git to the loop, tell: The review ended ok }
  - name: only the chosen reviewers are called, and a serious finding is mended
    play: { triage: [*code], logic: [{ stdout: crash on empty }], tests: [{}], weigh: [*serious], mend: [{}], keep: [{}] }
    expect:
      status: ok
      outputs: { verdict: One crash. }
      prompts: { weigh: "Logic: crash on empty", mend: An empty list crashes it }
  - name: one review is enough to go on
    play: { triage: [*code], logic: [{ exit: 1 }], tests: [{}], weigh: [{ json: { summary: Fine., serious: [] } }] }
    expect: { status: ok, prompts: { tell: Fine. } }
  - name: with no review at all the run parks
    play: { triage: [*code], logic: [{ exit: 1 }], tests: [{ exit: 1 }] }
    expect: { status: parked }
  - name: a triage that misses the schema is asked for again
    play: { triage: [{ json: { size: huge } }] }
    expect: { path: [triage, triage], status: running, prompts: { triage: size } }
  - name: a mend that changes nothing leaves the run incomplete
    play: { triage: [*code], logic: [{}], tests: [{}], weigh: [*serious], mend: [{}], keep: [unchanged] }
    expect: { status: completed_with_failures }
