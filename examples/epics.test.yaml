loop: epics.loop.yaml
x-inputs: &inputs { plan: plan.md }
x-one: &one { json: { epics: [{ id: E1, goal: Store notes }] } }
x-built: &built { json: { blocked: false, subject: Add the store, notes: It uses one file. } }
x-revise: &revise { status: revise, json: { changes: [Close the file] } }
cases:
  - name: each epic is reviewed and committed, and the audit's changes are too
    inputs: *inputs
    play:
      survey: [{ json: { epics: [{ id: E1, goal: Store notes }, { id: E2, goal: Search them }] } }]
      build: [*built, *built, { json: { blocked: false, subject: Add search, notes: "" } }]
      review: [*revise, accept, accept]
      keep: [{}, {}]
      audit: [*revise, accept]
      polish: [{}]
      keep-polish: [{}]
    expect:
      path:
        [survey, epic, build, possible, review, build, possible, review, keep,
         epic, build, possible, review, keep, epic, audit, polish, keep-polish, audit, done]
      status: ok
      prompts: { keep: "E2: Add search", polish: [The plan is in plan.md, Close the file] }
      outputs: { epics: 2, last_epic: Add search, audit: accept }
  - name: an epic that lacks its groundwork ends the run
    inputs: *inputs
    play: { survey: [*one], build: [{ json: { blocked: true, subject: None, notes: There is no database. } }] }
    expect: { path: [survey, epic, build, possible, blocked], status: completed_with_failures, outputs: { audit: "" } }
  - name: an epic that never passes review is taken back
    inputs: *inputs
    play: { survey: [*one], build: [*built, *built, *built, *built], review: [*revise, *revise, *revise, *revise], drop: [{}] }
    expect: { status: completed_with_failures, prompts: { build: Close the file } }
