name: subloops
entry: fine
defaults: { shell: bash }
agents:
  person: { external: true }
  plain: { bin: ./plain, prompt_via: stdin, permissions: ask, system: Be brief }
x-task: &task { type: subloop, loop: children/task.loop.yaml, with: { task: x } }
nodes:
  fine:
    type: subloop
    loop: children/task.loop.yaml
    tasks: TODO.md
    with: { task: &item "{{nodes.fine.item.title}} {{nodes.fine.index}}/{{nodes.fine.count}}" }
    worktree: true
    merge:
  one: { <<: *task }
  itself: { type: subloop, loop: subloops.loop.yaml }
  gone: { type: subloop, loop: gone.loop.yaml }
  broken: { type: subloop, loop: children/broken.loop.yaml }
  misspelt: { <<: *task, with: { tsak: x, level: hihg } }
  lacking: { type: subloop, loop: children/task.loop.yaml }
  unknown-agent: { <<: *task, agent: codx }
  external-agent: { <<: *task, agent: person }
  race: { <<: *task, items: [claude, gemni], agent: "{{nodes.race.item}}" }
  json: { type: subloop, loop: good.loop.json, agent: claude }
  both: { <<: *task, items: [a], tasks: TODO.md, enough: 2 }
  neither: { type: each, on: { item: one, done: one } }
  no-list: { <<: *task, max: 2, fail_fast: true, worktree: true, merge: { pick: true } }
  pick: { <<: *task, items: [a, b], enough: 1, worktree: true, merge: { pick: true } }
  no-worktree: { <<: *task, merge: {} }
  at-once: { <<: *task, items: [a, b], max: 2 }
  external-resolve: { <<: *task, worktree: true, merge: { resolve: person } }
  plain-resolve: { <<: *task, worktree: true, merge: { resolve: plain, verify: "[[ {{input}} -eq 1 ]]" } }
  parts: { <<: *task, tasks: TODO.md, with: { task: "{{nodes.parts.item.titel}}" } }
  shared: { type: prompt, agent: claude, prompt: *item }
  reads:
    type: prompt
    agent: claude
    prompt: |
      {{nodes.fine.count}} {{nodes.fine.json.0.outputs.summary}} {{nodes.one.json.summary}}
      {{nodes.fine.item}}
      {{nodes.one.count}}
      {{nodes.one.json.sumary}}
      {{nodes.fine.json.summary}}
      {{nodes.fine.json.0.stats}}
      {{nodes.fine.json.0.outputs.other}}
